#include "type_table.hpp"

#include <charconv>

namespace takt::detail::saves {

namespace {

std::uint8_t code_of(type_kind kind) noexcept {
    for (const kind_code& each : kind_codes)
        if (each.kind == kind) return each.code;
    return 0;
}

void put_scalar_entry(std::string& entry, const type_info& type) {
    put(entry, static_cast<std::uint8_t>(type.size));
    put_text(entry, unit_text(type));
    put_count(entry, type.enumerators.size());
    for (const enumerator_info& each : type.enumerators) {
        put_text(entry, each.name);
        put(entry, each.value);
    }
}

} // namespace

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
    std::string entry;
    put(entry, code_of(type.kind));
    const auto share_entry = [&] {
        const auto [at, fresh] = by_entry_.emplace(entry, static_cast<std::uint32_t>(entries_.size()));
        if (fresh) entries_.push_back(std::move(entry));
        by_type_.emplace(&type, at->second);
        return at->second;
    };
    const auto scalar_entry = [&](const_scalar scalar) {
        put_scalar_entry(entry, scalar.type);
        return share_entry();
    };
    const auto list_entry = [&](const_list list) {
        put(entry, add(list.element_type()));
        if (list.is_array()) put_count(entry, list.array_length());
        return share_entry();
    };
    const auto record_entry = [&](const_record record) {
        // Numbered before its fields, which may lead back to it.
        const auto index = static_cast<std::uint32_t>(entries_.size());
        entries_.emplace_back();
        by_type_.emplace(&type, index);
        put_text(entry, type.stable_name());
        put_count(entry, record.size());
        for (std::size_t i = 0; i != record.size(); ++i) {
            put_text(entry, record.name(i));
            put(entry, add(record.field_type(i)));
        }
        entries_[index] = std::move(entry);
        return index;
    };
    return walk_type(type, cases{scalar_entry, list_entry, record_entry, [&](const_text) { return share_entry(); },
                                 [&](const_opaque) { return share_entry(); }});
}

void type_table_writer::write(std::string& out) const {
    put_count(out, entries_.size());
    for (const std::string& entry : entries_) out += entry;
}

} // namespace takt::detail::saves
