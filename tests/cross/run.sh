#!/usr/bin/env bash
# Builds Takt with each toolchain named, or with all. With each, the scene must reach the recorded hash, write the same
# save and replay as the others, and continue from theirs. With --scene nothing else is built.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$root/build/cross
# Each is a script in checks/, for a tool that cannot build the scene here.
other_checks=(clang-cl imgui-newest conan manifests)
# shellcheck source=tools/toolchains.sh
source "$root/tools/toolchains.sh"
# shellcheck source=tests/cross/toolchains.sh
source "$root/tests/cross/toolchains.sh"

fail() { echo "cross: $*" >&2; exit 1; }

# logged NAME PROBLEM COMMAND...
logged() { "${@:3}" >"$work/$1.log" 2>&1 || { cat "$work/$1.log" >&2; fail "$1 $2"; }; }

build() {
    if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    cmake -S "$root/tests/cross/project" -B "$work/$1" -G Ninja "-DCMAKE_CXX_COMPILER=$compiler" \
        "-DCMAKE_CXX_FLAGS=$flags" "-DOPTIMISE=$optimise" "-DCMAKE_CROSSCOMPILING_EMULATOR=$(IFS=';' && echo "${runner[*]}")" \
        "${options[@]}" && cmake --build "$work/$1" --target cross_scene -- -k 0
}

# The first three differ only in flags from the build of `./dev test`, which has every target.
build_the_rest() {
    [[ $1 == gcc-O[03] || $1 == gcc-native ]] && return
    if [[ $1 == windows ]]; then
        libuv_for_windows && cmake "-DLIBUV=$toolchains/libuv-windows/libuv.a" "$work/$1" || return
    fi
    cmake --build "$work/$1" --target cross_all -- -k 0 && ctest --test-dir "$work/$1" --output-on-failure --timeout 300
}

scene_only=false builds=() checks=()
if [[ ${1:-} == --scene ]]; then scene_only=true && shift; fi
(($#)) || set -- "${all[@]}" "${other_checks[@]}"
for name in "$@"; do
    if [[ " ${other_checks[*]} " == *" $name "* ]]; then
        checks+=("$name")
    elif [[ $name == wasm ]]; then
        # With a native build, so that there are files to exchange.
        builds+=(gcc-O0 wasm-alone wasm-threads)
    else
        choose "$name"
        builds+=("$name")
    fi
done
mkdir -p "$work"
files=$(mktemp -d "$work/files.XXXXXX")
trap 'rm -rf "$files"' EXIT
cd "$files"

for name in "${builds[@]}"; do
    choose "$name"
    start=$SECONDS
    logged "$name" "does not build" build "$name"
    hash=$(timeout 600 "${runner[@]}" "$work/$name/cross_scene$suffix" write "$name") || fail "$name does not give the recorded hash"
    for file in "${builds[0]}".*; do cmp "$file" "$name${file#"${builds[0]}"}"; done
    $scene_only || logged "$name" "fails in another target" build_the_rest "$name"
    printf '%-14s %s  (%d s)\n' "$name" "${hash%$'\r'}" $((SECONDS - start))
done
# The files are equal, so a build that continues from one continues from all.
for place in "${!builds[@]}"; do
    name=${builds[place]}
    choose "$name"
    timeout 600 "${runner[@]}" "$work/$name/cross_scene$suffix" read "${builds[place - 1]}" >/dev/null ||
        fail "$name cannot continue from the files of ${builds[place - 1]}"
done
((${#builds[@]} == 0)) || echo "cross: ${#builds[@]} builds agree, and each continues from another's saves and replays"

for name in "${checks[@]}"; do
    start=$SECONDS
    mkdir -p "$work/$name"
    logged "$name" fails env -C "$work/$name" "root=$root" bash -euo pipefail "$root/tests/cross/checks/$name.sh"
    printf '%-14s passed  (%d s)\n' "$name" $((SECONDS - start))
done
