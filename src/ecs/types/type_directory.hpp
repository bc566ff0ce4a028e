#pragma once

#include "alias_table.hpp"
#include "ecs/storage/column.hpp"
#include "ecs/storage/resource_slot.hpp"
#include "key_index.hpp"

#include <map>
#include <span>

// The columns and resource slots of a world, and how each is found from a C++ type, a stable name or a system's key.
// Each is made at its first use, and stays as long as the world.
namespace takt::detail {

class type_catalog;

class type_directory {
public:
    explicit type_directory(registry& world);
    type_directory(const type_directory&) = delete;
    type_directory& operator=(const type_directory&) = delete;
    ~type_directory();

    /// These make what they do not find. Two types with one name are refused.
    column& column_for(const type_info& type);
    column& marks_for(const system_key& key, bool state);
    resource_slot& slot_for(const type_info& type, slot_kind kind);
    /// A slot of the kind `named`: a system's if `key` has a part, and otherwise one of the app's own.
    resource_slot& slot_named(std::string_view name, const system_key& key, const type_info& type, bool state);
    /// Lets a new system keep a value of another type under a name that a removed one had. The old slot is no longer
    /// state, so older snapshots do not bring it back.
    void release_name(std::string_view name, const type_info& new_type);
    /// A column that is found by no name or type.
    column& add_column(const type_info& type, column_kind kind, bool state, const system_key& key = {});

    /// For a new column: the stable name, unless another has it. See `has_loose_name`.
    [[nodiscard]] std::string name_for_component(const type_info& type) const;

    [[nodiscard]] column* find_column(const type_info& type) const noexcept;
    [[nodiscard]] column* find_marks(const system_key& key) const;
    [[nodiscard]] resource_slot* find_slot(const type_info& type, slot_kind kind) const noexcept;

    /// The type of the component or resource with this name, or null.
    [[nodiscard]] const type_info* type_in_use(std::string_view name) const noexcept;
    /// Empty, or why `column_for` or `slot_for` would refuse a type.
    [[nodiscard]] std::string clash_of(const type_info& type) const;

    /// Whether a run-time type has the name of a C++ struct or enum, and differs. It is quick where none has.
    [[nodiscard]] bool is_shadowed(const type_info& type) const noexcept;

    /// It is made by the first call, or when the first run-time type is met.
    type_catalog& catalog();
    [[nodiscard]] const type_catalog* find_catalog() const noexcept { return catalog_.get(); }
    /// After a column's `page_table` or a slot has got another type: the old one no longer leads to it.
    void forget_keys(const void* place) noexcept;

    /// By number.
    [[nodiscard]] std::span<column* const> columns() const noexcept { return columns_; }
    [[nodiscard]] std::span<resource_slot* const> resources() const noexcept { return resources_; }
    /// The component columns that are not state.
    [[nodiscard]] std::span<column* const> transient() const noexcept { return transient_; }

    key_index keys;

private:
    void drop_last_column() noexcept;
    /// Tells the catalog, if one is needed. `stored` is for the type of a component or resource.
    void meet(const type_info& type, bool stored);
    template <class Found>
    Found* remember(const type_info& type, const void* key, std::uint32_t bucket, Found* found) const noexcept;
    void note_module(const type_info& type) noexcept;
    /// Whether a type that is not in the index could be here all the same, from another shared library.
    [[nodiscard]] bool may_have_alias(const type_info& type) const noexcept;
    resource_slot& add_slot(const type_info& type, slot_kind kind, std::string_view name, const system_key& key,
                            bool state);

    registry& world_;
    std::pmr::vector<column*> columns_;
    std::pmr::vector<resource_slot*> resources_;
    std::pmr::vector<column*> transient_;
    const void* first_module_ = nullptr;
    bool several_modules_ = false;
    mutable alias_table aliases_;
    owned<type_catalog> catalog_;
    std::pmr::map<std::string_view, column*> components_by_name_;
    std::pmr::map<std::string_view, column*> marks_by_name_;
    std::pmr::map<std::pair<slot_kind, std::string_view>, resource_slot*> slots_by_name_;
};

/// Gives a new column of one of the library's own components its hooks. It changes nothing if it throws.
void attach_role(registry& world, column& made);

} // namespace takt::detail
