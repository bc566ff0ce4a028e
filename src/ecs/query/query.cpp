#include "ecs/registry.hpp"
#include "ecs/snapshot/late_copies.hpp"
#include <takt/ecs/detail/query_iterator.hpp>

#include <algorithm>

namespace takt::detail {
namespace {

// A system that has been quick so far runs a loop of fewer pages than this without asking for help.
constexpr std::size_t few_pages = 16;

std::uint32_t group_end(const store& world) noexcept { return (world.page_end + group_pages - 1) / group_pages; }

page_table* table_for(const store& world, const type_info& type) noexcept {
    const store::entry& guess = world.index[type.id.bucket & world.index_mask];
    return guess.key == &type ? static_cast<page_table*>(guess.found) : find_table(world, type);
}

// For each `any_of`, keeps those of `so_far` that are in `bits(column)` for one of its types. It is out of line so that
// other queries do not pay for its registers.
template <class Bits>
TAKT_DETAIL_NOINLINE std::uint64_t keep_chosen(const selection& what, std::uint64_t so_far, Bits bits) noexcept {
    for (const term& each : what.terms) {
        if (each.need != presence::any) continue;
        std::uint64_t in_any = 0;
        for (const type_info* const* type = each.choices; *type != nullptr; ++type)
            in_any |= bits(*table_for(*what.world, **type));
        so_far &= in_any;
    }
    return so_far;
}

void mark_occupied_dirty(group& target, std::uint64_t pages) noexcept {
    // A needless store would take the group's summaries from the cache of the thread that is about to read them.
    if (const std::uint64_t clean = pages & target.occupied() & ~target.dirty()) target.mark_dirty(clean);
}

/// Of a group's candidates, leaves out those that are clean and in which a `without` leaves no match.
std::uint64_t less_excluded(const tables& found, std::uint32_t group_index, std::uint64_t pages) noexcept {
    std::uint64_t excluding = 0, emptied = 0, clean = 0;
    for (std::size_t i = 0; i != found.source->terms.size(); ++i) {
        const group& each = *found.of[i]->groups[group_index];
        if (found.source->terms[i].writes) clean |= ~each.dirty();
        if (found.source->terms[i].need != presence::excluded) continue;
        excluding |= each.occupied();
        emptied |= each.full();
    }
    pages &= ~emptied;
    for_each_bit(pages & excluding & clean, [&](unsigned page) {
        if (found.match(group_index * group_pages + page) == 0) pages &= ~bit_at(page);
    });
    return pages;
}

} // namespace

tables::tables(const selection& what) noexcept : source(&what) {
    page_table* const* mark = what.marks;
    for (std::size_t i = 0; i != what.terms.size(); ++i)
        of[i] = what.terms[i].is_mark() ? *mark++ : table_for(*what.world, *what.terms[i].type);
}

std::uint64_t tables::match(std::uint32_t page) const noexcept {
    std::uint64_t mask = source->world->living->cell_of(page).mask;
    bool has_choice = false;
    for (std::size_t i = 0; i != source->terms.size(); ++i) {
        const term& each = source->terms[i];
        if (each.narrows())
            mask &= of[i]->cell_of(page).mask;
        else if (each.need == presence::excluded)
            mask &= ~of[i]->cell_of(page).mask;
        else if (each.need == presence::any)
            has_choice = true;
    }
    if (!has_choice) return mask;
    return keep_chosen(*source, mask, [page](const page_table& table) { return table.cell_of(page).mask; });
}

std::uint64_t tables::candidates(std::uint32_t group_index) const noexcept {
    const auto occupied = [group_index](const page_table& table) { return table.groups[group_index]->occupied(); };
    std::uint64_t pages = occupied(*source->world->living);
    bool has_choice = false;
    for (std::size_t i = 0; i != source->terms.size(); ++i) {
        if (source->terms[i].narrows())
            pages &= occupied(*of[i]);
        else if (source->terms[i].need == presence::any)
            has_choice = true;
    }
    return has_choice ? keep_chosen(*source, pages, occupied) : pages;
}

std::uint32_t tables::next_page(std::uint32_t from) const noexcept {
    std::uint64_t allowed = all_bits << (from % group_pages);
    for (std::uint32_t g = from / group_pages; g < group_end(*source->world); ++g, allowed = all_bits)
        for (std::uint64_t pages = candidates(g) & allowed; pages != 0; pages &= pages - 1)
            if (match(g * group_pages + lowest_bit(pages)) != 0) return g * group_pages + lowest_bit(pages);
    return no_page;
}

void tables::mark_dirty(std::uint32_t group_index, std::uint64_t pages) const noexcept {
    for (std::size_t i = 0; i != source->terms.size(); ++i) {
        if (!source->terms[i].writes) continue;
        before_writing(*of[i]);
        mark_occupied_dirty(*of[i]->groups[group_index], pages);
    }
}

void tables::mark_matches_dirty(std::uint32_t group_index, std::uint64_t pages) const noexcept {
    mark_dirty(group_index, less_excluded(*this, group_index, pages));
}

// A field index that the body used has taken the page's dirty bit, and the body may have written after that.
void tables::mark_last_visit(std::uint32_t from) const noexcept {
    const std::uint32_t page = (from - 1) / page_slots;
    mark_dirty(page / group_pages, bit_at(page));
}

void tables::check_access() const {
    if (this_thread.loop_signature == 0) return;
    for (std::size_t i = 0; i != source->terms.size(); ++i) {
        if (source->terms[i].writes) check_write(*source->world, *source->terms[i].type);
        if (source->terms[i].yields) check_read(*of[i], *source->terms[i].type);
    }
}

bool may_read(const store& world, const type_info& type) noexcept {
    return rule_against_read(*find_table(world, type)) == nullptr &&
           !(world.has_made_types && registry_of(world).types.is_shadowed(type));
}

const void* find_value(const store& world, const type_info& type, entity e) noexcept {
    const auto& values = *static_cast<const column*>(find_table(world, type));
    return world.alive(e) && holds(values, e.index()) ? values.at(e.index()) : nullptr;
}

void refuse_read(const store& world, const type_info& type) {
    check_no_clash(world, type);
    refuse(rule_against_read(*find_table(world, type)), &type);
}

std::size_t count_matches(const selection& what) noexcept {
    const tables found(what);
    std::size_t count = 0;
    for (std::uint32_t g = 0; g != group_end(*what.world); ++g)
        for_each_bit(found.candidates(g), [&](unsigned page) {
            count += static_cast<std::size_t>(std::popcount(found.match(g * group_pages + page)));
        });
    return count;
}

bool has_match(const selection& what) noexcept { return tables(what).next_page(0) != no_page; }

void refuse_single(const selection& what, std::source_location where) {
    std::string types;
    for (const term& each : what.terms) {
        types += (types.empty() ? "" : ", ") + each.type->display_name();
        for (std::size_t i = 1; each.choices != nullptr && each.choices[i] != nullptr; ++i)
            types += " or " + each.choices[i]->display_name();
    }
    fail("query::single needs exactly one matching entity, and the query of (" + types + ") has " +
             std::to_string(count_matches(what)) + ": test count() first, or use each",
         where);
}

std::uint64_t seek_match(const selection& what, std::uint32_t from, std::uint32_t end_page, std::uint32_t& page,
                         cell* cells) {
    const tables found(what);
    if (cells != nullptr) {
        found.check_access();
        if (from != 0) found.mark_last_visit(from);
    }
    page = from / page_slots;
    if (page >= end_page) return 0;
    std::uint64_t mask = found.match(page) & (all_bits << (from % page_slots));
    if (mask == 0) {
        page = found.next_page(page + 1);
        if (page >= end_page) return 0;
        mask = found.match(page);
    }
    if (cells == nullptr) return mask;
    found.mark_dirty(page / group_pages, bit_at(page));
    for (std::size_t i = 0; i != what.terms.size(); ++i) cells[i] = found.of[i]->cell_of(page);
    return mask;
}

parallel_plan::parallel_plan(const selection& what, bool may_copy) : found(what) {
    found.check_access();
    for (std::size_t i = 0; i != what.terms.size(); ++i)
        if (what.terms[i].writes && found.of[i] != what.world->nothing) written[written_count++] = found.of[i];
    for (const page_table* table : writes()) {
        if (!may_copy) before_writing(*table);
        copies = copies || table->awaits_copy;
    }
    // Marking them here, before the threads start, keeps them from writing to shared words.
    for (std::uint32_t g = 0; g != group_end(*what.world); ++g) {
        const std::uint64_t pages = found.candidates(g);
        if (pages == 0) continue;
        if (end == 0) first = g * group_pages + lowest_bit(pages);
        end = (g + 1) * group_pages - static_cast<unsigned>(std::countl_zero(pages));
        const std::uint64_t visited = written_count != 0 ? less_excluded(found, g, pages) : 0;
        for (const page_table* table : writes()) mark_occupied_dirty(*table->groups[g], visited);
    }
}

void run_pages(const selection& what, std::size_t slices, page_range_body body) {
    const parallel_plan plan(what, slices == 0);
    const std::size_t span = plan.end - plan.first;
    if (span == 0) return;
    const std::size_t pieces = std::min(span, slices != 0 ? slices : most_pieces);
    const auto page_at = [&](std::size_t piece) {
        return plan.first + static_cast<std::uint32_t>(span * piece / pieces);
    };
    const bool alone = span < few_pages && this_thread.current != nullptr && this_thread.current->is_small;
    run_ordered(alone ? nullptr : what.world->pool, *what.world, plan.writes(), pieces,
                [&](std::size_t begin, std::size_t end) {
                    const auto run = [&](std::uint32_t from, std::uint32_t to) { body(plan.found, from, to, 0); };
                    if (plan.copies) return copy_while_writing(plan, page_at(begin), page_at(end), run);
                    if (slices == 0) return run(page_at(begin), page_at(end));
                    for (; begin != end; ++begin) body(plan.found, page_at(begin), page_at(begin + 1), begin);
                });
    if (plan.copies) note_copied(plan);
}

} // namespace takt::detail
