#!/usr/bin/env bash
# Builds and runs the README's first program outside the checkout, in each way that a user can get Takt.
# Every build is unoptimised and reads the sources from one place, so that ccache compiles the library only once.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
[[ -f $root/README.md ]] || { echo "There is no README.md to take the first program from" >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CCACHE_BASEDIR=$work CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_GENERATOR=Ninja CMAKE_BUILD_TYPE=None
unset CMAKE_PREFIX_PATH
only_libraries=(-DTAKT_BUILD_{TESTS,EXAMPLES,APPS,BENCHMARKS}"=OFF")
no_packages=("-DCMAKE_FIND_ROOT_PATH=$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,INCLUDE,LIBRARY}"=ONLY")

fail() { cat log; echo "packaging: $*" >&2; exit 1; }
quietly() { "$@" >log 2>&1 || fail "failed: $*"; }
logged() { tr -s ' \n' ' ' <log | grep -E "$1" >/dev/null || fail "CMake did not say: $1"; }

# configure_user FOLDER WAY [OPTION...]
configure_user() {
    cmake -S user -B "$1" "-DWAY=$2" "-DTAKT_SOURCE=$work/takt" "-DPAGE=$root/README.md" "${@:3}"
}

use() {
    echo "packaging: $1"
    quietly configure_user "$@"
    quietly cmake --build "$1"
    quietly cmake "-DPROGRAM=$work/$1/user" "-DEXPECTED=$work/$1/expected.txt" "-DFOLDER=$work/run" \
        -P "$root/cmake/testing/expect_output.cmake"
}

# refused MESSAGE [OPTION...]
refused() {
    rm -rf refused
    if configure_user refused find_package "-DPAGE=$work/user/core_only.md" "${@:2}" >log 2>&1; then
        fail "find_package accepted ${*:2}"
    fi
    logged "$1"
}

commit_all() {
    quietly git -C "$1" init -b main
    quietly git -C "$1" add -A
    quietly git -C "$1" -c user.name=test -c user.email= -c commit.gpgsign=false commit -m "All files"
}

# A repository of the files as they are now, committed or not.
mkdir origin
tar -C "$root" --exclude=./build --exclude=./.git --exclude=./node_modules -cf - . | tar -C origin --no-same-owner -xf -
cp -R origin/tests/packaging user
commit_all origin

fetch=("-DURL=file://$work/origin" "-DFETCH_TO=$work/takt" "-DTAKT_SOURCE=$work/origin")
use fetched-static fetch "${fetch[@]}"
use fetched-shared fetch "${fetch[@]}" -DBUILD_SHARED_LIBS=ON
use subdirectory-static subdirectory
use subdirectory-shared subdirectory -DBUILD_SHARED_LIBS=ON
use no-exceptions-no-rtti subdirectory -DNO_EXCEPTIONS=ON

for kind in static shared; do
    shared=OFF
    [[ $kind == static ]] || shared=ON
    quietly cmake -S takt -B library "${only_libraries[@]}" -DBUILD_SHARED_LIBS=$shared -DTAKT_REQUIRE_ALL=ON
    quietly cmake --build library
    quietly cmake --install library --prefix "$work/prefix"
    quietly cpack --config library/CPackConfig.cmake -B archive
    mkdir "unpacked-$kind"
    tar -C "unpacked-$kind" --strip-components=1 -xf archive/takt-*.tar.gz
    rm -rf library archive

    components=$(find prefix -name 'takt-*-targets.cmake' | sed -E 's/.*takt-(.*)-targets.cmake/\1/' | paste -sd ';')
    components+=";$(sed -nE 's/^released_library\([a-z0-9_]+ takt::([a-z0-9_]+).*/\1/p' \
        "$root"/tests/released/*/contents.cmake | paste -sd ';')"
    use "installed-$kind" find_package "-DCMAKE_PREFIX_PATH=$work/prefix" "-DMORE_COMPONENTS=$components"
    mv prefix "moved prefix $kind"
    use "moved-$kind" find_package "-DCMAKE_PREFIX_PATH=$work/moved prefix $kind"
    use "archive-$kind" find_package "-DCMAKE_PREFIX_PATH=$work/unpacked-$kind"
done

quietly cmake -S takt -B library "${only_libraries[@]}" "${no_packages[@]}"
logged "takt::assets is left out.*libpugixml-dev"
logged "takt::enet is left out.*libenet-dev libsodium-dev libzstd-dev"
quietly cmake --build library
quietly cmake --install library --prefix "$work/bare"
use only-a-compiler subdirectory "-DPAGE=$work/user/core_only.md" "${no_packages[@]}"
use core-installed find_package "-DPAGE=$work/user/core_only.md" "-DCMAKE_PREFIX_PATH=$work/bare"

# Git is sent to a repository of this machine's copy, so that nothing is downloaded.
mkdir xxhash
cp /usr/include/xxhash.h xxhash
commit_all xxhash
quietly git -C xxhash tag v0.8.3
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/xxhash.insteadOf" \
    GIT_CONFIG_VALUE_0=https://github.com/Cyan4973/xxHash.git GIT_ALLOW_PROTOCOL=file \
    use xxhash-fetched subdirectory "${no_packages[@]}" -DTAKT_FETCH_XXHASH=ON -DMORE_COMPONENTS=state
sed -i -E 's/(define XXH_VERSION_MINOR +)8/\17/' xxhash/xxhash.h
if c++ -fsyntax-only -Ixxhash takt/src/state/codec/xxh3.hpp >log 2>&1; then fail "xxHash 0.7 was accepted"; fi
logged "needs xxHash 0.8"

echo "packaging: versions"
"$root/tests/packaging/versions.sh"

echo "packaging: refusals"
full=-DCMAKE_PREFIX_PATH=$work/unpacked-static
refused "Install .*libpugixml-dev and build Takt again" "-DCMAKE_PREFIX_PATH=$work/bare" -DMORE_COMPONENTS=assets
refused "To use takt::assets, install .*libpugixml-dev" "$full" -DMORE_COMPONENTS=assets \
    -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON
refused 'no component "sound"' "$full" -DMORE_COMPONENTS=sound
refused 'compatible with requested version "9.0"' "$full" -DVERSION=9.0
