#pragma once

// The types that a world knows by name, and what became of those that were redefined.
// A world has one only once it meets a run-time type or a declaration, and then tells it of every type that it meets.

#include "ecs/runtime/holder_types.hpp"
#include "ecs/runtime/retype.hpp"

#include <takt/base/detail/values/value.hpp>

#include <map>
#include <set>

namespace takt::detail {

using types_by_name = std::map<std::string, const type_info*, std::less<>>;

class type_catalog {
public:
    /// Learns what the world has met so far.
    explicit type_catalog(registry& world);

    /// Learns a type and those inside it, and keeps them alive. A clash is a broken precondition. `stored` is for the
    /// type of a component or resource, which must also have the layout of a definition of its name.
    void meet(const type_info& type, bool stored);
    /// Empty, or why `meet` would refuse.
    [[nodiscard]] std::string clash_of(const type_info& type, bool stored) const;

    [[nodiscard]] const types_by_name& names() const noexcept { return names_; }
    /// Those that have a definition, were declared, or have been a component or resource.
    [[nodiscard]] std::vector<const type_info*> announced() const;
    /// Whether the world has met a C++ type of this name, which no redefinition could change.
    [[nodiscard]] bool is_compiled(std::string_view name) const { return compiled_.contains(name); }

    /// What a type has become through redefinitions: itself, if none has changed it.
    [[nodiscard]] const type_info& current(const type_info& type) const;
    /// The same for a type that this world has met.
    [[nodiscard]] const type_info& last_successor(const type_info& type) const noexcept;
    /// Constructs a value of the `current` type, by each step that the world's own values took.
    void construct_current(void* at, const_value from) const;

    /// New and changed definitions. All that can fail is done before `commit`.
    class update {
    public:
        update(type_catalog& catalog, const types_by_name& defined, const type_successors& changes);
        void commit() noexcept;

    private:
        type_catalog& catalog_;
        types_by_name names_;
        type_successors successors_;
    };

    /// For `holder_type`.
    std::map<std::pair<holder, const type_info*>, const type_info*> holders;

private:
    /// Null if the type is current, or none of this world's.
    [[nodiscard]] const type_info* successor_of(const type_info& type) const;

    [[nodiscard]] std::size_t steps_from(const type_info& type) const;

    void keep(const type_info& type);

    registry& world_;
    types_by_name names_;
    std::set<std::string, std::less<>> compiled_;
    std::set<std::string, std::less<>> stored_;
    std::set<std::pair<const type_info*, bool>> met_;
    type_successors successors_;
};

} // namespace takt::detail
