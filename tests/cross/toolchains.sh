# shellcheck shell=bash disable=SC2034,SC2154
# How each of run.sh's builds is made and run.

all=(gcc-O0 gcc-O3 gcc-native clang-libc++ gcc-newest clang-newest x86 arm32 arm64 windows windows-shared
    wasm-alone wasm-threads)

# cross_linux TRIPLE PROCESSOR
cross_linux() {
    compiler=$1-g++
    options=(-DCMAKE_SYSTEM_NAME=Linux "-DCMAKE_SYSTEM_PROCESSOR=$2")
    # Without the path, the loader would take this machine's own 32-bit C library, if it has one, and threads would hang.
    runner=("qemu-${2/i686/i386}" -L "/usr/$1" -E "LD_LIBRARY_PATH=/usr/$1/lib")
}

# Sets `compiler`, `flags`, `optimise` and `options` for CMake, `runner` to what runs a program, and its `suffix`.
choose() {
    compiler=g++ flags="" optimise=-O2 options=() runner=() suffix=""
    case $1 in
    gcc-O0) optimise=-O0 ;;
    gcc-O3) optimise=-O3 flags=-O3 ;;
    gcc-native) optimise=-O3 flags=-march=native ;;
    clang-libc++) compiler=clang++-19 flags=-stdlib=libc++ ;;
    gcc-newest)
        conda_tools gcc gxx_linux-64=16
        compiler=$toolchains/gcc/bin/x86_64-conda-linux-gnu-g++
        options=(-DREFLECTION=ON)
        ;;
    clang-newest)
        conda_tools clang clangxx=23
        compiler=$toolchains/clang/bin/clang++
        ;;
    x86) cross_linux i686-linux-gnu i686 ;;
    # GCC notes each function whose calling convention changed in version 7.
    arm32) cross_linux arm-linux-gnueabihf arm && flags=-Wno-psabi ;;
    arm64) cross_linux aarch64-linux-gnu aarch64 ;;
    windows | windows-shared)
        compiler=x86_64-w64-mingw32-g++-posix suffix=.exe
        # An unoptimised unity file has more sections than plain COFF can hold, and GNU ar takes long over them.
        flags=-Wa,-mbig-obj
        options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres
            "-DCMAKE_AR=$(command -v llvm-ar-19)" "-DCMAKE_RANLIB=$(command -v llvm-ranlib-19)")
        if [[ $1 == windows ]]; then options+=(-DCMAKE_EXE_LINKER_FLAGS=-static); else options+=(-DBUILD_SHARED_LIBS=ON); fi
        local library libraries=()
        for library in libstdc++-6.dll libwinpthread-1.dll; do
            libraries+=("$(dirname "$($compiler -print-file-name=$library)")")
        done
        export WINEPATH="${libraries[0]};${libraries[1]}"
        runner=(env "WINEPREFIX=$work/wine" WINEDEBUG=-all "WINEDLLOVERRIDES=mscoree,mshtml=" DISPLAY= LC_ALL=C.UTF-8 wine)
        ;;
    wasm-alone | wasm-threads)
        use_emscripten
        compiler=$emscripten/em++ runner=(node) suffix=.js
        # Under the project's own package.json, Node would take Emscripten's scripts for ES modules.
        mkdir -p "$work" && echo '{"type": "commonjs"}' >"$work/package.json"
        local link="-sNODERAWFS -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sSTACK_SIZE=1MB"
        # A worker starts only once the main thread is back in its event loop, so `main` gets a thread of its own.
        if [[ $1 == wasm-threads ]]; then flags=-pthread link+=" -sPROXY_TO_PTHREAD -Wno-pthreads-mem-growth"; fi
        options=("${emscripten_options[@]}" "-DCMAKE_EXE_LINKER_FLAGS=$link")
        ;;
    *)
        echo "cross: there is no build named $1; there are: ${all[*]} wasm ${other_checks[*]}" >&2
        exit 2
        ;;
    esac
}

# Builds $toolchains/libuv-windows/libuv.a once, from the source of this system's package, since none is packaged for MinGW.
libuv_for_windows() (
    mkdir -p "$toolchains/libuv-windows/lists/partial" && cd "$toolchains/libuv-windows" || exit
    [[ -f libuv.a ]] && exit
    apt-cache madison libuv1 | awk '{ sub("/", " ", $6); print "deb-src", $5, $6 }' >sources.list
    local apt=(apt-get -q -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$PWD/lists"
        -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
    "${apt[@]}" update && "${apt[@]}" source --tar-only libuv1 && tar --strip-components=1 -xf libuv1_*.orig.tar.?z &&
        "${compiler/g++/gcc}" -w -c -DWIN32_LEAN_AND_MEAN -Iinclude -Isrc src/*.c src/win/*.c && llvm-ar-19 rcs libuv.a ./*.o
)
