// Aseprite lists tags and slices with the frame numbers of their source files, whichever frames it exported. So the
// reader first works out from each frame's name where it stood in its source. Tags and slices then follow from that.
#pragma once

#include "frame_names.hpp"

#include <map>

namespace takt::detail::sheets {

struct tag_range {
    std::string_view name;
    std::size_t from;
    std::size_t length; ///< Zero only with `export_facts::closes_gaps`.

    [[nodiscard]] std::size_t end() const noexcept { return from + length; }
};

/// What a file says about its frames and tags. The cells that --split-grid cuts a frame into count as one frame.
struct export_facts {
    frame_names names;
    std::vector<tag_range> tags;
    bool from_aseprite = false;
    bool closes_gaps = false; ///< Its version counts only the exported frames in a tag's numbers.
};

/// Where an exported frame stood.
struct frame_origin {
    std::size_t source;
    std::size_t pass;     ///< Frames of one layer that were exported in a row. Their positions ascend.
    std::size_t position; ///< Its number in the source, from 0.

    friend bool operator==(const frame_origin&, const frame_origin&) = default;
};

struct frame_span {
    std::size_t first = 0;
    std::size_t count = 0;
};

struct tag_fault {
    std::size_t tag;
    std::string cause;
};

struct timeline {
    std::vector<frame_origin> frames;
    std::vector<std::string> titles; ///< Of each source, as by `words_of`.
    std::vector<frame_span> tags;    ///< No frames for a tag that was not exported.
    std::size_t missing = 0;         ///< How many of the tags' frames are not in the sheet.
    bool layered = false;
    std::string doubt;              ///< What else the names could mean, and the option that would have caused that.
    std::optional<tag_fault> fault; ///< With one, the rest is of no use.
};

[[nodiscard]] timeline rebuild_timeline(const export_facts& facts);

// The ways to read the names. Each gives nothing if the names and tags contradict it.

/// For names that hold their tag, as "hero #walk 0.aseprite" and "walk:7" do.
[[nodiscard]] std::optional<timeline> timeline_by_tags(const export_facts& facts);
/// For names that hold only their source and number, as "hero 7.aseprite" does.
[[nodiscard]] std::optional<timeline> timeline_by_sources(const export_facts& facts);
/// Takes the tags to count the frames of the sheet.
[[nodiscard]] timeline timeline_as_written(const export_facts& facts);
/// The same as a last resort, which is in doubt for a file of Aseprite's.
[[nodiscard]] timeline guess_as_written(const export_facts& facts);

// What those share.

inline constexpr std::size_t no_index = static_cast<std::size_t>(-1);
inline constexpr std::string_view naming_advice =
    "Export with --tagname-format '{title}_{tag}', and without --filename-format";

/// Gives each tag its frames: those in its range, of the pass that holds its `anchors` frame or, with `no_index` there,
/// of the first pass of its source that has any. A tag whose source is `no_index` too gets none.
void place_tags(timeline& found, std::span<const tag_range> tags, std::span<const std::size_t> sources,
                std::span<const std::size_t> anchors);

/// Aseprite sorts a source's tags by their start, the longer first. So another order means another source.
[[nodiscard]] bool breaks_order(const tag_range& before, const tag_range& after) noexcept;

[[nodiscard]] timeline several_sources_fault(std::span<const tag_range> tags, std::size_t tag);

/// Finds the sources that a tag or slice is named after, as "orc_attack" is after "orc".
class title_index {
public:
    explicit title_index(std::span<const std::string> titles);
    /// The first source from `least` on that has the longest such title. Nothing if no title fits.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name, std::size_t least) const;

private:
    std::map<std::string_view, std::vector<std::size_t>> sources_;
};

} // namespace takt::detail::sheets
