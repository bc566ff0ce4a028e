#pragma once

#include "state/codec/saved_view.hpp"

#include <takt/state/detail/schema_rules.hpp>

#include <optional>
#include <set>

namespace takt::detail::saves {

/// For a saved type whose numbers all have today's widths: the copies that load a value.
struct copy_plan {
    struct copy {
        std::size_t from;
        std::size_t to;
        std::size_t size;
    };
    struct checked_leaf {
        std::size_t from;
        type_kind kind;
    };

    std::vector<copy> copies;
    std::vector<checked_leaf> checks;
    bool dense = false; ///< The saved bytes are the whole value.
};

/// How one saved type becomes one of today's. Types may hold themselves, so each is worked out at its first use.
struct conversion {
    struct field_step {
        std::size_t to;  ///< Its number among today's fields or alternatives.
        conversion* how; ///< Null for one that is gone, or has nothing to read.
    };

    conversion(std::uint32_t saved, const type_info& today) noexcept : from(saved), to(today) {}

    std::uint32_t from;
    const type_info& to;
    const schema_rules::value_migration* migration = nullptr;
    bool prepared = false;
    bool same_unit = true;
    std::set<std::int64_t> renumbered; ///< The saved enumerators whose numbers mean something else today.
    /// Two structs that share neither their name nor a field, or a pair or tuple with a part that has no counterpart.
    bool unrelated = false;
    std::vector<field_step> fields; ///< One for each saved field or alternative. A value that is now a variant has one.
    conversion* element = nullptr;  ///< Or the conversion to the stored form of a converted type.
    bool planned = false;
    std::optional<copy_plan> plan;
};

/// What is charged for an element of a list, with the node that it may have.
[[nodiscard]] inline std::uint64_t element_memory(const conversion& list) noexcept {
    const type_info& element = list.element->to;
    const bool has_nodes = list.to.collection != nullptr && element.kind != type_kind::boolean && !is_paged(list.to);
    return element.size + (has_nodes ? 4 * sizeof(void*) : 0);
}

/// What a list that is not empty may take beyond that: a paged vector has whole pages, and a tree over them.
[[nodiscard]] inline std::uint64_t memory_past_elements(const conversion& list) noexcept {
    return is_paged(list.to) ? (std::uint64_t{list.element->to.size} + 1) * paged_store::page_size : 0;
}

/// Turns saved values into today's. Its bytes have been accepted by `type_table::take`. It stops at the first fault.
class value_loader {
public:
    value_loader(const type_table& types, const schema_rules& rules, std::uint32_t saved_version) noexcept
        : types_(types), rules_(rules), version_(saved_version), memory_left_(rules.memory_limit),
          migrations_around_(!rules.world_migrations.empty() && saved_version < rules.world_migrations.back().version) {
    }

    conversion& conversion_for(std::uint32_t from, const type_info& to);

    /// Overwrites those parts of a default value that the save has.
    bool read(conversion& how, std::string_view bytes, void* value, unsigned depth = 0) {
        byte_reader in(bytes);
        return read(how, in, value, depth);
    }
    /// The same from the front of `in`, which is then past the value, unless this has failed.
    bool read(conversion& how, byte_reader& in, void* value, unsigned depth = 0);
    /// Null unless values load by copying. `sample` is any value of today's type.
    const copy_plan* plan_for(conversion& how, void* sample) {
        if (!how.planned) make_plan(how, sample);
        return how.plan ? &*how.plan : nullptr;
    }
    /// Whether each `bool` and entity of `count` saved values is one. It needs a plan.
    [[nodiscard]] bool are_valid(const conversion& how, const char* from, std::size_t count) const noexcept;
    /// Loads `count` values that lie in a row on both sides. False, with no effect, if one is invalid: `read` says why.
    bool copy_values(const conversion& how, const char* from, void* to, std::size_t count) const noexcept;

    /// Fails the load if a type without a default constructor has a part that neither the save nor a migration sets.
    bool check_all_set(conversion& how);

    /// No more than this is charged for reading `bytes` saved bytes by the conversions that were asked for so far.
    [[nodiscard]] double most_memory_for(std::uint64_t bytes);
    /// Counts memory that the load is about to use. False past the limit. `most_memory_for` must bound every charge.
    bool charge(std::uint64_t count, std::uint64_t size);
    /// Fails the load. Always false.
    bool refuse(std::string cause);

    [[nodiscard]] bool failed() const noexcept { return !cause_.empty(); }
    [[nodiscard]] const std::string& cause() const noexcept { return cause_; }
    /// Where the fault lies in the value that was being read, such as ".path[3].cost".
    [[nodiscard]] const std::string& path() const noexcept { return path_; }
    [[nodiscard]] const type_table& types() const noexcept { return types_; }

private:
    void prepare(conversion& how);
    void match_fields(conversion& how, const_record today);
    [[nodiscard]] bool is_unrelated(const conversion& how) const;
    void find_renumbered(conversion& how) const;
    bool check_enumerator(const conversion& how, std::string_view bytes);
    void match_alternatives(conversion& how, const_choice today);
    void make_plan(conversion& how, void* sample);
    bool copy_value(const conversion& how, const char* from, void* to) const noexcept;
    bool add_copies(conversion& how, std::size_t from, const std::byte* base, void* value, copy_plan& plan);

    bool migrate(conversion& how, std::string_view bytes, void* value, unsigned depth);
    bool convert(conversion& how, byte_reader& in, void* value, unsigned depth);
    bool convert_leaf(const conversion& how, std::string_view bytes, mutable_scalar to);
    bool convert_text(const conversion& how, byte_reader& in, mutable_text to);
    bool convert_fields(conversion& how, byte_reader& in, mutable_record to, unsigned depth);
    bool convert_elements(conversion& how, byte_reader& in, std::size_t count, mutable_list to, unsigned depth);
    bool convert_choice(conversion& how, byte_reader& in, mutable_choice to, unsigned depth);
    bool convert_stored(conversion& how, byte_reader& in, void* value, unsigned depth);
    bool mismatch(const conversion& how);
    /// A fault that a migration of the enclosing value may deal with. Always false.
    bool misfit(std::string cause);
    bool forgive() noexcept;

    const type_table& types_;
    const schema_rules& rules_;
    std::uint32_t version_;
    std::uint64_t memory_left_;
    bool migrations_around_; ///< One is yet to see the value that is being read.
    std::map<std::pair<std::uint32_t, const type_info*>, conversion> conversions_;
    std::string cause_;
    std::string path_;
    bool fatal_ = false;
};

} // namespace takt::detail::saves
