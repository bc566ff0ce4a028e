#include "query_data.hpp"

#include <algorithm>

// The loops of a `dynamic_query`. They find what the typed loops of <takt/ecs/detail/loop.hpp> find.
namespace takt {
namespace detail {
namespace {

/// What every tag's pointer points to.
std::max_align_t no_value;

/// Checks that the calling thread may use the query, and brings it up to date.
const query_data& ready(query_data& query) {
    if (query.declared) {
        require(query.system != nullptr && this_thread.current != nullptr && this_thread.current->root == query.system,
                "a query that a system has declared works only while that system runs");
    } else {
        for (const access_guard* around = this_thread.innermost; around != nullptr; around = around->outer)
            require(around->what != access_guard::kind::system ||
                        (around->world != query.world && around->second_world != query.world),
                    "a system can use only the queries that it declares");
    }
    query.follow_types();
    return query;
}

/// Moves `page` on to the next with a match, and returns those; or zero if there is none up to `last`.
std::uint64_t seek_page(const tables& found, std::uint32_t& page, std::uint32_t last) noexcept {
    std::uint64_t later = all_bits << (page % group_pages) << 1;
    for (std::uint32_t g = page / group_pages; g <= last / group_pages; ++g, later = all_bits)
        for (std::uint64_t pages = found.candidates(g) & later; pages != 0; pages &= pages - 1) {
            page = g * group_pages + lowest_bit(pages);
            if (page > last) return 0;
            if (const std::uint64_t mask = found.match(page)) return mask;
        }
    return 0;
}

/// Of the pages of `page`'s group, those that a run which reaches them can take in. `page` is full of matches.
std::uint64_t pages_that_continue(const tables& found, std::uint32_t page) noexcept {
    const selection& what = *found.source;
    std::uint64_t pages = what.world->living->group_of(page).full();
    for (std::size_t i = 0; i != what.terms.size(); ++i) {
        const term& each = what.terms[i];
        const group& values = found.of[i]->group_of(page);
        const std::uint64_t mask = values.cell_at(page).mask;
        if (each.need == presence::any) {
            std::uint64_t full = 0;
            for (const type_info* const* type = each.choices; *type != nullptr; ++type)
                full |= find_table(*what.world, **type)->group_of(page).full();
            pages &= full;
        } else if (each.need == presence::optional && !each.yields) {
            continue;
        } else if (mask == all_bits) {
            pages &= values.full() & (each.yields && !each.type->life.empty ? values.adjoining() : all_bits);
        } else {
            pages &= mask == 0 ? ~values.occupied() : 0;
        }
    }
    return pages;
}

page_column column_at(const term& of, const page_table& table, std::uint32_t page, std::uint64_t matches) noexcept {
    const cell& values = table.cell_of(page);
    const std::uint64_t mask = values.mask & matches;
    if (!of.yields || mask == 0) return {};
    if (of.type->life.empty) return {&no_value, 0, mask};
    if (has_trait(of.type->traits, trait::boxed)) return {box_at(values.data, values.mask, lowest_bit(mask)), 0, mask};
    if (table.poisoned && of.type->life.trivial) unpoison_page(table, values);
    return {values.data, of.type->size, mask};
}

/// Marks the pages of the indices from `first` up to `end`, which lie in one group.
void mark_written(const tables& found, std::uint32_t first, std::uint32_t end) noexcept {
    const std::uint32_t low = first / page_slots;
    const std::uint32_t high = (end - 1) / page_slots;
    if (low < found.source->world->page_end)
        found.mark_dirty(low / group_pages,
                         (all_bits << (low % group_pages)) & (all_bits >> (63 - high % group_pages)));
}

} // namespace

class page_finder {
public:
    /// Fills `out` with the first matches from index `from` up to `end`. Returns the index after them, or zero.
    static std::uint32_t fill(const query_data& query, const tables& found, std::uint32_t from, std::uint32_t end,
                              dynamic_page& out) noexcept {
        if (from >= end) return 0;
        std::uint32_t page = from / page_slots;
        std::uint64_t mask = found.match(page) & (all_bits << (from % page_slots));
        if (mask == 0) mask = seek_page(found, page, (end - 1) / page_slots);
        if (page == end / page_slots) mask &= bit_at(end) - 1;
        if (mask == 0) return 0;
        if (query.one_at_a_time) mask &= 0 - mask;

        std::uint32_t pages = 1;
        if (mask == all_bits) {
            const std::uint64_t later = pages_that_continue(found, page) >> (page % group_pages) >> 1;
            pages = std::min(1 + lowest_bit(~later), end / page_slots - page);
        }
        out.world_ = query.world;
        out.mask_ = mask;
        out.first_ = page * page_slots;
        out.size_ = pages * page_slots;
        out.column_count_ = query.plain.size();
        for (std::size_t i = 0; i != query.plain.size(); ++i)
            out.columns_[i] = column_at(query.plain[i], *found.of[i], page, mask);
        return out.first_ + (query.one_at_a_time ? lowest_bit(mask) + 1 : out.size_);
    }
};

} // namespace detail

entity dynamic_page::entity_at(std::size_t slot) const noexcept {
    if (slot >= size_ || (mask_ & detail::bit_at(slot)) == 0 || first_ + slot >= world_->capacity) return {};
    return entity::from_bits(world_->entity_at(first_ + static_cast<std::uint32_t>(slot)).bits());
}

std::span<const query_term> dynamic_query::terms() const {
    data_->follow_types();
    return data_->terms;
}

bool dynamic_query::next(query_cursor& cursor, dynamic_page& page) const {
    const detail::query_data& query = detail::ready(*data_);
    const detail::selection what = query.selected();
    const detail::tables found(what);
    found.check_access();
    cursor.end = std::min(cursor.end, query.world->page_end * detail::page_slots);
    if (query.writes) {
        // A field index or a hash may have taken the last step's dirty bits before the caller wrote.
        const std::uint64_t flushes = static_cast<std::uint64_t>(query.world->flushes) + 1;
        if (cursor.seen != 0 && cursor.seen != flushes) detail::mark_written(found, cursor.last_first, cursor.next);
        cursor.seen = flushes;
    }
    const std::uint32_t after = detail::page_finder::fill(query, found, cursor.next, cursor.end, page);
    if (after == 0) {
        cursor.seen = 0;
        return false;
    }
    cursor.last_first = page.first_index();
    cursor.next = after;
    if (query.writes) detail::mark_written(found, cursor.last_first, after);
    return true;
}

void dynamic_query::each_page(function_ref<void(const dynamic_page&)> body) const {
    dynamic_page page;
    for (query_cursor cursor; next(cursor, page);) body(page);
}

void dynamic_query::par_each_page(function_ref<void(const dynamic_page&)> body) const {
    const detail::query_data& query = detail::ready(*data_);
    detail::run_pages(
        query.selected(), 0, [&](const detail::tables& found, std::uint32_t first, std::uint32_t end, std::size_t) {
            dynamic_page page;
            std::uint32_t from = first * detail::page_slots;
            while ((from = detail::page_finder::fill(query, found, from, end * detail::page_slots, page)) != 0)
                body(page);
        });
}

std::size_t dynamic_query::count() const { return detail::count_matches(detail::ready(*data_).selected()); }

bool dynamic_query::contains(entity e) const {
    const detail::selection what = detail::ready(*data_).selected();
    return what.world->alive(e) &&
           (detail::tables(what).match(e.index() / detail::page_slots) & detail::bit_at(e.index())) != 0;
}

} // namespace takt
