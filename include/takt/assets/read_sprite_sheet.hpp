#pragma once

#include <takt/base/detail/byte_range.hpp>
#include <takt/base/function_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/gfx/sprite_sheet.hpp>

#include <string>
#include <string_view>

namespace takt {

struct sprite_sheet_options {
    /// For frames that give no duration, which is all of TexturePacker's. From 0.001 to 1,000,000.
    double frames_per_second = 10;
};

/// Reads the JSON of Aseprite or TexturePacker, with the packs it names, and looks for its images. `path` is UTF-8.
/// An image that is not found is one of the sheet's `warnings()`, and an error when textures are loaded.
result<sprite_sheet> read_sprite_sheet(std::string_view path, const sprite_sheet_options& options = {});

/// The same from memory. It opens no file, so a sheet that names other packs is an error. `path` names the bytes
/// in errors, and the paths of images start from its folder.
result<sprite_sheet> parse_sprite_sheet(std::string_view bytes, std::string_view path = {},
                                        const sprite_sheet_options& options = {});
template <detail::byte_range Bytes>
result<sprite_sheet> parse_sprite_sheet(const Bytes& bytes, std::string_view path = {},
                                        const sprite_sheet_options& options = {}) {
    return parse_sprite_sheet(detail::as_chars(bytes), path, options);
}

/// The same from an archive or another store: `read` gives the bytes for `path`, and for each pack that it names.
result<sprite_sheet> read_sprite_sheet(std::string_view path, function_ref<result<std::string>(std::string_view)> read,
                                       const sprite_sheet_options& options = {});

} // namespace takt
