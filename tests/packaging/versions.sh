#!/usr/bin/env bash
# Configures Takt under later version numbers, and asks each package for earlier and later versions.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
fail() { cat log; echo "packaging: $*" >&2; exit 1; }

mkdir takt user package
cp -R "$root"/{cmake,include,src,LICENSE} takt
# Only the version file decides, so the libraries need not be built.
touch package/takt-config.cmake
cat >user/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES NONE)
find_package(takt ${WANTED} REQUIRED PATHS ${PACKAGE} NO_DEFAULT_PATH)
END

ask() {
    rm -rf asked
    cmake -S user -B asked "-DWANTED=$1" "-DPACKAGE=$work/package" >log 2>&1
}

# check INSTALLED REFUSED ACCEPTED...
check() {
    sed -E "s/^(project\(takt VERSION) [0-9.]+/\1 $1/" "$root/CMakeLists.txt" >takt/CMakeLists.txt
    cmake -S takt -B library -DTAKT_BUILD_{TESTS,EXAMPLES,APPS,BENCHMARKS}=OFF >log 2>&1 || fail "cannot configure $1"
    cp library/takt-config-version.cmake package
    for wanted in "${@:3}"; do
        ask "$wanted" || fail "version $1 was refused to a user of $wanted"
    done
    if ask "$2"; then fail "version $1 was given to a user of $2"; fi
    grep -F "version: $1" log >/dev/null || fail "the refusal of $2 does not name version $1"
}

check 0.1.0 0.1.1 0.1 0.1.0
check 0.2.0 0.3 0.1 0.2
check 1.0.0 1.1 0.1 0.2 1
check 2.0.0 3 0.1 1.0 2.0
