#include "sheet_reader.hpp"

#include <algorithm>
#include <cmath>

namespace takt::detail::sheets {
namespace {

std::int32_t length_in(json_value value) { return static_cast<std::int32_t>(value.whole(0, most_pixels)); }
std::int32_t offset_in(json_value value) { return static_cast<std::int32_t>(value.whole(-most_pixels, most_pixels)); }

pixel_point point_in(json_value value) { return {offset_in(value.object()["x"]), offset_in(value["y"])}; }
pixel_size size_in(json_value value) { return {length_in(value.object()["w"]), length_in(value["h"])}; }

pixel_rect rect_in(json_value value) {
    const pixel_point corner = point_in(value);
    const pixel_size size = size_in(value);
    return {corner.x, corner.y, size.w, size.h};
}

float fraction_in(json_value value) {
    return static_cast<float>(loose_number(value, -most_pixels, most_pixels, "a fraction of the frame's size"));
}

std::chrono::nanoseconds duration_in(json_value value) {
    const double milliseconds = loose_number(value, 0.001, 3'600'000, "milliseconds from 0.001 to 3600000");
    return std::chrono::nanoseconds{std::llround(milliseconds * 1e6)};
}

void read_trimming(sprite_frame& frame, json_value entry) {
    pixel_rect& area = frame.area;
    pixel_rect kept{0, 0, area.w, area.h};
    if (const json_value given = entry["spriteSourceSize"]) kept = rect_in(given);

    // Some packers give the size of a rotated frame as it is stored, not upright.
    if (frame.rotated && area.w == kept.h && area.h == kept.w) std::swap(area.w, area.h);
    // Aseprite's inner padding is a border inside `frame`, which `spriteSourceSize` does not count.
    const std::int32_t extra = area.w - kept.w;
    const std::int32_t padding = extra > 0 && extra == area.h - kept.h ? extra / 2 : 0;
    frame.offset = {kept.x - padding, kept.y - padding};

    const json_value source = entry["sourceSize"];
    frame.source_size = source ? size_in(source) : pixel_size{kept.x + kept.w, kept.y + kept.h};
}

sprite_frame frame_in(json_value entry, pixel_size image, std::chrono::nanoseconds usual_duration) {
    sprite_frame frame;
    const json_value area = entry.object()["frame"].object();
    frame.area = {length_in(area["x"]), length_in(area["y"]), length_in(area["w"]), length_in(area["h"])};
    if (const json_value rotated = entry["rotated"]) frame.rotated = rotated.boolean();
    read_trimming(frame, entry);

    const json_value duration = entry["duration"];
    frame.duration = duration ? duration_in(duration) : usual_duration;
    if (const json_value pivot = entry["pivot"] ? entry["pivot"] : entry["anchor"])
        frame.pivot = {fraction_in(pivot["x"]), fraction_in(pivot["y"])};

    const std::int32_t right = frame.area.x + (frame.rotated ? frame.area.h : frame.area.w);
    const std::int32_t bottom = frame.area.y + (frame.rotated ? frame.area.w : frame.area.h);
    if (image != pixel_size{} && (right > image.w || bottom > image.h))
        area.fail("reaches to " + std::to_string(right) + ", " + std::to_string(bottom) + " in an image of " +
                  std::to_string(image.w) + " by " + std::to_string(image.h) + " pixels");
    return frame;
}

void read_image(sprite_sheet_parts& sheet, const pack& from, json_value about, bool only, bool on_disk) {
    if (sheet.images.size() == most_images) return about.fail(over_limit(most_images, "images"));
    const json_value name = about["image"];
    if (!name && !only) return name.expected("the name of an image");
    image_search found = find_image(from.path, name ? name_in(name) : "", only, on_disk);
    if (!found.warning.empty()) warn(sheet, from, name, std::move(found.warning));

    sprite_image& image = sheet.images.emplace_back();
    image.path = std::move(found.path);
    if (const json_value size = about["size"]) image.size = size_in(size);
    if (const json_value scale = about["scale"])
        image.scale = static_cast<float>(loose_number(scale, 1e-6, 1e6, "a scale above zero, such as 0.5"));
}

/// Adds the frames of the image that was added last.
void read_frame_list(sprite_sheet_parts& sheet, json_value frames, std::chrono::nanoseconds usual_duration) {
    const bool keyed = frames.is(json_kind::object);
    if (!keyed && !frames.is(json_kind::array)) frames.expected("an object or an array of frames");
    if (sheet.frames.size() + frames.size() > most_frames) frames.fail(over_limit(most_frames, "frames"));
    for (const json_value entry : frames) {
        if (frames.failed()) return;
        sprite_frame& frame = sheet.frames.emplace_back(frame_in(entry, sheet.images.back().size, usual_duration));
        frame.image = static_cast<std::uint32_t>(sheet.images.size() - 1);
        frame.name = keyed ? entry.key() : name_in(entry["filename"]);
        if (frame.name.size() > longest_name) entry.fail(over_limit(longest_name, "bytes in one name"));
    }
}

void read_slices(sprite_sheet_parts& sheet, const pack& from, json_value slices) {
    for (const json_value entry : slices.array()) {
        if (slices.failed()) return;
        sprite_slice& slice = sheet.slices.emplace_back();
        slice.name = name_in(entry.object()["name"]);
        for (const json_value given : entry["keys"].array()) {
            if (slices.failed()) return;
            sprite_slice::key& key = slice.keys.emplace_back();
            key.frame = from.first_frame + static_cast<std::uint32_t>(given.object()["frame"].whole(0, most_frames));
            key.bounds = rect_in(given["bounds"]);
            if (const json_value center = given["center"]) key.center = rect_in(center);
            if (const json_value pivot = given["pivot"]) key.pivot = point_in(pivot);
        }
        if (!std::ranges::is_sorted(slice.keys, {}, &sprite_slice::key::frame))
            std::ranges::sort(slice.keys, {}, &sprite_slice::key::frame);
    }
}

} // namespace

void read_frames(sprite_sheet_parts& sheet, pack& from, std::chrono::nanoseconds usual_duration, bool on_disk) {
    const json_value root = from.document.root();
    from.first_frame = static_cast<std::uint32_t>(sheet.frames.size());
    if (!root.is(json_kind::object) || (!root["frames"] && !root["textures"]))
        return root.fail(
            R"(not a sprite sheet of Aseprite or TexturePacker: expected an object with "frames" or "textures")");

    if (const json_value textures = root["textures"]) {
        if (root["frames"]) textures.fail(R"(expected either "textures" or "frames", found both)");
        for (const json_value texture : textures.array()) {
            if (root.failed()) return;
            read_image(sheet, from, texture.object(), textures.size() == 1, on_disk);
            read_frame_list(sheet, texture["frames"], usual_duration);
        }
    } else {
        read_image(sheet, from, from.meta(), true, on_disk);
        read_frame_list(sheet, root["frames"], usual_duration);
    }
    from.frame_count = static_cast<std::uint32_t>(sheet.frames.size()) - from.first_frame;
    if (from.frame_count == 0) root.fail("the sheet has no frames");
    if (const json_value slices = from.meta()["slices"]) read_slices(sheet, from, slices);
}

} // namespace takt::detail::sheets
