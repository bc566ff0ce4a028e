#pragma once

// Run-time types for the entries of a save's type table, and for the components and resources that it names.
// `open_save` loads a file's values into them.

#include "state/save/save_file.hpp"

#include "ecs/runtime/holder_types.hpp"

namespace takt::detail::saves {

/// Each entry has one type, so a world that uses them writes the same table again.
class table_types {
public:
    explicit table_types(const save_file& file) noexcept : file_(file) {}

    /// Returns why the table cannot be used.
    [[nodiscard]] std::string make(std::size_t largest_size);

    // These give null for a name that no type can have.
    /// A tag stands for a component that the file only names, in a shape or in change marks.
    [[nodiscard]] const type_info* component(std::string_view name);
    [[nodiscard]] const type_info* resource(const saved_part& part) { return named(part.type, part.name); }
    [[nodiscard]] const type_info& entry(std::uint32_t number) const noexcept { return *entries_[number]; }

    /// Completes the types that were asked for since `make`.
    [[nodiscard]] std::string finish(std::size_t largest_size) { return set_->finish(largest_size); }

private:
    made_type* add_entry(const saved_type& saved);
    made_type& add_named(type_kind kind, made_storage storage, std::string_view name);
    const type_info* named(std::uint32_t number, std::string_view name);
    const type_info* new_component(std::string_view name);
    const type_info* relation(std::string_view name);
    [[nodiscard]] const saved_part* find_component(std::string_view name) const noexcept;

    const save_file& file_;
    std::shared_ptr<type_set> set_ = std::make_shared<type_set>();
    std::vector<const type_info*> entries_;
    std::vector<made_type*> made_; ///< Null where the entry is a C++ type.
    std::map<std::pair<std::uint32_t, std::string_view>, const type_info*> renamed_;
    std::map<std::string_view, const type_info*> components_;
    std::map<std::string_view, const type_info*> relations_;
};

} // namespace takt::detail::saves
