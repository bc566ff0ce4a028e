#include "convert.hpp"

#include "ecs/storage/values.hpp"
#include "made_type.hpp"

#include <takt/base/detail/number_at.hpp>
#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/values/walk.hpp>
#include <takt/ecs/reflect.hpp>

#include <cmath>
#include <limits>
#include <set>

namespace takt::detail {
namespace {

bool is_number(const type_info& type) noexcept {
    return form_of(type.kind) == value_form::scalar && type.kind != type_kind::entity;
}

bool is_plain_list(const type_info& type) noexcept {
    return form_of(type.kind) == value_form::list && !const_list{type, nullptr}.is_keyed();
}

/// The field of `from` that one of `to` takes its value from. A `was` that the earlier definition had too is spent.
std::optional<std::size_t> source_of(const type_info& from, const type_info& to, std::size_t index) {
    const const_record old{from, nullptr};
    const auto was_in = [](const type_info& type, std::size_t field) {
        return made_of(type) != nullptr ? std::string_view(made_of(type)->parts[field].was) : std::string_view();
    };
    const std::optional<std::size_t> namesake = old.find(to.fields[index].name);
    const std::string_view was = was_in(to, index);
    if (was.empty() || (namesake && was_in(from, *namesake) == was)) return namesake;
    const std::optional<std::size_t> renamed = old.find(was);
    return renamed ? renamed : namesake;
}

using seen_pairs = std::set<std::pair<const type_info*, const type_info*>>;

std::string obstacle_in(const type_info& from, const type_info& to, const std::string& path, seen_pairs& seen) {
    if (&from == &to || !seen.emplace(&from, &to).second || (is_number(from) && is_number(to))) return {};
    if (from.kind == to.kind && (to.kind == type_kind::entity || to.kind == type_kind::string)) return {};
    if (is_plain_list(from) && is_plain_list(to))
        return obstacle_in(const_list{from, nullptr}.element_type(), const_list{to, nullptr}.element_type(),
                           path + "[]", seen);
    if (from.kind != type_kind::structure || to.kind != type_kind::structure)
        return '\'' + path + "' cannot change from " + from.display_name() + " to " + to.display_name() +
               ": give the field a new name to start it afresh";
    for (std::size_t i = 0; i != to.fields.size(); ++i)
        if (const std::optional<std::size_t> source = source_of(from, to, i))
            if (std::string inside =
                    obstacle_in(from.fields[*source].type(), to.fields[i].type(), path + '.' + to.fields[i].name, seen);
                !inside.empty())
                return inside;
    return {};
}

template <class Number>
bool store_number(void* to, Number value) noexcept {
    std::memcpy(to, &value, sizeof value);
    return true;
}

/// `negative` tells the large unsigned numbers from those below zero.
bool store_integer(const mutable_scalar& to, std::int64_t bits, bool negative) noexcept {
    const auto magnitude = static_cast<std::uint64_t>(bits);
    if (to.kind() == type_kind::floating && to.size() == 4)
        return store_number(to.address, negative ? static_cast<float>(bits) : static_cast<float>(magnitude));
    if (to.kind() == type_kind::floating)
        return store_number(to.address, negative ? static_cast<double>(bits) : static_cast<double>(magnitude));
    if (negative != (to.kind() == type_kind::signed_integer && bits < 0) ||
        integer_at(to.kind(), to.size(), &bits) != bits || (to.kind() == type_kind::boolean && magnitude > 1))
        return false;
    std::memcpy(to.address, &bits, to.size());
    return true;
}

bool store_real(const mutable_scalar& to, double real) noexcept {
    if (to.kind() == type_kind::floating && to.size() == 8) return store_number(to.address, real);
    if (to.kind() == type_kind::floating)
        return (!std::isfinite(real) || std::abs(real) <= double{std::numeric_limits<float>::max()}) &&
               store_number(to.address, static_cast<float>(real));
    if (real != std::trunc(real) || real < -0x1p63 || real >= 0x1p64) return false;
    return store_integer(
        to, real < 0 ? static_cast<std::int64_t>(real) : static_cast<std::int64_t>(static_cast<std::uint64_t>(real)),
        real < 0);
}

bool convert_scalar(const mutable_scalar& to, const const_scalar& from) {
    if (const auto name = from.enumerator(); name && !to.type.enumerators.empty()) {
        const auto found = std::ranges::find(to.type.enumerators, *name, &enumerator_info::name);
        if (found != to.type.enumerators.end()) std::memcpy(to.address, &found->value, to.size());
        return found != to.type.enumerators.end();
    }
    if (to.kind() == from.kind() && to.size() == from.size()) {
        std::memcpy(to.address, from.address, to.size());
        return true;
    }
    if (from.kind() == type_kind::floating)
        return store_real(to,
                          from.size() == 4 ? double{number_at<float>(from.address)} : number_at<double>(from.address));
    const std::int64_t bits = integer_at(from.kind(), from.size(), from.address);
    return store_integer(to, bits, from.kind() == type_kind::signed_integer && bits < 0);
}

std::string does_not_fit(const std::string& what, const type_info& type) {
    return ": " + what + " does not fit in " + type.display_name();
}

std::string convert(mutable_value to, const_value from);

// A shorter array drops its last elements, as a struct drops a field.
std::string convert_list(const mutable_list& to, const const_list& from) {
    const std::size_t room = to.is_array() ? to.array_length() : to.is_optional() ? 1 : from.size();
    std::string unfit = from.size() > room && !from.is_array()
                            ? does_not_fit("a list of " + std::to_string(from.size()), to.type)
                            : std::string();
    element_cursor rest = from.elements();
    std::size_t index = 0;
    to.assign_in_bulk(
        std::min(room, from.size()), [](const mutable_block&) { return false; },
        [&](mutable_value element) {
            if (const std::string inside = convert(element, rest.next()); unfit.empty() && !inside.empty())
                unfit = '[' + std::to_string(index) + ']' + inside;
            ++index;
            return true;
        });
    return unfit;
}

std::string convert_fields(const mutable_record& to, const const_record& from) {
    std::string unfit;
    for (std::size_t i = 0; i != to.size(); ++i)
        if (const std::optional<std::size_t> source = source_of(from.type, to.type, i))
            if (const std::string inside = convert(to[i], from[*source]); unfit.empty() && !inside.empty())
                unfit = '.' + (to.name(i) + inside);
    return unfit;
}

std::string convert(mutable_value to, const_value from) {
    if (to.type == from.type && (to.type->life.trivial || to.type->life.copy != nullptr)) {
        if (!to.type->life.empty) assign_value(*to.type, to.address, from.address);
        return {};
    }
    return walk(to, cases{[&](mutable_scalar scalar) {
                              return convert_scalar(scalar, {*from.type, from.address})
                                         ? std::string()
                                         : does_not_fit(to_text({from.type, from.address}), scalar.type);
                          },
                          [&](mutable_text text) {
                              text.assign(const_text{*from.type, from.address}.letters());
                              return std::string();
                          },
                          [&](mutable_list list) { return convert_list(list, {*from.type, from.address}); },
                          [&](mutable_record record) { return convert_fields(record, {*from.type, from.address}); },
                          [](const auto& /*no such change is let through*/) { return std::string(); }});
}

} // namespace

std::string conversion_obstacle(const type_info& from, const type_info& to) {
    seen_pairs seen;
    return obstacle_in(from, to, to.display_name(), seen);
}

std::string construct_converted(mutable_value to, const_value from) {
    to.type->life.construct(to.address);
    scope_guard undo{[&] { destroy_value(*to.type, to.address); }};
    std::string unfit = convert(to, from);
    undo.dismiss();
    return unfit;
}

} // namespace takt::detail
