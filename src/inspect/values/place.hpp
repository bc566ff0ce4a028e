#pragma once

// Where a value is, so that it can be found in the world and in each of its snapshots.
// Paths are those of <takt/ecs/reflect.hpp>. Here they also start at locals, inputs and components that are absent now.

#include "ecs/world_view.hpp"

#include <takt/base/detail/values/walk.hpp>
#include <takt/base/result.hpp>

namespace takt::detail::inspector {

/// Returns why it could not, and has then changed nothing.
using value_change = function_ref<std::string(mutable_value)>;

/// An entity's component, or the value of a slot.
struct value_root {
    const column* values = nullptr;
    entity who;
    const resource_slot* slot = nullptr;

    [[nodiscard]] const type_info& type() const noexcept { return slot != nullptr ? slot->type : values->type; }
    /// The start of its paths.
    [[nodiscard]] std::string path() const;
    /// Null where it is absent.
    [[nodiscard]] const void* in(const takt::world& world) const noexcept;
    [[nodiscard]] const void* in(const snapshot& state) const noexcept;

    /// Links, inputs and the app's own state are not.
    [[nodiscard]] bool editable() const noexcept;
    /// Snapshots, hashes and change detection learn of it.
    result<> change(takt::world& world, value_change how) const;
};

struct place {
    value_root root;
    std::string steps; ///< Such as `.path[3].cost`.

    /// Lends `use` the part, given the root's address in a world or a snapshot.
    result<> read(const void* root_address, function_ref<void(const_value)> use) const;
    result<> change(takt::world& world, value_change how) const;
    /// An error for a value that snapshots leave out.
    result<> check_state() const;
};

/// The root is a component for `of`, or without that a slot. The steps are checked when they are followed.
result<place> find_place(const takt::world& world, std::optional<entity> of, std::string_view path);

/// Reads one path as a number in many values, some of which may lack it. A bool is 0 or 1, and a list its length.
class number_reader {
public:
    /// Nothing where there is none, or it is not finite.
    std::optional<double> read(const place& where, const void* root_address);
    /// An error if some values were there, and the path led to a number in none.
    result<> outcome() const;

private:
    result<> first_fault_;
    bool found_ = false;
};

} // namespace takt::detail::inspector
