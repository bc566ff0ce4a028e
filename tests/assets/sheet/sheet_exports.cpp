#include "exporter.hpp"
#include "sheet_text.hpp"

#include <gtest/gtest.h>

namespace sheet_tests::exports {

using namespace exporter;

struct made_export {
    std::vector<source> files;
    settings how;
    std::vector<sample> samples{};
};

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// Whether `frames` are, in order, all that the sheet has of the tag in one layer.
bool plays_the_tag(const made_export& made, std::size_t file, const tag& wanted,
                   std::span<const std::uint32_t> frames) {
    std::vector<std::pair<int, int>> expected, played;
    const int layer = frames.empty() ? 0 : made.samples[frames[0]].layer;
    for (const sample& each : made.samples)
        if (each.source == file && wanted.holds(each.frame) && (frames.empty() || each.layer == layer))
            expected.emplace_back(each.frame, each.cell);
    std::ranges::sort(expected);
    expected.erase(std::ranges::unique(expected).begin(), expected.end());
    for (const std::uint32_t frame : frames) {
        if (made.samples[frame].source != file || made.samples[frame].layer != layer) return false;
        played.emplace_back(made.samples[frame].frame, made.samples[frame].cell);
    }
    const bool was_chosen = std::ranges::count(made.samples, &wanted, &sample::item) != 0;
    return played == expected || (played.empty() && made.how.only_tag && !was_chosen);
}

bool has_right_keys(const made_export& made, std::size_t file, const slice& wanted, const takt::sprite_slice& read) {
    for (std::size_t i = 0; i < made.samples.size(); ++i) {
        int expected = 0, found = 0;
        for (const int frame : wanted.keys)
            if (frame <= made.samples[i].frame) expected = frame + 1;
        for (const takt::sprite_slice::key& key : read.keys)
            if (key.frame <= i) found = key.bounds.x;
        if (made.samples[i].source == file && found != expected) return false;
    }
    return std::ranges::all_of(read.keys, [&](const takt::sprite_slice::key& key) {
        return key.frame >= made.samples.size() || made.samples[key.frame].source == file;
    });
}

/// The name of the first tag or slice that the sheet has wrong, or nothing.
std::string mistake_in(const made_export& made, const takt::sprite_sheet& sheet, bool with_slices) {
    std::uint32_t tag_number = 0;
    std::size_t slice_index = 0;
    for (std::size_t file = 0; file < made.files.size(); ++file) {
        for (const tag& wanted : made.files[file].tags) {
            const auto read = std::ranges::find(sheet.animations(), ++tag_number, &takt::sprite_animation::repeat);
            const auto frames = read == sheet.animations().end() ? std::vector<std::uint32_t>{} : read->frames;
            if (!plays_the_tag(made, file, wanted, frames)) return "tag " + wanted.name;
        }
        for (const slice& wanted : made.files[file].slices)
            if (with_slices && !has_right_keys(made, file, wanted, sheet.slices()[slice_index++]))
                return "slice " + wanted.name;
    }
    const auto in_place = [](const takt::sprite_frame& frame) { return frame.offset == takt::pixel_point{}; };
    return std::ranges::all_of(sheet.frames(), in_place) ? "" : "offset";
}

enum class outcome : std::uint8_t { right, refused, wrong_in_doubt, wrong };

struct verdict {
    outcome kind;
    std::string report;
};

verdict judge(const made_export& made) {
    const auto sheet = takt::parse_sprite_sheet(json_of(made.files, made.how, made.samples));
    std::string report = "frames:";
    for (const sample& each : made.samples) report += " '" + each.name + "'";
    for (const source& file : made.files) {
        report += "\n" + file.title + (made.how.titled_tags ? "_" : "") + " of " + std::to_string(file.length) + ":";
        for (const tag& each : file.tags)
            report += " '" + each.name + "' " + std::to_string(each.from) + "-" + std::to_string(each.to);
        for (const slice& each : file.slices) report += " [" + each.name + "]";
    }
    report += "\nread: " + cycles_of(sheet);
    if (!sheet) return {has(sheet.error().cause, " --") ? outcome::refused : outcome::wrong, report};

    const auto warned = [&](std::string_view start) {
        return std::ranges::any_of(sheet->warnings(), [&](const takt::error& each) {
            return each.cause.starts_with(start) && has(each.cause, " --");
        });
    };
    const std::string mistake = mistake_in(made, *sheet, !warned("cannot tell which source"));
    if (mistake.empty()) return {outcome::right, report};
    return {warned("in doubt") ? outcome::wrong_in_doubt : outcome::wrong, report + "\nwrong: " + mistake};
}

made_export random_export(std::uint64_t seed, const std::string& format) {
    takt::rng dice = takt::rng(seed).fork(format.size());
    made_export made{{}, {format}};
    const std::vector<std::string> titles{"hero", "orc2", "big bat"};
    for (std::size_t i = 0, count = dice.chance(0.5F) ? 1 : 2 + dice.below(2); i < count; ++i)
        made.files.push_back(random_source(dice, titles[i]));
    settings& how = made.how;
    how.titled_tags = (format.empty() || has(format, "{title}")) && dice.chance(0.4F);
    how.split_tags = (format.empty() || has(format, "{tag}")) && dice.chance(0.3F);
    how.split_layers = (format.empty() || has(format, "{layer}")) && dice.chance(0.3F);
    how.ignore_empty = dice.chance(0.4F);
    how.as_array = dice.chance(0.5F);
    how.cells = dice.chance(0.1F) ? 3 : 1;
    const std::vector<tag>& tags = made.files[0].tags;
    if ((format.empty() || has(format, "{tag}")) && !tags.empty() && dice.chance(0.15F))
        how.only_tag = dice.below(static_cast<std::uint32_t>(tags.size()));
    made.samples = samples_of(made.files, how);
    return made;
}

/// Nothing in the sheet tells of a file whose frames were all empty.
bool loses_a_source(const made_export& made) {
    for (std::size_t i = 0; i < made.files.size(); ++i)
        if (std::ranges::count(made.samples, i, &sample::source) == 0) return true;
    return false;
}

/// Without the title in their names, or with it in the tags' too, the frames that were picked from several files can
/// give the very bytes of an export of one file.
bool passes_for_one_source(const made_export& made) {
    const settings& how = made.how;
    if (made.files.size() == 1 || how.filename_format.empty()) return false;
    const bool picked = how.split_tags || how.ignore_empty || how.only_tag;
    return !has(how.filename_format, "{title}") || (how.titled_tags && picked);
}

constexpr std::uint64_t seeds = 100;
const std::vector<std::string> formats{"",
                                       "{frame}",
                                       "{title}_{frame1}",
                                       "{tag}:{frame}",
                                       "{tag}{tagframe}",
                                       "{title}_{tag}:{tagframe}",
                                       "{title}/{tag}/{tagframe1}.png",
                                       "{title}_{layer}_{tag}_{frame}"};

TEST(sheet_exports, are_read_right_or_get_a_message_that_names_an_option) {
    for (const std::string& format : formats) {
        std::size_t judged = 0, right = 0;
        for (std::uint64_t seed = 0; seed < seeds; ++seed) {
            const made_export made = random_export(seed, format);
            if (loses_a_source(made) || passes_for_one_source(made)) continue;
            const verdict found = judge(made);
            ++judged;
            right += found.kind == outcome::right ? 1 : 0;
            const bool plain = made.files.size() == 1 && !made.how.ignore_empty && !has(format, "{layer}");
            EXPECT_TRUE(plain ? found.kind == outcome::right : found.kind != outcome::wrong)
                << "seed " << seed << " of '" << format << "'\n"
                << found.report;
        }
        EXPECT_GT(right * 4, judged * 3) << format;
    }
}

TEST(sheet_exports, are_read_right_once_the_advice_is_followed) {
    for (std::uint64_t seed = 0; seed < 3 * seeds; ++seed) {
        made_export made = random_export(seed, "");
        made.how.titled_tags = true;
        made.how.ignore_empty = false;
        made.samples = samples_of(made.files, made.how);
        const verdict found = judge(made);
        EXPECT_TRUE(found.kind == outcome::right) << "seed " << seed << "\n" << found.report;
    }
}

TEST(sheet_exports, of_one_source_with_split_tags_are_read_right_whatever_was_empty) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        made_export made = random_export(seed, "");
        made.files.resize(1);
        made.how.split_tags = made.how.ignore_empty = true;
        made.samples = samples_of(made.files, made.how);
        if (loses_a_source(made)) continue;
        const verdict found = judge(made);
        EXPECT_TRUE(found.kind == outcome::right) << "seed " << seed << "\n" << found.report;
    }
}

} // namespace sheet_tests::exports
