#include "type_table.hpp"

#include "base/values/type_match.hpp"

#include <charconv>

namespace takt::detail::saves {

namespace {

/// A deque, say, is saved as a vector is, and a bitset as an array.
type_kind saved_kind(const const_list& list) noexcept {
    if (list.type.kind != type_kind::list) return list.type.kind;
    return list.is_array() ? type_kind::array : type_kind::vector;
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
    for (const std::string_view symbol : unit_symbols) {
        if (*power != 0) (text += ' ') += symbol;
        if (*power != 0 && *power != 1) text += "^" + std::to_string(*power);
        ++power;
    }
    return text;
}

void type_table_writer::put_kind(std::string& entry, type_kind kind) {
    const auto* known = std::find_if(std::begin(kind_codes), std::end(kind_codes),
                                     [&](const kind_code& each) { return each.kind == kind; });
    put(entry, known != std::end(kind_codes) ? known->code : std::uint8_t{0});
    if (known != std::end(kind_codes)) version_ = std::max(version_, known->version);
}

std::uint32_t type_table_writer::reserve_entry(const type_info& type) {
    entries_.emplace_back();
    return by_type_[&type] = static_cast<std::uint32_t>(entries_.size() - 1);
}

// A type has an info in each shared library that uses it, and perhaps one made at run time. They are one entry, so the
// bytes do not depend on how the program was put together.
const type_info* type_table_writer::twin_of(const type_info& type) {
    has_many_origins_ = has_many_origins_ || type.id.made != nullptr ||
                        (!named_.empty() && type.id.module != named_.front()->id.module);
    if (!has_many_origins_) return nullptr;
    const auto twin = std::find_if(named_.begin(), named_.end(), [&](const type_info* other) {
        return (type.id.made != nullptr || type.id.module != other->id.module) &&
               are_twins(*other, type, likeness::fields);
    });
    return twin != named_.end() ? *twin : nullptr;
}

std::uint32_t type_table_writer::add(const type_info& type) {
    if (type.kind == type_kind::converted) return add(type.conversion->stored());
    if (const auto known = by_type_.find(&type); known != by_type_.end()) return known->second;
    std::string entry;
    const auto share_entry = [&] {
        const auto [at, fresh] = by_entry_.emplace(entry, static_cast<std::uint32_t>(entries_.size()));
        if (fresh) entries_.push_back(std::move(entry));
        by_type_.emplace(&type, at->second);
        return at->second;
    };
    const auto list_entry = [&](const_list list) {
        // A list that leads back to itself with no structure between needs a number now.
        if (std::find(open_lists_.begin(), open_lists_.end(), &type) != open_lists_.end()) return reserve_entry(type);
        put_kind(entry, saved_kind(list));
        open_lists_.push_back(&type);
        put(entry, add(list.element_type()));
        open_lists_.pop_back();
        if (list.is_array()) put_count(entry, list.array_length());
        const auto reserved = by_type_.find(&type);
        if (reserved == by_type_.end() || !entries_[reserved->second].empty()) return share_entry();
        entries_[reserved->second] = std::move(entry);
        return reserved->second;
    };
    // Numbered before its parts, which may lead back to it.
    const auto named_parts_entry = [&](const auto& view, auto type_at) {
        if (const type_info* twin = twin_of(type)) return by_type_[&type] = by_type_[twin];
        const std::uint32_t index = reserve_entry(type);
        named_.push_back(&type);
        const std::vector<const type_info*> outer = std::exchange(open_lists_, {});
        put_kind(entry, type.kind);
        put_text(entry, type.stable_name());
        put_count(entry, view.size());
        for (std::size_t i = 0; i != view.size(); ++i) {
            put_text(entry, view.name(i));
            put(entry, add((view.*type_at)(i)));
        }
        open_lists_ = outer;
        entries_[index] = std::move(entry);
        return index;
    };
    const auto plain_entry = [&](const auto& /*view*/) {
        put_kind(entry, type.kind);
        if (is_leaf(type.kind)) put_scalar_entry(entry, type);
        return share_entry();
    };
    return walk_type(
        type, cases{list_entry, plain_entry,
                    [&](const_record record) { return named_parts_entry(record, &const_record::field_type); },
                    [&](const_choice choice) { return named_parts_entry(choice, &const_choice::alternative_type); }});
}

void type_table_writer::write(std::string& out) const {
    put_count(out, entries_.size());
    for (const std::string& entry : entries_) out += entry;
}

} // namespace takt::detail::saves
