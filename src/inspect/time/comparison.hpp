#pragma once

// Everything in which two snapshots of one world differ, for the lists of changes in both inspectors.
// It reads only the pages that they do not share, so it costs what changed.

#include "ecs/world_view.hpp"

#include <optional>
#include <string>
#include <vector>

namespace takt::detail::inspector {

/// One part of a value that differs. A side that lacks it has no text.
struct field_change {
    std::string path;
    std::optional<std::string> before, after;
};

/// Such as "x: 1 -> 2", or "added".
[[nodiscard]] std::string change_text(const field_change& change);

/// Where `takt::diff` lists the first few fields, this counts all by component, puts a row into words only when asked,
/// and passes over what is not described.
class comparison {
public:
    enum class group_kind : std::uint8_t { spawned, destroyed, component };

    /// Entities in index order, as masks.
    struct group {
        std::string title;
        group_kind kind;
        const column* values;
        std::vector<page_slots_ref> pages = {};
        std::vector<std::size_t> ends = {}; ///< For each of those: how many entities there are up to its end.

        [[nodiscard]] std::size_t size() const noexcept { return ends.empty() ? 0 : ends.back(); }
        void add(page_slots_ref found);
    };
    struct slot_change {
        std::string name;
        std::vector<field_change> fields;
    };

    /// Both snapshots were taken by `world`, which must outlive this.
    comparison(const takt::world& world, snapshot from, snapshot to);

    [[nodiscard]] entity entity_at(const group& in, std::size_t position) const noexcept;
    [[nodiscard]] std::optional<std::size_t> position_of(const group& in, entity e) const noexcept;
    /// The first few fields that differ. For a spawned or destroyed entity, its components.
    [[nodiscard]] std::vector<field_change> fields_of(const group& in, entity e) const;
    /// Null without a `takt::name` on either side.
    [[nodiscard]] const name* name_of(entity e) const noexcept;

    std::vector<group> groups; ///< None is empty. Components come last, by name.
    std::vector<slot_change> resources;

private:
    void compare_entities();
    void compare_column(const column& values);
    void compare_slot(const resource_slot& slot);
    [[nodiscard]] const snapshot& side_of(const group& in) const noexcept;

    const takt::world& world_;
    snapshot from_;
    snapshot to_;
};

} // namespace takt::detail::inspector
