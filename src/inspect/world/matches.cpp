#include "matches.hpp"

#include "inspect/labels.hpp"
#include "inspect/slot_masks.hpp"

namespace takt::detail::inspector {
namespace {

/// Calls `visit(first index, mask)` for each 64 slots with a match, until that gives false.
template <class Visit>
void for_each_mask(const dynamic_query& query, Visit visit) {
    query_cursor cursor;
    for (dynamic_page page; query.next(cursor, page);)
        for (std::uint32_t done = 0; done < page.size(); done += page_slots)
            if (!visit(page.first_index() + done, page.mask())) return;
}

std::vector<match_table::heading> headings_of(const takt::world& world, const dynamic_query& query) {
    std::vector<match_table::heading> headings;
    for (const query_term& term : query.terms()) {
        const bool optional = term.kind == term_kind::optional_read;
        const column* const values = world_view(world).find_column(*term.type);
        if (values == nullptr || (term.kind != term_kind::read && !optional)) continue;
        std::vector<leaf> leaves = leaves_of(values->type);
        if (leaves.empty() && optional) leaves.push_back({{}, values->type.display_name(), "record"});
        for (const leaf& each : leaves) {
            if (headings.size() == most_leaves) break;
            const place where{{values, {}, nullptr}, each.steps};
            headings.push_back({where, each});
        }
    }
    return headings;
}

/// Spreads indices evenly over 32 bits. A plain multiplication would draw stripes in what was spawned as a grid.
std::uint32_t scattered(std::uint32_t index) noexcept {
    index *= 0x9E37'79B1U;
    return (index ^ (index >> 15U)) * 0x85EB'CA6BU;
}

} // namespace

match_table table_of(const takt::world& world, const dynamic_query& query, list_window window) {
    match_table table{query.count(), headings_of(world, query), {}};
    const std::size_t begin = window.begin(table.total);
    const std::size_t end = window.end(table.total);
    std::size_t position = 0;
    for_each_mask(query, [&](std::uint32_t first, std::uint64_t mask) {
        const std::size_t start = std::exchange(position, position + bit_count(mask));
        for (std::size_t at = std::max(start, begin); at < std::min(position, end); ++at)
            table.rows.push_back({world_view(world).entity_at(first + nth_bit(mask, at - start)), {}});
        return position < end;
    });
    for (match_table::row& row : table.rows)
        for (const match_table::heading& heading : table.headings) {
            std::optional<std::string>& text = row.cells.emplace_back();
            if (const void* value = value_root{heading.where.root.values, row.who, nullptr}.in(world))
                static_cast<void>(heading.where.read(value, [&](const_value part) { text = brief_text(part); }));
        }
    return table;
}

result<match_sample> sample_of(const takt::world& world, const dynamic_query& query, place x, place y,
                               std::size_t limit) {
    match_sample sample{query.count(), {}, {}, {}};
    // It aims a little low, so that chance seldom leaves the highest indices without room.
    const std::uint64_t aim = sample.total <= limit ? sample.total : limit - limit / 16;
    const std::uint64_t threshold = (aim << 32U) / std::max<std::size_t>(sample.total, 1);
    number_reader across;
    number_reader up;
    for_each_mask(query, [&](std::uint32_t first, std::uint64_t mask) {
        for_each_bit(mask, [&](unsigned slot) {
            if (scattered(first + slot) >= threshold || sample.entities.size() == limit) return;
            x.root.who = y.root.who = world_view(world).entity_at(first + slot);
            const std::optional<double> a = across.read(x, x.root.in(world));
            const std::optional<double> b = up.read(y, y.root.in(world));
            if (!a || !b) return;
            sample.entities.push_back(x.root.who);
            sample.x.push_back(*a);
            sample.y.push_back(*b);
        });
        return true;
    });
    for (const number_reader* reader : {&across, &up})
        if (result<> found = reader->outcome(); !found) return found.error();
    return sample;
}

} // namespace takt::detail::inspector
