#include "diff_files.hpp"

#include "state/save/value_text.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace takt::detail::saves {
namespace {

constexpr std::size_t longest_text = 200;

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

/// A value on one side. Without types it is a change mark.
struct found_value {
    const type_table* types;
    std::uint32_t type;
    std::string_view bytes;

    [[nodiscard]] const saved_type& layout() const noexcept { return (*types)[type]; }
};
using maybe_value = std::optional<found_value>;

std::string text_of(const maybe_value& value) {
    if (!value) return "absent";
    if (value->types == nullptr) return "marked";
    std::string text;
    append_json(*value->types, value->type, value->bytes, text, longest_text);
    if (text.size() <= longest_text) return text;
    std::size_t end = longest_text;
    while ((static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
    return text.substr(0, end) + "...";
}

std::string life_text(std::uint32_t generation) {
    if (generation == dead_bit) return "never used";
    return (generation < dead_bit ? "alive in generation " : "dead after generation ") +
           std::to_string(generation & ~dead_bit);
}

class file_diff {
public:
    file_diff(const save_file& left, const save_file& right, std::size_t limit) noexcept
        : left_(left), right_(right), limit_(limit), same_types_(left.type_bytes == right.type_bytes) {}

    std::vector<difference> run() {
        component_ = "takt.ids";
        for (std::uint32_t page = 0; page < std::max(left_.ids.size(), right_.ids.size()) && !full(); ++page)
            compare_ids(page);
        merge_by(
            left_.parts, right_.parts, [](const saved_part& part) { return std::pair(part.kind, part.name); },
            [&](const saved_part* a, const saved_part* b) { compare_parts(a, b); });
        return std::move(found_);
    }

private:
    [[nodiscard]] bool full() const noexcept { return found_.size() >= limit_; }

    void report(std::string left, std::string right) {
        if (full()) return;
        found_.push_back({who_, std::string(component_), path_.substr(path_.starts_with('.') ? 1 : 0), std::move(left),
                          std::move(right)});
    }

    void compare_ids(std::uint32_t page) {
        for (std::uint32_t index = page * page_slots; index != (page + 1) * page_slots; ++index) {
            const std::uint32_t a = left_.generation_at(index);
            const std::uint32_t b = right_.generation_at(index);
            if (a == b) continue;
            who_ = (a == dead_bit || (a > dead_bit && b < dead_bit) ? right_ : left_).entity_at(index);
            report(life_text(a), life_text(b));
        }
        if (page >= std::min(left_.ids.size(), right_.ids.size())) return;
        const std::uint32_t a = left_.ids[page].shape;
        const std::uint32_t b = right_.ids[page].shape;
        if (a == 0 || b == 0 || std::exchange(last_shapes_, {a, b}) == std::pair(a, b) ||
            left_.shapes[a - 1] == right_.shapes[b - 1])
            return;
        std::string texts[2];
        append_json_strings(left_.shapes[a - 1], texts[0]);
        append_json_strings(right_.shapes[b - 1], texts[1]);
        who_ = left_.entity_at(page * page_slots + lowest_bit(left_.ids[page].living));
        path_ = "spawned_with";
        report(texts[0], texts[1]);
        path_.clear();
    }

    void compare_parts(const saved_part* a, const saved_part* b) {
        const saved_part& either = a != nullptr ? *a : *b;
        component_ = either.name;
        who_ = {};
        if (!either.is_column())
            return compare(a != nullptr ? maybe_value({&left_.types, a->type, a->value}) : std::nullopt,
                           b != nullptr ? maybe_value({&right_.types, b->type, b->value}) : std::nullopt);
        const std::vector<saved_page> none;
        merge_by(
            a != nullptr ? a->pages : none, b != nullptr ? b->pages : none,
            [](const saved_page& page) { return page.page; },
            [&](const saved_page* x, const saved_page* y) {
                if (full() || (x != nullptr && y != nullptr && same_types_ && a->type == b->type &&
                               x->mask == y->mask && x->values == y->values))
                    return;
                const auto left = values_on(left_, a, x);
                const auto right = values_on(right_, b, y);
                for (unsigned slot = 0; slot != page_slots; ++slot) {
                    const std::uint32_t index = (x != nullptr ? x : y)->page * page_slots + slot;
                    // An entity that lives on one side only has been reported as that.
                    if (left_.generation_at(index) != right_.generation_at(index)) continue;
                    who_ = left_.entity_at(index);
                    compare(left[slot], right[slot]);
                }
            });
    }

    static std::array<maybe_value, page_slots> values_on(const save_file& file, const saved_part* part,
                                                         const saved_page* page) {
        std::array<maybe_value, page_slots> values;
        if (page != nullptr)
            file.for_each_value(*part, *page, [&](std::uint32_t index, std::string_view bytes) {
                values[index % page_slots] = {part->kind == part_kind::marks ? nullptr : &file.types, part->type,
                                              bytes};
            });
        return values;
    }

    void compare_inside(std::string_view step, const maybe_value& a, const maybe_value& b) {
        const std::size_t length = path_.size();
        path_ += step;
        compare(a, b);
        path_.resize(length);
    }

    static std::map<std::string_view, found_value> fields_of(const found_value& value) {
        std::map<std::string_view, found_value> fields;
        byte_cursor in(value.bytes);
        for (const saved_field& field : value.layout().fields)
            fields.emplace(field.name, found_value{value.types, field.type, value.types->take(field.type, in)});
        return fields;
    }

    void compare_fields(const found_value& a, const found_value& b) {
        const auto left = fields_of(a);
        const auto right = fields_of(b);
        for (const saved_field& field : a.layout().fields)
            compare_inside("." + std::string(field.name), left.at(field.name),
                           right.contains(field.name) ? maybe_value(right.at(field.name)) : std::nullopt);
        for (const saved_field& field : b.layout().fields)
            if (!left.contains(field.name))
                compare_inside("." + std::string(field.name), std::nullopt, right.at(field.name));
    }

    void compare_elements(const found_value& a, const found_value& b) {
        byte_cursor left(a.bytes);
        byte_cursor right(b.bytes);
        const std::uint32_t left_count = a.types->take_count(a.layout(), left);
        const std::uint32_t right_count = b.types->take_count(b.layout(), right);
        const bool optional = a.layout().kind == type_kind::optional;
        if (optional && left_count != right_count) return report(text_of(a), text_of(b));
        const auto next = [](const found_value& run, byte_cursor& in) {
            return maybe_value({run.types, run.layout().element, run.types->take(run.layout().element, in)});
        };
        for (std::uint32_t i = 0; i != std::max(left_count, right_count) && !full(); ++i)
            compare_inside(optional ? "" : "[" + std::to_string(i) + "]", i < left_count ? next(a, left) : std::nullopt,
                           i < right_count ? next(b, right) : std::nullopt);
    }

    void compare(const maybe_value& a, const maybe_value& b) {
        if (full() || (!a && !b)) return;
        if (!a || !b) return report(text_of(a), text_of(b));
        if (a->types == nullptr || (same_types_ && a->type == b->type && a->bytes == b->bytes)) return;
        const type_kind kind = a->layout().kind;
        const bool same_kind = kind == b->layout().kind;
        if (kind == type_kind::structure && same_kind) return compare_fields(*a, *b);
        if (has_elements(kind) && has_elements(b->layout().kind)) return compare_elements(*a, *b);
        // Numbers of two widths are equal if they read the same.
        if (same_kind && a->layout().size == b->layout().size ? a->bytes != b->bytes : text_of(a) != text_of(b))
            report(text_of(a), text_of(b));
    }

    const save_file& left_;
    const save_file& right_;
    std::size_t limit_;
    bool same_types_;
    std::pair<std::uint32_t, std::uint32_t> last_shapes_;
    entity who_;
    std::string_view component_;
    std::string path_;
    std::vector<difference> found_;
};

} // namespace

std::vector<difference> diff_files(const save_file& left, const save_file& right, std::size_t limit) {
    return file_diff(left, right, limit).run();
}

} // namespace takt::detail::saves
