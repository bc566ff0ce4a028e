#include "sheet_reader.hpp"

#include <takt/assets/read_sprite_sheet.hpp>
#include <takt/base/detail/file.hpp>

#include <cmath>
#include <set>

namespace takt {
namespace {

using namespace detail::sheets;
using detail::json_value;

class sheet_reader {
public:
    sheet_reader(function_ref<result<std::string>(std::string_view)> read, const sprite_sheet_options& options,
                 bool on_disk)
        : read_(read), on_disk_(on_disk) {
        detail::require(options.frames_per_second >= 0.001 && options.frames_per_second <= 1e6,
                        "frames_per_second must be from 0.001 to 1,000,000");
        usual_duration_ = std::chrono::nanoseconds{std::llround(1e9 / options.frames_per_second)};
    }

    result<sprite_sheet> run(std::string_view path, std::string_view bytes) {
        sheet_.file = path;
        seen_.insert(detail::normal_path(path));
        if (const result<> added = add_pack(std::string{path}, bytes); !added) return added.error();
        for (std::size_t i = 0; i < packs_.size(); ++i) // NOLINT(modernize-loop-convert): the list grows
            if (const result<> added = add_related(packs_[i].path, packs_[i].document); !added) return added.error();

        read_animations(sheet_, packs_);
        for (const pack& each : packs_)
            if (each.document.failed()) return each.document.failure();
        return sprite_sheet{std::move(sheet_)};
    }

private:
    result<> add_pack(std::string path, std::string_view bytes) {
        // Aseprite does not escape the line breaks of a note, which it writes as "data".
        result<detail::json_document> document =
            detail::parse_json(bytes, path, {.bytes = most_bytes, .relaxed = true, .unescaped_key = "data"});
        if (!document) return document.error();
        bytes_ += bytes.size();
        pack& added = packs_.emplace_back(pack{std::move(path), *std::move(document)});
        read_frames(sheet_, added, usual_duration_, on_disk_);
        if (!added.document.failed()) read_timeline(sheet_, added);
        if (!added.document.failed()) read_slices(sheet_, added, slice_steps_);
        if (added.document.failed()) return added.document.failure();
        return {};
    }

    // NOLINTNEXTLINE(performance-unnecessary-value-param): adding a pack moves the others
    result<> add_related(const std::string from, const detail::json_document document) {
        const json_value related = document.root()["meta"]["related_multi_packs"];
        for (const json_value entry : related ? related.array() : related) {
            const std::string_view name = name_in(entry);
            if (name.empty() || detail::is_absolute(name)) entry.expected("the name of a file, relative to this one");
            if (entry.failed()) break;
            std::string path = std::string{detail::folder_of(from)} + detail::normal_path(name);
            if (!seen_.insert(detail::normal_path(path)).second) continue;

            const result<std::string> bytes = read_(path);
            if (!bytes)
                entry.fail("needs another pack: " + error{path, bytes.error().place, bytes.error().cause}.message());
            else if (packs_.size() == most_files)
                entry.fail(over_limit(most_files, "files"));
            else if (bytes_ + bytes->size() > most_bytes)
                entry.fail("with this pack the sheet " + detail::too_large(most_bytes));
            else if (const result<> added = add_pack(std::move(path), *bytes); !added)
                return added.error();
        }
        if (document.failed()) return document.failure();
        return {};
    }

    function_ref<result<std::string>(std::string_view)> read_;
    bool on_disk_;
    std::chrono::nanoseconds usual_duration_{};
    sprite_sheet_parts sheet_;
    std::vector<pack> packs_;
    std::set<std::string> seen_;
    std::size_t bytes_ = 0;
    std::size_t slice_steps_ = 0;
};

result<std::string> from_disk(std::string_view path) { return detail::read_file(path, most_bytes); }

result<std::string> from_nowhere(std::string_view /*path*/) {
    return error{{}, {}, "parse_sprite_sheet opens no file; use read_sprite_sheet"};
}

} // namespace

result<sprite_sheet> read_sprite_sheet(std::string_view path, const sprite_sheet_options& options) {
    const result<std::string> bytes = from_disk(path);
    if (!bytes) return bytes.error();
    return sheet_reader{from_disk, options, true}.run(path, *bytes);
}

result<sprite_sheet> parse_sprite_sheet(std::string_view bytes, std::string_view path,
                                        const sprite_sheet_options& options) {
    return sheet_reader{from_nowhere, options, false}.run(path, bytes);
}

result<sprite_sheet> read_sprite_sheet(std::string_view path, function_ref<result<std::string>(std::string_view)> read,
                                       const sprite_sheet_options& options) {
    const result<std::string> bytes = read(path);
    if (!bytes) return bytes.error();
    return sheet_reader{read, options, false}.run(path, *bytes);
}

} // namespace takt
