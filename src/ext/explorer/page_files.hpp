#pragma once

// The files of page/, inside the library.
// embed.cmake writes the definition, and the server hands them out.

#include <cstddef>
#include <span>

namespace takt::detail::explore {

struct page_file {
    const char* name;
    const unsigned char* bytes;
    std::size_t size;
};

[[nodiscard]] std::span<const page_file> page_files() noexcept;

} // namespace takt::detail::explore
