#include "diff_files.hpp"

#include "difference_list.hpp"

#include <takt/base/detail/values/diff.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace takt::detail::saves {
namespace {

/// Calls `visit(a, b)` for each key of two sorted lists, with null for the side that lacks it.
template <class Item, class Key, class Visit>
void merge_by(const std::vector<Item>& left, const std::vector<Item>& right, Key key, Visit visit) {
    for (auto a = left.begin(), b = right.begin(); a != left.end() || b != right.end();) {
        const bool in_left = b == right.end() || (a != left.end() && !(key(*b) < key(*a)));
        const bool in_right = a == left.end() || (b != right.end() && !(key(*a) < key(*b)));
        const Item* first = in_left ? &*a++ : nullptr;
        visit(first, in_right ? &*b++ : nullptr);
    }
}

using maybe_value = std::optional<saved_view>;

std::string names_text(const std::vector<std::string_view>& names) {
    std::string text;
    json_writer json(text, save_dialect);
    json.open_array(json_spacing::one_line);
    for (const std::string_view name : names) json.item().string(name);
    json.close();
    return text;
}

std::string life_text(std::uint32_t generation) {
    if (generation == dead_bit) return "never used";
    return (generation < dead_bit ? "alive in generation " : "dead after generation ") +
           std::to_string(generation & ~dead_bit);
}

class file_diff : difference_list {
public:
    file_diff(const save_file& left, const save_file& right, std::size_t most) noexcept
        : difference_list{most, {}, {}, {}}, left_(left), right_(right),
          right_types_(left.type_bytes == right.type_bytes ? left.types : right.types) {}

    std::vector<difference> run() {
        component = "takt.ids";
        for (std::uint32_t page = 0; page < std::max(left_.ids.size(), right_.ids.size()) && !full(); ++page)
            compare_ids(page);
        merge_by(
            left_.parts, right_.parts, [](const saved_part& part) { return std::pair(part.kind, part.name); },
            [&](const saved_part* a, const saved_part* b) { compare_parts(a, b); });
        return std::move(found);
    }

private:
    void compare_ids(std::uint32_t page) {
        for (std::uint32_t index = page * page_slots; index != (page + 1) * page_slots; ++index) {
            const std::uint32_t a = left_.generation_at(index);
            const std::uint32_t b = right_.generation_at(index);
            if (a == b) continue;
            who = (a == dead_bit || (a > dead_bit && b < dead_bit) ? right_ : left_).entity_at(index);
            add({}, life_text(a), life_text(b));
        }
        if (page >= std::min(left_.ids.size(), right_.ids.size())) return;
        const std::uint32_t a = left_.ids[page].shape;
        const std::uint32_t b = right_.ids[page].shape;
        if (a == 0 || b == 0 || std::exchange(last_shapes_, {a, b}) == std::pair(a, b) ||
            left_.shapes[a - 1] == right_.shapes[b - 1])
            return;
        who = left_.entity_at(page * page_slots + lowest_bit(left_.ids[page].living));
        add("spawned_with", names_text(left_.shapes[a - 1]), names_text(right_.shapes[b - 1]));
    }

    void compare_parts(const saved_part* a, const saved_part* b) {
        const saved_part& either = a != nullptr ? *a : *b;
        component = either.name;
        who = {};
        if (a != nullptr && b != nullptr && either.kind == part_kind::named && is_external_name(either.name))
            return compare_external({&left_.types, a->type, a->value}, {&right_types_, b->type, b->value});
        if (!either.is_column())
            return compare(a != nullptr ? maybe_value({&left_.types, a->type, a->value}) : std::nullopt,
                           b != nullptr ? maybe_value({&right_types_, b->type, b->value}) : std::nullopt);
        const std::vector<saved_page> none;
        merge_by(
            a != nullptr ? a->pages : none, b != nullptr ? b->pages : none,
            [](const saved_page& page) { return page.page; },
            [&](const saved_page* x, const saved_page* y) {
                if (full() || (x != nullptr && y != nullptr && &left_.types == &right_types_ && a->type == b->type &&
                               x->mask == y->mask && x->values == y->values))
                    return;
                const auto left = values_on(left_, left_.types, a, x);
                const auto right = values_on(right_, right_types_, b, y);
                for (unsigned slot = 0; slot != page_slots; ++slot) {
                    const std::uint32_t index = (x != nullptr ? x : y)->page * page_slots + slot;
                    // An entity that lives on one side only has been reported as that.
                    if (left_.generation_at(index) != right_.generation_at(index)) continue;
                    who = left_.entity_at(index);
                    if (either.kind != part_kind::marks)
                        compare(left[slot], right[slot]);
                    else if (left[slot].has_value() != right[slot].has_value())
                        add({}, left[slot] ? "marked" : "absent", right[slot] ? "marked" : "absent");
                }
            });
    }

    // An engine's own hash decides if it has one. After the first byte that differs, the rest would tell nothing.
    void compare_external(const saved_view& a, const saved_view& b) {
        const std::string_view hash = own_hash(a);
        if (!hash.empty() && hash == own_hash(b)) return;
        const std::size_t outer_limit = std::exchange(limit, std::min(limit, found.size() + (hash.empty() ? 1 : 2)));
        compare(a, b);
        limit = outer_limit;
    }

    static std::string_view own_hash(const saved_view& image) {
        std::string_view bytes;
        if (image.layout().kind == type_kind::structure)
            saved_record{image}.for_each([&](std::string_view name, const saved_view& field) {
                if (name == "hash" && field.bytes.size() > 1) bytes = field.bytes; // one byte is an empty optional
                return bytes.empty();
            });
        return bytes;
    }

    static std::array<maybe_value, page_slots> values_on(const save_file& file, const type_table& types,
                                                         const saved_part* part, const saved_page* page) {
        std::array<maybe_value, page_slots> values;
        if (page != nullptr)
            file.for_each_value(*part, *page, [&](std::uint32_t index, std::string_view bytes) {
                values[index % page_slots] = {&types, part->type, bytes};
            });
        return values;
    }

    void compare(const maybe_value& a, const maybe_value& b) {
        value_diff<saved_view, difference_list>(*this).compare(a ? &*a : nullptr, b ? &*b : nullptr);
    }

    const save_file& left_;
    const save_file& right_;
    const type_table& right_types_; ///< The left's table if they are alike, so that equal bytes are equal values.
    std::pair<std::uint32_t, std::uint32_t> last_shapes_;
};

} // namespace

std::vector<difference> diff_files(const save_file& left, const save_file& right, std::size_t limit) {
    return file_diff(left, right, limit).run();
}

} // namespace takt::detail::saves
