#!/usr/bin/env bash
# Builds the scene with each toolchain named, or with all. Each must reach the recorded hash, write the same save and
# replay as the others, and continue from theirs.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$root/build/cross
all=(gcc-O0 gcc-O3 gcc-native clang-libc++ arm64 windows wasm-alone wasm-threads)
# shellcheck source=tools/toolchains.sh
source "$root/tools/toolchains.sh"

# Sets `compiler`, `flags`, `optimise` and `options` for CMake, and the command `program`.
choose() {
    compiler=g++ flags="" optimise=-O2 options=() program=("$work/$1/cross_scene")
    case $1 in
    gcc-O0) optimise=-O0 ;;
    gcc-O3) optimise=-O3 flags=-O3 ;;
    gcc-native) optimise=-O3 flags=-march=native ;;
    clang-libc++) compiler=clang++-19 flags=-stdlib=libc++ ;;
    arm64)
        compiler=aarch64-linux-gnu-g++
        options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64)
        program=(qemu-aarch64 -L /usr/aarch64-linux-gnu "${program[0]}")
        ;;
    windows)
        compiler=x86_64-w64-mingw32-g++-posix
        options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_EXE_LINKER_FLAGS=-static)
        # An unoptimised unity file has more sections than plain COFF can hold, and GNU ar takes long over them.
        flags=-Wa,-mbig-obj
        options+=("-DCMAKE_AR=$(command -v llvm-ar-19)" "-DCMAKE_RANLIB=$(command -v llvm-ranlib-19)")
        program=(env "WINEPREFIX=$work/wine" WINEDEBUG=-all "WINEDLLOVERRIDES=mscoree,mshtml=" DISPLAY=
            wine "${program[0]}.exe")
        ;;
    wasm-alone | wasm-threads)
        use_emscripten
        compiler=$emscripten/em++
        local link="-sNODERAWFS -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sSTACK_SIZE=1MB"
        # A worker starts only once the main thread is back in its event loop, so `main` gets a thread of its own.
        if [[ $1 == wasm-threads ]]; then flags=-pthread link+=" -sPROXY_TO_PTHREAD -Wno-pthreads-mem-growth"; fi
        options=("${emscripten_options[@]}" "-DCMAKE_EXE_LINKER_FLAGS=$link")
        program=(node "${program[0]}.js")
        ;;
    *) echo "cross: there is no build named $1; there are: ${all[*]}" >&2; exit 2 ;;
    esac
}

build() {
    if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    cmake -S "$root/tests/cross/project" -B "$work/$1" -G Ninja "-DCMAKE_CXX_COMPILER=$compiler" \
        "-DCMAKE_CXX_FLAGS=$flags" "-DOPTIMISE=$optimise" "${options[@]}" && cmake --build "$work/$1"
}

(($#)) || set -- "${all[@]}"
# Another build comes with these two, so that there are files to exchange.
[[ $* != wasm ]] || set -- gcc-O0 wasm-alone wasm-threads
for name in "$@"; do choose "$name"; done
rm -rf "$work/files"
mkdir -p "$work/files"
cd "$work/files"

for name in "$@"; do
    choose "$name"
    start=$SECONDS
    build "$name" >"$work/$name.log" 2>&1 || { cat "$work/$name.log" >&2; echo "cross: $name does not build" >&2; exit 1; }
    hash=$("${program[@]}" write "$name") || { echo "cross: $name does not give the recorded hash" >&2; exit 1; }
    printf '%-14s %s  (%d s)\n' "$name" "${hash%$'\r'}" $((SECONDS - start))
    for file in "$1".*; do cmp "$file" "$name${file#"$1"}"; done
done
for name in "$@"; do
    choose "$name"
    "${program[@]}" read "$@" >/dev/null || { echo "cross: $name cannot continue from every file" >&2; exit 1; }
done
echo "cross: $# builds agree, and each continues from every save and replay"
