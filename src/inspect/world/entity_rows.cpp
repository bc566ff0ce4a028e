#include "entity_rows.hpp"

#include "inspect/slot_masks.hpp"

#include <algorithm>
#include <charconv>

namespace takt::detail::inspector {
namespace {

/// How many names are searched, or open children listed, in an average frame.
constexpr std::size_t visits_per_frame = 32'768;

char lower(char letter) noexcept {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool has_part(std::string_view whole, std::string_view lower_part) noexcept {
    return std::search(whole.begin(), whole.end(), lower_part.begin(), lower_part.end(),
                       [](char a, char b) { return lower(a) == b; }) != whole.end();
}

/// `word` is an index, or an id such as `12v1`.
bool fits_generation(entity e, std::string_view word) {
    const std::size_t mark = word.find('v');
    return mark >= word.size() - 1 || word.substr(mark + 1) == std::to_string(e.generation());
}

} // namespace

void entity_rows::search(std::string_view words) {
    words_.clear();
    next_names_ = 0;
    names_seen_ = false;
    frames_to_next_listing_ = 0;
    while (!words.empty()) {
        std::string text(words.substr(0, words.find(' ')));
        words.remove_prefix(std::min(text.size() + 1, words.size()));
        std::ranges::transform(text, text.begin(), lower);
        const bool wanted = !text.starts_with('-');
        if (!wanted) text.erase(0, 1);
        if (text.empty()) continue;
        std::uint32_t index = 0;
        const char* const end = text.data() + text.size();
        const auto [stop, failure] = std::from_chars(text.data() + (text.starts_with('#') ? 1 : 0), end, index);
        const bool is_id = stop != end && *stop == 'v' && !text.starts_with('#');
        const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
        const bool is_index =
            failure == std::errc{} && (stop == end || (is_id && std::all_of(stop + 1, end, is_digit)));
        words_.push_back({std::move(text), wanted, is_index ? std::optional(index) : std::nullopt, {}});
    }
}

void entity_rows::update(const takt::world& world) {
    const world_view all(world);
    const page_table& parents = *table_of<linked<child_of>>(world.storage());
    tops_.resize(all.page_end());
    for (std::uint32_t page = 0; page != all.page_end(); ++page)
        tops_[page] = all.living().mask(page) & (flat() ? all_bits : ~parents.cell_of(page).mask);
    if (flat()) scan_names(world);
    for (const word& term : words_) keep_matches(all, term);

    starts_.resize(tops_.size());
    size_ = 0;
    for (std::size_t page = 0; page != tops_.size(); ++page)
        starts_[page] = std::exchange(size_, size_ + bit_count(tops_[page]));

    if (flat())
        branches_.clear();
    else if (frames_to_next_listing_ == 0)
        list_branches(world);
    else
        --frames_to_next_listing_;
    std::erase_if(branches_, [&](const branch& each) { return !world.alive(each.root) || !is_top(each.root); });
    for (const branch& each : branches_) size_ += each.rows.size();
}

void entity_rows::scan_all_names(const takt::world& world) {
    tops_.resize(world_view(world).page_end());
    while (searching()) scan_names(world);
}

// It goes round and round, since names change.
void entity_rows::scan_names(const takt::world& world) {
    const page_table& names = *table_of<name>(world.storage());
    for (word& term : words_) term.named.resize(tops_.size());
    for (std::size_t visits = 0; visits < visits_per_frame && next_names_ < tops_.size(); ++next_names_) {
        const cell& page = names.cell_of(next_names_);
        visits += bit_count(page.mask) * words_.size();
        for (word& term : words_) {
            std::uint64_t found = 0;
            for_each_bit(page.mask, [&](unsigned slot) {
                if (has_part(value_at<const name>(page.data, page.mask, slot)->text, term.text)) found |= bit_at(slot);
            });
            term.named[next_names_] = found;
        }
    }
    if (next_names_ < tops_.size()) return;
    next_names_ = 0;
    names_seen_ = true;
}

void entity_rows::keep_matches(world_view world, const word& term) {
    std::vector<const column*> components;
    for (const auto* values : world.columns())
        if (!term.index && values->kind == column_kind::component && has_part(values->type.display_name(), term.text))
            components.push_back(values);
    for (std::uint32_t page = 0; page != tops_.size(); ++page) {
        std::uint64_t found = term.named[page];
        if (term.index && *term.index / page_slots == page && (tops_[page] & bit_at(*term.index)) != 0 &&
            fits_generation(world.entity_at(*term.index), term.text))
            found |= bit_at(*term.index);
        for (const column* values : components) found |= values->mask(page);
        tops_[page] &= term.wanted ? found : ~found;
    }
}

void entity_rows::list_branches(const takt::world& world) {
    std::size_t listed = 0;
    std::size_t visits = 0;
    std::vector<source_range::iterator> path;
    for (const entity root : open_) {
        if (!world.alive(root) || !is_top(root)) continue;
        if (listed == branches_.size()) branches_.emplace_back();
        branches_[listed].root = root;
        std::vector<row>& rows = branches_[listed++].rows;
        rows.clear(); // Fresh memory for a million rows would cost more than listing them.
        for (path.push_back(world.sources<child_of>(root).begin()); !path.empty();) {
            const entity child = *path.back();
            if (!child) {
                path.pop_back();
                continue;
            }
            ++path.back();
            rows.push_back({child, static_cast<std::uint32_t>(path.size())});
            if (is_open(child)) path.push_back(world.sources<child_of>(child).begin());
        }
        visits += rows.size();
    }
    branches_.resize(listed);
    frames_to_next_listing_ = visits / visits_per_frame;
}

void entity_rows::set_open(entity e, bool open) {
    if (open)
        open_.insert(e);
    else
        open_.erase(e);
    frames_to_next_listing_ = 0;
}

bool entity_rows::is_top(entity e) const noexcept {
    return e.index() / page_slots < tops_.size() && (tops_[e.index() / page_slots] & bit_at(e.index())) != 0;
}

std::size_t entity_rows::tops_before(entity e) const noexcept {
    const std::size_t page = e.index() / page_slots;
    return starts_[page] + bit_count(tops_[page] & (bit_at(e.index()) - 1));
}

entity_rows::row entity_rows::at(const takt::world& world, std::size_t position) const {
    for (const branch& each : branches_) {
        const std::size_t first = tops_before(each.root) + 1;
        if (position < first) break;
        if (position - first < each.rows.size()) return each.rows[position - first];
        position -= each.rows.size();
    }
    const auto page = static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, position) - starts_.begin() - 1);
    return {world.storage().entity_at(page * page_slots + nth_bit(tops_[page], position - starts_[page]))};
}

std::optional<std::size_t> entity_rows::find(entity e) const {
    std::size_t nested = 0;
    for (const branch& each : branches_) {
        if (is_top(e) && e <= each.root) break;
        if (const auto found = std::ranges::find(each.rows, e, &row::who); found != each.rows.end())
            return nested + tops_before(each.root) + 1 + static_cast<std::size_t>(found - each.rows.begin());
        nested += each.rows.size();
    }
    return is_top(e) ? std::optional(nested + tops_before(e)) : std::nullopt;
}

} // namespace takt::detail::inspector
