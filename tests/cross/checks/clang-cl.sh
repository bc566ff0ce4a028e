# shellcheck shell=bash
# With the options that takt::takt passes on, clang-cl fuses no multiply-add. Microsoft's headers are not here, so it
# compiles a function that needs none.
ln -sf "$(command -v clang-19)" clang-cl
cmake -S "${root:?}/tests/cross/checks/clang-cl" -B build -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
    "-DCMAKE_CXX_COMPILER=$PWD/clang-cl" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
    "-DCMAKE_AR=$(command -v llvm-lib-19)" -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS=/arch:AVX2 /WX"
cmake --build build --target plain with_takt
fused() { llvm-objdump-19 -d "build/CMakeFiles/$1.dir/multiply_add.cpp.obj" | grep -c vfmadd || true; }
echo "fused without Takt's options: $(fused plain); with them: $(fused with_takt)"
[[ $(fused plain) == 1 && $(fused with_takt) == 0 ]]
