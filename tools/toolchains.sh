# shellcheck shell=bash
# Gets the compilers that Debian lacks from conda-forge. ./dev and tests/cross/run.sh source this, after setting `root`.

toolchains=${TAKT_TOOLCHAINS:-${root:?}/build/toolchains}

# conda_tools NAME PACKAGE... installs into $toolchains/NAME, once.
conda_tools() {
    local prefix=$toolchains/$1
    [[ -f $prefix/.complete ]] && return
    command -v micromamba >/dev/null || { echo "dev: micromamba is needed to get ${*:2} from conda-forge" >&2; return 1; }
    echo "dev: getting ${*:2} from conda-forge, into $prefix" >&2
    micromamba create -q -y -p "$prefix" -c conda-forge "${@:2}" >&2 && touch "$prefix/.complete"
}

# Sets `emscripten` to its folder and `emscripten_options` for CMake. One that is on the PATH is used as it is.
use_emscripten() {
    if command -v em-config >/dev/null; then
        emscripten=$(em-config EMSCRIPTEN_ROOT)
    else
        # The Binaryen that comes with this Emscripten fails at -O2.
        conda_tools emscripten emscripten=4.0.9 && conda_tools binaryen binaryen=121 || return 1
        export EM_BINARYEN_ROOT=$toolchains/binaryen EMCC_CFLAGS=-Wno-version-check
        emscripten=$toolchains/emscripten/lib/emscripten-4.0.9
    fi
    # shellcheck disable=SC2034 # The scripts that source this use it.
    emscripten_options=("-DCMAKE_TOOLCHAIN_FILE=$emscripten/cmake/Modules/Platform/Emscripten.cmake"
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY) # A trial link would build system libraries that nothing else uses.
}
