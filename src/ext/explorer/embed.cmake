# Run with -P: writes OUTPUT, a source that holds the bytes of FILES for page_files.hpp.

set(arrays "")
set(entries "")
set(number 0)
foreach(file IN LISTS FILES)
    cmake_path(GET file FILENAME name)
    file(SIZE ${file} size)
    file(READ ${file} digits HEX)
    # Not a string literal, whose length some compilers limit.
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND arrays "const unsigned char file_${number}[] = {${bytes}0};\n")
    string(APPEND entries "    {\"${name}\", file_${number}, ${size}},\n")
    math(EXPR number "${number} + 1")
endforeach()

file(WRITE ${OUTPUT} "#include \"ext/explorer/page_files.hpp\"

namespace takt::detail::explore {
namespace {
${arrays}const page_file all_files[] = {
${entries}};
} // namespace

std::span<const page_file> page_files() noexcept { return all_files; }

} // namespace takt::detail::explore
")
