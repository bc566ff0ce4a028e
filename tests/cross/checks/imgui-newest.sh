# shellcheck shell=bash
# The inspector and the overlay compile with Dear ImGui 1.92 without its obsolete functions, and the overlay's tests pass.
# They run with those functions, since the packaged library was built so.
# shellcheck source=tools/toolchains.sh
source "${root:?}/tools/toolchains.sh"
conda_tools imgui imgui=1.92
imgui=$toolchains/imgui
for source in "$root"/src/ext/imgui{,_sdl2}/*.cpp; do echo "#include \"$source\""; done >all.cpp
g++ -std=c++20 -fsyntax-only -Wall -Werror -DIMGUI_DISABLE_OBSOLETE_FUNCTIONS "-I$root/include" "-I$root/src" \
    -isystem /usr/include/SDL2 -idirafter "$imgui/include" all.cpp

mkdir -p headers
ln -sf "$imgui"/include/im*.h headers
cmake --preset quick -S "$root" -B build "-DTAKT_imgui_INCLUDE_DIR=$PWD/headers" "-DTAKT_imgui_LIBRARY=$imgui/lib/libimgui.so"
cmake --build build --target test_imgui_sdl2
ctest --test-dir build -R '^imgui_sdl2$' --output-on-failure --no-tests=error
