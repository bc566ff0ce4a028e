#pragma once

#include "image_set.hpp"
#include "page_copier.hpp"
#include "page_plan.hpp"

// Copies the plain pages of the snapshot that is being taken into their images: at once, or during the next tick.
// `capture` plans the pages. Each `snapshot_store` has one filler.
namespace takt::detail {

/// When a snapshot's pages are copied.
enum class copy_time : std::uint8_t {
    now,
    /// A large column is copied just before it is next written. A parallel loop does that a few pages at a time, so the
    /// copies drain to memory while the cores compute. Until `finish_snapshot`, nobody may read the snapshot, and the
    /// world may be changed only through queries.
    before_writing,
};

class image_filler {
public:
    explicit image_filler(std::pmr::memory_resource& memory) : plan_(memory) {}

    /// After this, one `add` cannot fail.
    void make_room_for_one() { plan_.make_room_for_one(); }
    /// Plans the `pages` of an image that have memory but no values yet.
    void add(const column& values, std::uint32_t index, std::uint64_t pages, group_image& image);

    /// Fills what is not left for later.
    void start(const registry& world, copy_time when, bool past_the_cache) noexcept;
    /// Fills what is left of one column. Systems that run side by side may each do that for their own.
    void fill_column(const registry& world, const column& values) const noexcept;
    /// A loop has filled these pages of a column that `awaits_copy`, which may be all.
    void note_filled(const column& values, std::uint32_t first_page, std::uint32_t end_page) const noexcept;
    /// Fills what is left of all, and ends the plan.
    void finish(const registry& world) noexcept;

    /// Fills those of a task's pages that are not yet. The copier may hold some of that back until it is flushed.
    static void fill(const registry& world, const page_plan::task& part, page_copier& copier) noexcept;
    [[nodiscard]] bool past_the_cache() const noexcept { return past_the_cache_; }

private:
    void fill_columns(const registry& world, page_plan::choice chosen) const noexcept;

    page_plan plan_;
    bool past_the_cache_ = false;
    bool late_ = false;
};

} // namespace takt::detail
