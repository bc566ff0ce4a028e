#include "report.hpp"

#include <common/quoting.hpp>

#include <algorithm>
#include <charconv>
#include <sstream>
#include <vector>

namespace {

using programs::json_string;

/// The shortest plain digits that read back as `value`, in any locale.
template <class Real>
std::string digits(Real value) {
    char text[400];
    return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::fixed).ptr};
}

std::string milliseconds(std::chrono::nanoseconds time) { return digits(static_cast<double>(time.count()) / 1e6); }

const char* name_of(takt::sprite_direction direction) {
    constexpr const char* names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    return names[static_cast<std::size_t>(direction)];
}

template <class Items, class Spell>
std::string joined(const Items& items, std::string_view separator, Spell spell) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) text.append(i == 0 ? "" : separator).append(spell(items[i]));
    return text;
}

std::string index_text(std::uint32_t index) { return std::to_string(index); }
std::string pair_text(int a, char between, int b) { return std::to_string(a) + between + std::to_string(b); }

/// A name must not be able to steer the terminal.
std::string printable(const std::string& name) {
    const bool plain = std::ranges::none_of(name, [](unsigned char c) { return c < 0x20 || c == 0x7F; });
    return plain && !name.empty() ? name : programs::in_quotes(name);
}

using row = std::vector<std::string>;

std::string table(const std::vector<row>& rows) {
    const auto width_of = [](const std::string& cell) {
        return static_cast<std::size_t>(std::ranges::count_if(cell, [](unsigned char c) { return (c >> 6U) != 2; }));
    };
    std::vector<std::size_t> widths(rows.front().size());
    for (const row& cells : rows)
        for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], width_of(cells[i]));
    std::string text;
    for (const row& cells : rows) {
        for (std::size_t i = 0; i + 1 < cells.size(); ++i)
            text.append(cells[i]).append(widths[i] - width_of(cells[i]) + 2, ' ');
        text.append(cells.back()).append("\n");
    }
    return text;
}

std::string json_members(const takt::pixel_rect& area) {
    std::ostringstream out;
    out << R"("x": )" << area.x << R"(, "y": )" << area.y << R"(, "w": )" << area.w << R"(, "h": )" << area.h;
    return out.str();
}

std::string json_frame(const takt::sprite_frame& frame) {
    std::ostringstream out;
    out << R"({"name": )" << json_string(frame.name) << ", " << json_members(frame.area);
    out << R"(, "duration_ms": )" << milliseconds(frame.duration) << R"(, "image": )" << frame.image;
    out << R"(, "rotated": )" << (frame.rotated ? "true" : "false");
    out << R"(, "offset_x": )" << frame.offset.x << R"(, "offset_y": )" << frame.offset.y;
    out << R"(, "source_w": )" << frame.source_size.w << R"(, "source_h": )" << frame.source_size.h;
    out << R"(, "pivot_x": )" << digits(frame.pivot.x) << R"(, "pivot_y": )" << digits(frame.pivot.y) << '}';
    return out.str();
}

std::string json_image(const takt::sprite_image& image) {
    std::ostringstream out;
    out << R"({"path": )" << json_string(image.path) << R"(, "w": )" << image.size.w << R"(, "h": )" << image.size.h;
    out << R"(, "scale": )" << digits(image.scale) << '}';
    return out.str();
}

std::string json_slice_key(const takt::sprite_slice::key& key) {
    std::ostringstream out;
    out << R"({"frame": )" << key.frame << ", " << json_members(key.bounds);
    if (key.center) out << R"(, "center": {)" << json_members(*key.center) << '}';
    if (key.pivot) out << R"(, "pivot_x": )" << key.pivot->x << R"(, "pivot_y": )" << key.pivot->y;
    out << '}';
    return out.str();
}

std::span<const std::uint32_t> cycle_of(const takt::sprite_sheet& sheet, const takt::sprite_animation& animation) {
    return sheet.cycle(static_cast<std::uint32_t>(&animation - sheet.animations().data()));
}

} // namespace

std::string text_report(const takt::sprite_sheet& sheet) {
    std::vector<row> images{{"image", "size", "scale", "path"}};
    for (const takt::sprite_image& image : sheet.images())
        images.push_back({std::to_string(images.size() - 1),
                          image.size == takt::pixel_size{} ? "?" : pair_text(image.size.w, 'x', image.size.h),
                          digits(image.scale), printable(image.path)});

    std::vector<row> frames{{"frame", "image", "at", "size", "offset", "untrimmed", "ms", "name"}};
    for (const takt::sprite_frame& frame : sheet.frames())
        frames.push_back(
            {std::to_string(frames.size() - 1), index_text(frame.image), pair_text(frame.area.x, ',', frame.area.y),
             pair_text(frame.area.w, 'x', frame.area.h) + (frame.rotated ? " rotated" : ""),
             pair_text(frame.offset.x, ',', frame.offset.y), pair_text(frame.source_size.w, 'x', frame.source_size.h),
             milliseconds(frame.duration), printable(frame.name)});

    std::vector<row> animations{{"animation", "direction", "repeat", "one cycle"}};
    for (const takt::sprite_animation& animation : sheet.animations())
        animations.push_back({printable(animation.name), name_of(animation.direction),
                              animation.repeat == 0 ? "forever" : index_text(animation.repeat),
                              joined(cycle_of(sheet, animation), " ", index_text)});

    std::vector<row> slices{{"slice", "from frame", "at", "size"}};
    for (const takt::sprite_slice& slice : sheet.slices())
        for (const takt::sprite_slice::key& key : slice.keys)
            slices.push_back({printable(slice.name), index_text(key.frame), pair_text(key.bounds.x, ',', key.bounds.y),
                              pair_text(key.bounds.w, 'x', key.bounds.h)});

    return table(images) + "\n" + table(frames) + "\n" + table(animations) +
           (slices.size() > 1 ? "\n" + table(slices) : "");
}

std::string json_report(const takt::sprite_sheet& sheet) {
    const auto lines = [](const auto& items, auto spell) {
        return items.empty() ? std::string{} : "\n    " + joined(items, ",\n    ", spell) + "\n  ";
    };
    const auto cycle = [&](const takt::sprite_animation& animation) {
        return json_string(animation.name) + ": [" + joined(cycle_of(sheet, animation), ", ", index_text) + "]";
    };
    const auto playback = [](const takt::sprite_animation& animation) {
        return json_string(animation.name) + R"(: {"direction": ")" + name_of(animation.direction) +
               R"(", "repeat": )" + index_text(animation.repeat) + "}";
    };
    const auto slice = [](const takt::sprite_slice& each) {
        return R"({"name": )" + json_string(each.name) + R"(, "keys": [)" + joined(each.keys, ", ", json_slice_key) +
               "]}";
    };
    return "{\n  \"frames\": [" + lines(sheet.frames(), json_frame) + "],\n  \"animations\": {" +
           lines(sheet.animations(), cycle) + "},\n  \"playback\": {" + lines(sheet.animations(), playback) +
           "},\n  \"slices\": [" + lines(sheet.slices(), slice) + "],\n  \"images\": [" +
           lines(sheet.images(), json_image) + "]\n}\n";
}
