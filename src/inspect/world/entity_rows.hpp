#pragma once

// The tree of a world's entities and the search through it, as a list that can be read from any position.
// The ImGui panel updates it in each frame, and the explorer in each call.

#include "ecs/world_view.hpp"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace takt::detail::inspector {

/// The lines of the entity tree. Roots and search results are never listed: they are a mask for each page, so a frame
/// costs a few operations for 64 entities. Work that has to visit entities is spread over frames.
class entity_rows {
public:
    struct row {
        entity who; ///< Stale, for a few frames, after a change to a very large open branch.
        std::uint32_t depth = 0;
    };

    /// Each word must be an index, or part of the name or of a component's; one that starts with '-' must not.
    /// With any word, the rows are a flat list.
    void search(std::string_view words);
    [[nodiscard]] std::size_t word_count() const noexcept { return words_.size(); }
    /// Does at once what `update` would spread over frames after a `search`.
    void scan_all_names(const takt::world& world);
    /// Call it once for each frame, before the members below.
    void update(const takt::world& world);

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] row at(const takt::world& world, std::size_t position) const;
    [[nodiscard]] std::optional<std::size_t> find(entity e) const;

    [[nodiscard]] bool flat() const noexcept { return !words_.empty(); }
    /// The search has yet to see some of the names.
    [[nodiscard]] bool searching() const noexcept { return flat() && !names_seen_; }

    [[nodiscard]] bool is_open(entity e) const { return open_.contains(e); }
    /// It shows at the next `update`.
    void set_open(entity e, bool open);

private:
    struct word {
        std::string text; ///< In lower case.
        bool wanted;
        std::optional<std::uint32_t> index;
        std::vector<std::uint64_t> named; ///< For each page: whose name has it.
    };
    /// The rows below one open root.
    struct branch {
        entity root;
        std::vector<row> rows;
    };

    void scan_names(const takt::world& world);
    void keep_matches(world_view world, const word& term);
    void list_branches(const takt::world& world);
    [[nodiscard]] bool is_top(entity e) const noexcept;
    [[nodiscard]] std::size_t tops_before(entity e) const noexcept;

    std::vector<word> words_;
    std::uint32_t next_names_ = 0; ///< The page at which scanning goes on.
    bool names_seen_ = false;

    std::vector<std::uint64_t> tops_; ///< For each page: the rows of depth zero.
    std::vector<std::size_t> starts_; ///< For each page: how many of those come before it.
    std::size_t size_ = 0;

    std::set<entity> open_;
    std::vector<branch> branches_;
    std::size_t frames_to_next_listing_ = 0;
};

} // namespace takt::detail::inspector
