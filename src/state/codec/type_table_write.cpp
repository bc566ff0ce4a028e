#include "type_table.hpp"

#include <charconv>

namespace takt::detail::saves {

// These are the format's codes.
static_assert(static_cast<int>(type_kind::boolean) == 1 && static_cast<int>(type_kind::floating) == 4 &&
              static_cast<int>(type_kind::string) == 6 && static_cast<int>(type_kind::structure) == 10);

std::string unit_text(const type_info& type) {
    if (type.unit == nullptr) return {};
    const unit_info unit = type.unit();
    const auto number = [](double value) {
        char digits[32];
        return std::string(digits, std::to_chars(digits, digits + sizeof digits, value).ptr);
    };
    std::string text = number(unit.numerator) + "/" + number(unit.denominator);
    const std::int8_t* power = unit.powers;
    for (const char* symbol : {" m", " kg", " s", " A", " K", " mol", " cd", " rad", " sr"}) {
        if (*power != 0) text += symbol;
        if (*power != 0 && *power != 1) text += "^" + std::to_string(*power);
        ++power;
    }
    return text;
}

std::uint32_t type_table_writer::add(const type_info& type) {
    if (const auto known = by_type_.find(&type); known != by_type_.end()) return known->second;
    std::string entry(1, static_cast<char>(type.kind));
    if (type.kind == type_kind::structure) {
        // Numbered before its fields, which may lead back to it.
        const auto index = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
        by_type_.emplace(&type, index);
        put_text(entry, type.stable_name());
        put_count(entry, type.fields.size());
        for (const field_info& field : type.fields) {
            put_text(entry, field.name);
            put(entry, add(field.type()));
        }
        entries_[index] = std::move(entry);
        return index;
    }
    if (is_leaf(type.kind)) {
        put(entry, static_cast<std::uint8_t>(type.size));
        put_text(entry, unit_text(type));
        put_count(entry, type.enumerators.size());
        for (const enumerator_info& each : type.enumerators) {
            put_text(entry, each.name);
            put(entry, each.value);
        }
    } else if (has_elements(type.kind)) {
        put(entry, add(type.sequence->element()));
        if (type.kind == type_kind::array) put_count(entry, array_length(type));
    }
    const auto [at, fresh] = by_entry_.emplace(entry, static_cast<std::uint32_t>(entries_.size()));
    if (fresh) entries_.push_back(std::move(entry));
    by_type_.emplace(&type, at->second);
    return at->second;
}

void type_table_writer::write(std::string& out) const {
    put_count(out, entries_.size());
    for (const std::string& entry : entries_) out += entry;
}

} // namespace takt::detail::saves
