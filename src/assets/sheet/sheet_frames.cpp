#include "sheet_reader.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail::sheets {
namespace {

float fraction_in(json_value value) {
    return static_cast<float>(loose_number(value, -most_pixels, most_pixels, "a fraction of the frame's size"));
}

std::chrono::nanoseconds duration_in(json_value value) {
    const double milliseconds = loose_number(value, 0.001, 3'600'000, "milliseconds from 0.001 to 3600000");
    return std::chrono::nanoseconds{std::llround(milliseconds * 1e6)};
}

/// Returns the part of the untrimmed frame that was kept.
pixel_rect read_trimming(sprite_frame& frame, json_value entry, bool monogame) {
    pixel_rect& area = frame.area;
    pixel_rect kept{0, 0, area.w, area.h};
    if (const json_value given = entry["spriteSourceSize"]) {
        kept = rect_in(given);
    } else if (const json_value offset = entry["offset"]; monogame && offset) {
        const pixel_point corner = point_in(offset);
        kept = {corner.x, corner.y, area.w, area.h};
    }

    // Some packers give the size of a rotated frame as it is stored, not upright.
    if (frame.rotated && area.w == kept.h && area.h == kept.w) std::swap(area.w, area.h);
    // Aseprite's inner padding is a border inside `frame`, which `spriteSourceSize` does not count.
    const std::int32_t extra = area.w - kept.w;
    const std::int32_t padding = extra > 0 && extra == area.h - kept.h ? extra / 2 : 0;
    frame.offset = {kept.x - padding, kept.y - padding};

    const json_value source = monogame && !entry["sourceSize"] ? entry["size"] : entry["sourceSize"];
    frame.source_size = source ? size_in(source) : pixel_size{kept.x + kept.w, kept.y + kept.h};
    return kept;
}

bool rotation_in(json_value value, bool monogame) {
    if (!monogame || !value.is(json_kind::number)) return value.boolean();
    if (value.number() != 0 && value.number() != 90) value.expected("0 or 90 degrees");
    return value.number() != 0;
}

struct list_settings {
    std::chrono::nanoseconds usual_duration;
    bool monogame; ///< TexturePacker's format for MonoGame.Extended, which has its own keys.
};

struct read_frame {
    sprite_frame frame;
    pixel_rect kept;

    [[nodiscard]] bool is_whole() const noexcept { return pixel_size{kept.w, kept.h} == frame.source_size; }
};

read_frame frame_in(json_value entry, pixel_size image, const list_settings& settings) {
    sprite_frame frame;
    const json_value area = entry.object()["frame"].object();
    frame.area = {length_in(area["x"]), length_in(area["y"]), length_in(area["w"]), length_in(area["h"])};
    if (const json_value rotated = entry["rotated"]) frame.rotated = rotation_in(rotated, settings.monogame);
    const pixel_rect kept = read_trimming(frame, entry, settings.monogame);

    const json_value duration = entry["duration"];
    frame.duration = duration ? duration_in(duration) : settings.usual_duration;
    if (const json_value pivot = entry["pivot"] ? entry["pivot"] : entry["anchor"])
        frame.pivot = {fraction_in(pivot["x"]), fraction_in(pivot["y"])};

    const std::int32_t right = frame.area.x + (frame.rotated ? frame.area.h : frame.area.w);
    const std::int32_t bottom = frame.area.y + (frame.rotated ? frame.area.w : frame.area.h);
    if (image != pixel_size{} && (right > image.w || bottom > image.h))
        area.fail("reaches to " + std::to_string(right) + ", " + std::to_string(bottom) + " in an image of " +
                  std::to_string(image.w) + " by " + std::to_string(image.h) + " pixels");
    return {std::move(frame), kept};
}

void read_image(sprite_sheet_parts& sheet, const pack& from, json_value about, bool only, bool on_disk, bool monogame) {
    if (sheet.images.size() == most_images) return about.fail(over_limit(most_images, "images"));
    const json_value name = monogame && !about["image"] ? about["filename"] : about["image"];
    if (!name && !only) return name.expected("the name of an image");
    const bool embedded = name.is(json_kind::string) && name.string().starts_with("data:");
    if (embedded)
        warn(sheet, from, name,
             "the image is embedded in the JSON as base64, which is not read. Export it as a file of its own");
    image_search found = find_image(from.path, name && !embedded ? name_in(name) : "", only, on_disk);
    if (!found.warning.empty()) warn(sheet, from, name, std::move(found.warning));

    sprite_image& image = sheet.images.emplace_back();
    image.path = std::move(found.path);
    if (const json_value size = about["size"]) image.size = size_in(size);
    if (const json_value scale = about["scale"])
        image.scale = static_cast<float>(loose_number(scale, 1e-6, 1e6, "a scale above zero, such as 0.5"));
}

/// Drawing takes the whole rectangle of a frame, into which polygon packing lets its neighbours reach.
void warn_of_polygons(sprite_sheet_parts& sheet, const pack& from, json_value frames) {
    for (const json_value entry : frames)
        if (entry.is(json_kind::object) && entry["triangles"])
            return warn(sheet, from, entry,
                        "the frames were packed as polygons, so they may overlap as rectangles and show parts of each "
                        "other. Pack with a trim mode other than Polygon");
}

/// --split-grid gives the cells of a frame one name, and writes the place of each, row by row, as if it were a trim.
bool is_next_cell(const read_frame& cell, const read_frame& before) noexcept {
    return cell.frame.name == before.frame.name && cell.is_whole() && before.is_whole() &&
           std::pair{cell.kept.y, cell.kept.x} > std::pair{before.kept.y, before.kept.x};
}

void forget_place(sprite_frame& frame, const read_frame& cell) noexcept {
    frame.offset = {cell.frame.offset.x - cell.kept.x, cell.frame.offset.y - cell.kept.y};
}

/// Adds the frames of the image that was added last.
void read_frame_list(sprite_sheet_parts& sheet, pack& from, json_value frames, const list_settings& settings) {
    const bool keyed = frames.is(json_kind::object);
    if (!keyed && !frames.is(json_kind::array)) frames.expected("an object or an array of frames");
    if (sheet.frames.size() + frames.size() > most_frames) frames.fail(over_limit(most_frames, "frames"));
    std::optional<read_frame> before;
    for (const json_value entry : frames) {
        if (frames.failed()) return;
        read_frame read = frame_in(entry, sheet.images.back().size, settings);
        read.frame.image = static_cast<std::uint32_t>(sheet.images.size() - 1);
        read.frame.name = keyed ? entry.key() : name_in(entry["filename"]);
        if (read.frame.name.size() > longest_name) entry.fail(over_limit(longest_name, "bytes in one name"));
        if (before && is_next_cell(read, *before)) {
            forget_place(sheet.frames.back(), *before);
            forget_place(sheet.frames.emplace_back(read.frame), read);
        } else {
            from.starts.push_back(static_cast<std::uint32_t>(sheet.frames.size()));
            sheet.frames.push_back(read.frame);
        }
        before = std::move(read);
    }
    warn_of_polygons(sheet, from, frames);
}

} // namespace

void read_frames(sprite_sheet_parts& sheet, pack& from, std::chrono::nanoseconds usual_duration, bool on_disk) {
    const json_value root = from.document.root();
    from.first_frame = static_cast<std::uint32_t>(sheet.frames.size());
    if (!root.is(json_kind::object) || (!root["frames"] && !root["textures"]))
        return root.fail(
            R"(not a sprite sheet of Aseprite or TexturePacker: expected an object with "frames" or "textures")");

    const json_value format = from.meta()["dataformat"];
    const list_settings settings{usual_duration,
                                 format.is(json_kind::string) && format.string() == "monogame-extended"};
    if (const json_value textures = root["textures"]) {
        if (root["frames"]) textures.fail(R"(expected either "textures" or "frames", found both)");
        for (const json_value texture : textures.array()) {
            if (root.failed()) return;
            read_image(sheet, from, texture.object(), textures.size() == 1, on_disk, settings.monogame);
            read_frame_list(sheet, from, texture["frames"], settings);
        }
    } else {
        read_image(sheet, from, from.meta(), true, on_disk, settings.monogame);
        read_frame_list(sheet, from, root["frames"], settings);
    }
    from.frame_count = static_cast<std::uint32_t>(sheet.frames.size()) - from.first_frame;
    if (from.frame_count == 0) root.fail("the sheet has no frames");
    from.starts.push_back(from.first_frame + from.frame_count);
}

} // namespace takt::detail::sheets
