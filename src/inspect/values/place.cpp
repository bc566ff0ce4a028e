#include "place.hpp"

#include "ecs/reflect/value_text.hpp"
#include "ecs/snapshot_view.hpp"
#include "inspect/labels.hpp"
#include "inspect/world/components.hpp"
#include "inspect/world/resources.hpp"

#include <takt/base/detail/number_at.hpp>
#include <takt/base/detail/text.hpp>

#include <cmath>
#include <tuple>

namespace takt::detail::inspector {
namespace {

std::optional<double> number_in(const_scalar scalar) noexcept {
    if (scalar.kind() == type_kind::entity) return std::nullopt;
    if (scalar.kind() == type_kind::floating)
        return scalar.size() == 4 ? double{number_at<float>(scalar.address)} : number_at<double>(scalar.address);
    const std::int64_t whole = integer_at(scalar.kind(), scalar.size(), scalar.address);
    return scalar.kind() == type_kind::signed_integer ? static_cast<double>(whole)
                                                      : static_cast<double>(static_cast<std::uint64_t>(whole));
}

std::optional<double> number_in(const_value value) {
    return walk(value, cases{[](const_scalar scalar) { return number_in(scalar); },
                             [](const_list list) { return std::optional(static_cast<double>(list.size())); },
                             [](const auto&) { return std::optional<double>(); }});
}

result<> outcome_of(std::string problem) { return problem.empty() ? result<>() : refusal(std::move(problem)); }

error absent(const value_root& root) {
    return refusal((root.slot != nullptr ? "the world has no " : "the entity has no ") + in_quotes(root.path()));
}

} // namespace

std::string value_root::path() const {
    if (slot == nullptr) return values->type.display_name();
    // An input or a scratch value may have the type of a resource.
    const slot_group group = group_of(*slot);
    const bool marked = group == slot_group::input || group == slot_group::scratch;
    return (marked ? std::string(name_of(group)) + ' ' : "") + slot_label(*slot);
}

const void* value_root::in(const takt::world& world) const noexcept {
    if (slot != nullptr) return slot->value;
    return world.alive(who) && holds(*values, who.index()) ? values->at(who.index()) : nullptr;
}

const void* value_root::in(const snapshot& state) const noexcept {
    return slot != nullptr ? snapshot_view(state).find(*slot) : snapshot_view(state).find(*values, who);
}

bool value_root::editable() const noexcept {
    return slot != nullptr ? group_of(*slot) <= slot_group::local : is_editable(*values);
}

result<> value_root::change(takt::world& world, value_change how) const {
    if (in(world) == nullptr) return absent(*this);
    if (!editable())
        return refusal(in_quotes(path()) + " is kept by the " + (slot != nullptr ? "app" : "world") +
                       ", and cannot be edited");
    std::string problem;
    const auto write = [&](void* value) { return (problem = how({&type(), value})).empty(); };
    if (slot != nullptr)
        detail::edit_resource(*slot, [&](void* value) { write(value); });
    else
        detail::edit_component(world, who, *values, write);
    return outcome_of(std::move(problem));
}

result<> place::read(const void* root_address, function_ref<void(const_value)> use) const {
    if (root_address == nullptr) return absent(root);
    return outcome_of(with_part(const_value{&root.type(), root_address}, steps, false, [&](const_value part) {
        use(part);
        return std::string();
    }));
}

result<> place::change(takt::world& world, value_change how) const {
    return root.change(world, [&](mutable_value whole) { return with_part(whole, steps, how); });
}

result<> place::check_state() const {
    if (root.slot != nullptr ? root.slot->state : root.values->state) return {};
    return refusal(in_quotes(root.path()) + " is not state, so it has no history");
}

result<place> find_place(const takt::world& world, std::optional<entity> of, std::string_view path) {
    std::optional<place> best;
    // A name may have dots of its own. A reading that leads to a value is best, and then the longest name.
    const auto rank = [&](const place& where) {
        const void* const root = where.root.in(world);
        return std::tuple(!where.read(root, [](const_value) {}), where.steps.size(), root == nullptr);
    };
    const auto offer = [&](const value_root& root) {
        const std::string start = root.path();
        if (!starts_path(path, start)) return;
        place found{root, std::string(path.substr(start.size()))};
        if (!best || rank(found) < rank(*best)) best = std::move(found);
    };
    if (of) {
        for (const auto* values : world_view(world).columns())
            if (values->kind == column_kind::component) offer({values, *of, nullptr});
    } else {
        for (const auto* slot : world_view(world).resources()) offer({nullptr, {}, slot});
    }
    if (!best) return refusal(in_quotes(path) + " starts with the name of no " + (of ? "component" : "resource"));
    return *std::move(best);
}

std::optional<double> number_reader::read(const place& where, const void* root_address) {
    if (root_address == nullptr) return std::nullopt;
    std::optional<double> number;
    const result<> reached = where.read(root_address, [&](const_value part) { number = number_in(part); });
    found_ = found_ || number;
    if (!found_ && first_fault_)
        first_fault_ = reached ? refusal(in_quotes(where.root.path() + where.steps) + " is not a number") : reached;
    return number && std::isfinite(*number) ? number : std::nullopt;
}

result<> number_reader::outcome() const { return found_ ? result<>() : first_fault_; }

} // namespace takt::detail::inspector
