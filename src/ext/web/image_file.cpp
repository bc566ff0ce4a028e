#include "image_file.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/gfx/renderer.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#include <stb_image.h>

#include <cstring>
#include <memory>

namespace takt::web::detail {

result<image> read_image(std::string_view path, int longest_side) {
    const result<std::string> bytes = takt::detail::read_file(path, takt::detail::largest_image_file);
    if (!bytes) return bytes.error();
    const auto* first = reinterpret_cast<const stbi_uc*>(bytes->data());
    const auto length = static_cast<int>(bytes->size());
    image read;
    auto& [w, h] = read.size;
    if (stbi_info_from_memory(first, length, &w, &h, nullptr) == 0) return error{{}, {}, "is not a PNG or JPEG image"};
    if (w > longest_side || h > longest_side)
        return error{{}, {}, "has a side of more than this browser's " + std::to_string(longest_side) + " pixels"};
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded{stbi_load_from_memory(first, length, &w, &h, nullptr, 4),
                                                            stbi_image_free};
    if (!decoded) return error{{}, {}, std::string{"cannot be decoded: "} + stbi_failure_reason()};
    read.pixels.resize(static_cast<std::size_t>(w) * static_cast<std::size_t>(h));
    std::memcpy(read.pixels.data(), decoded.get(), read.pixels.size() * sizeof(color));
    return read;
}

} // namespace takt::web::detail
