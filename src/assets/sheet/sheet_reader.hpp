#pragma once

#include "assets/paths.hpp"
#include "timeline/timeline.hpp"

#include <takt/assets/detail/json.hpp>
#include <takt/gfx/sprite_sheet.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

// The steps of reading a sprite sheet. Each records its faults in the JSON document that it reads.
namespace takt::detail::sheets {

// docs/sprites.md states these.
inline constexpr std::size_t most_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t most_files = 1000;
inline constexpr std::size_t most_images = 1000;
inline constexpr std::size_t most_frames = 200'000;
inline constexpr std::size_t most_animations = 100'000;
inline constexpr std::size_t most_steps = longest_animation; ///< The frames of all animations together.
inline constexpr std::size_t most_warnings = 100;
inline constexpr std::size_t longest_name = 1024;
inline constexpr std::int32_t most_pixels = 1'000'000;

/// One JSON file, and the frames that it added to the sheet.
struct pack {
    std::string path;
    json_document document;
    std::uint32_t first_frame = 0;
    std::uint32_t frame_count = 0;
    /// The sheet's index of each exported frame, and then the end. They differ by more than one after --split-grid.
    std::vector<std::uint32_t> starts{};
    timeline origins{}; ///< Empty if the file has neither tags nor slices.

    [[nodiscard]] json_value meta() const { return document.root()["meta"]; }
};

void warn(sprite_sheet_parts& sheet, const pack& from, json_value where, std::string cause);
[[nodiscard]] std::string over_limit(std::size_t limit, std::string_view things);

/// A string that names something.
[[nodiscard]] std::string_view name_in(json_value value);
/// A number, also one in quotes, which is how these tools write some.
[[nodiscard]] double loose_number(json_value value, double lowest, double highest, std::string_view expected);
[[nodiscard]] std::int32_t length_in(json_value value);
[[nodiscard]] pixel_point point_in(json_value value);
[[nodiscard]] pixel_size size_in(json_value value);
[[nodiscard]] pixel_rect rect_in(json_value value);

/// Adds images and frames. With `on_disk`, looks for the images.
void read_frames(sprite_sheet_parts& sheet, pack& from, std::chrono::nanoseconds usual_duration, bool on_disk);

/// Sets `origins`, for a pack whose frames have been read.
void read_timeline(sprite_sheet_parts& sheet, pack& from);

/// Adds the slices of a pack that has its `origins`. `steps` counts the work of all packs towards `most_steps`.
void read_slices(sprite_sheet_parts& sheet, const pack& from, std::size_t& steps);

/// Adds the tags and lists of every pack, whose frames have all been read.
void read_animations(sprite_sheet_parts& sheet, std::span<const pack> packs);

struct image_search {
    std::string path;
    std::string warning;
};
/// Where the image is that the file `json` calls `written`. `only` says that the file has no other image.
[[nodiscard]] image_search find_image(std::string_view json, std::string_view written, bool only, bool on_disk);

} // namespace takt::detail::sheets
