# shellcheck shell=bash
# `conan create` makes a package that the README's first program builds against. No remote is asked.
# shellcheck source=tools/toolchains.sh
source "${root:?}/tools/toolchains.sh"
conda_tools conan conan=2
export CONAN_HOME=$PWD/home CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD
conan=$toolchains/conan/bin/conan
settings=(--no-remote -s compiler.cppstd=20 -s build_type=Debug -c tools.cmake.cmaketoolchain:generator=Ninja)
rm -rf home user
"$conan" profile detect
"$conan" create "$root/tests/cross/checks/conan/xxhash.py" "${settings[@]}"
"$conan" create "$root" "${settings[@]}"
"$conan" install --requires=takt/0.1.0 -g CMakeToolchain -of user "${settings[@]}"
cmake -S "$root/tests/packaging" -B user -G Ninja --toolchain "$PWD/user/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Debug \
    -DWAY=find_package -DMORE_COMPONENTS=state "-DTAKT_SOURCE=$root" "-DPAGE=$root/README.md"
cmake --build user
user/user | diff - user/expected.txt
