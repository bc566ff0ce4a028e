// A model of how Aseprite names frames and lists tags and slices, which knows the truth about what it exports.
#pragma once

#include <takt/math/random.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace sheet_tests::exporter {

struct tag {
    std::string name;
    int from, to;

    [[nodiscard]] bool holds(int frame) const { return frame >= from && frame <= to; }
};

struct slice {
    std::string name;
    std::vector<int> keys;
};

struct source {
    std::string title;
    int length = 0;
    std::vector<tag> tags{}; ///< By their start, the longer first.
    std::vector<slice> slices{};
    std::vector<std::vector<bool>> empty{}; ///< By layer and frame.
};

struct settings {
    std::string filename_format{};
    bool titled_tags = false; ///< --tagname-format '{title}_{tag}'
    bool split_tags = false;
    bool split_layers = false;
    bool ignore_empty = false;
    bool as_array = false;
    int cells = 1;                         ///< --split-grid, with more than one.
    std::optional<std::size_t> only_tag{}; ///< --tag, by its place in the first source.
};

/// What a frame of the sheet shows.
struct sample {
    std::string name;
    std::size_t source;
    int layer; ///< Negative for all layers together.
    int frame;
    int cell;
    const tag* item; ///< The tag that it was exported for, if any.
};

inline const std::vector<std::string> layer_names{"body", "Layer 2"};

inline std::string filled(std::string format, const std::vector<std::pair<std::string, std::string>>& fields) {
    for (const auto& [key, value] : fields)
        if (const std::size_t at = format.find(key); at != std::string::npos) format.replace(at, key.size(), value);
    return format;
}

inline const tag* shortest_around(const source& file, int frame) {
    const tag* found = nullptr;
    for (const tag& each : file.tags)
        if (each.holds(frame) && (found == nullptr || each.to - each.from < found->to - found->from)) found = &each;
    return found;
}

inline std::string name_of(const source& file, const settings& how, const tag* item, int layer, int frame) {
    const int counted = frame - (item != nullptr ? item->from : 0);
    const tag* around = item != nullptr ? item : shortest_around(file, frame);
    const int in_tag = around != nullptr ? frame - around->from : counted;
    const bool several = item != nullptr ? item->to > item->from : file.length > 1;
    const std::string usual = std::string{"{title}"} + (layer >= 0 ? " ({layer})" : "") +
                              (item != nullptr ? " #{tag}" : "") + (several ? " {frame}" : "") + ".aseprite";
    return filled(how.filename_format.empty() ? usual : how.filename_format,
                  {{"{title}", file.title},
                   {"{layer}", layer >= 0 ? layer_names[static_cast<std::size_t>(layer)] : ""},
                   {"{tag}", around != nullptr ? around->name : ""},
                   {"{frame}", std::to_string(counted)},
                   {"{frame1}", std::to_string(counted + 1)},
                   {"{tagframe}", std::to_string(in_tag)},
                   {"{tagframe1}", std::to_string(in_tag + 1)}});
}

inline bool is_empty(const source& file, int layer, int frame) {
    const auto in = [&](const std::vector<bool>& cels) -> bool { return cels[static_cast<std::size_t>(frame)]; };
    return layer >= 0 ? in(file.empty[static_cast<std::size_t>(layer)]) : std::ranges::all_of(file.empty, in);
}

inline std::vector<sample> samples_of(const std::vector<source>& files, const settings& how) {
    std::vector<sample> samples;
    const std::vector<int> layers = how.split_layers ? std::vector{0, 1} : std::vector{-1};
    for (std::size_t index = 0; index < files.size(); ++index) {
        const source& file = files[index];
        std::vector<const tag*> items;
        for (const tag& each : file.tags)
            if (how.only_tag ? each.name == files[0].tags[*how.only_tag].name && items.empty() : how.split_tags)
                items.push_back(&each);
        if (items.empty()) items.push_back(nullptr);
        for (const tag* item : items)
            for (const int layer : layers)
                for (int frame = 0; frame < file.length; ++frame) {
                    if ((item != nullptr && !item->holds(frame)) || (how.ignore_empty && is_empty(file, layer, frame)))
                        continue;
                    for (int cell = 0; cell < how.cells; ++cell)
                        samples.push_back({name_of(file, how, item, layer, frame), index, layer, frame, cell, item});
                }
    }
    return samples;
}

/// The `repeat` of a tag is its place in the whole list, and the `x` of a key is its frame. Both count from 1.
inline std::string json_of(const std::vector<source>& files, const settings& how, const std::vector<sample>& samples) {
    const auto add = [](std::string& list, const std::string& entry) { list += (list.empty() ? "" : ",\n") + entry; };
    std::string frames, tags, slices;
    for (const sample& each : samples) {
        const std::string body = R"("frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8}, )"
                                 R"("spriteSourceSize": {"x": )" +
                                 std::to_string(each.cell % 2 * 8) + R"(, "y": )" + std::to_string(each.cell / 2 * 8) +
                                 R"(, "w": 8, "h": 8}})";
        add(frames, how.as_array ? R"({"filename": ")" + each.name + "\", " + body : '"' + each.name + "\": {" + body);
    }
    int tag_count = 0;
    for (const source& file : files) {
        for (const tag& each : file.tags)
            add(tags, R"({"name": ")" + (how.titled_tags ? file.title + "_" : "") + each.name + R"(", "from": )" +
                          std::to_string(each.from) + R"(, "to": )" + std::to_string(each.to) + R"(, "repeat": ")" +
                          std::to_string(++tag_count) + "\"}");
        for (const slice& each : file.slices) {
            std::string keys;
            for (const int frame : each.keys)
                add(keys, R"({"frame": )" + std::to_string(frame) + R"(, "bounds": {"x": )" +
                              std::to_string(frame + 1) + R"(, "y": 0, "w": 1, "h": 1}})");
            add(slices, R"({"name": ")" + each.name + R"(", "keys": [)" + keys + "]}");
        }
    }
    return R"({"frames": )" + (how.as_array ? "[" + frames + "]" : "{" + frames + "}") +
           R"(, "meta": {"app": "https://www.aseprite.org/", "version": "1.3.7", "frameTags": [)" + tags +
           R"(], "slices": [)" + slices + "]}}";
}

/// Tags side by side, some with gaps between them, and at times one that holds or overlaps others.
inline source random_source(takt::rng& dice, const std::string& title) {
    std::vector<std::string> names{"idle", "walk", "fast_walk", "run2", "attack 1", "attack 2", "größe", "hit"};
    const auto take_name = [&] {
        const auto at = names.begin() + dice.below(static_cast<std::uint32_t>(names.size()));
        std::string name = *at;
        names.erase(at);
        return name;
    };
    source file{title};
    for (int count = dice.between(0, 4); count != 0; --count) {
        const int from = file.length + (dice.chance(0.15F) ? 1 : 0);
        file.length = from + (dice.chance(0.05F) ? 12 : dice.between(1, 4));
        file.tags.push_back({take_name(), from, file.length - 1});
    }
    if (file.length == 0 || dice.chance(0.2F)) file.length += dice.between(1, 3);
    if (dice.chance(0.3F)) {
        const int from = dice.between(0, file.length - 1);
        file.tags.push_back({take_name(), from, dice.between(from, file.length - 1)});
    }
    std::ranges::sort(file.tags, {}, [](const tag& each) { return std::pair{each.from, -each.to}; });
    for (int count = dice.between(0, 2); count != 0; --count) {
        slice& made =
            file.slices.emplace_back(slice{(dice.chance(0.7F) ? title + "_box" : "box") + std::to_string(count), {}});
        for (int frame = 0; frame < file.length; ++frame)
            if (dice.chance(0.3F) || (made.keys.empty() && frame + 1 == file.length)) made.keys.push_back(frame);
    }
    for (int layer = 0; layer != 2; ++layer) {
        std::vector<bool>& cels = file.empty.emplace_back();
        for (int frame = 0; frame < file.length; ++frame) cels.push_back(dice.chance(0.4F));
    }
    return file;
}

} // namespace sheet_tests::exporter
