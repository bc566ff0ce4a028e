#pragma once

#include "term_kinds.hpp"

#include <takt/ecs/dynamic_query.hpp>

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

// What stands behind a `dynamic_query`: its terms, checked, in the form that typed queries give the plain code.
// `make_query` builds one for a bare world, and a run-time system one for each query that it declares.
namespace takt::detail {

struct query_data {
    /// `from` has passed `first_fault`.
    query_data(store& of, std::span<const query_term> from);
    query_data(const query_data&) = delete;
    query_data& operator=(const query_data&) = delete;
    ~query_data() = default;

    /// Takes up the types that `redefine_types` has put in the place of its own. Any thread may call it.
    void follow_types();
    [[nodiscard]] selection selected() const noexcept { return {world, plain, marks.data()}; }

    store* world;
    std::vector<query_term> terms;
    std::vector<term> plain; ///< One for each of `terms`.
    std::vector<const type_info*> choices;
    std::vector<page_table*> marks;
    bool writes = false;
    bool one_at_a_time = false; ///< It hands out a boxed type, whose values have no stride.
    bool declared = false;
    const journal_set* system = nullptr; ///< Of the system that declared it, until that is removed.

private:
    void translate_terms();

    std::vector<std::atomic<const type_info*>> translated_; ///< The types for which the members above are complete.
    std::mutex following_;
};

struct term_fault {
    std::size_t position;
    std::string cause;
};

/// The first term that no query can have; or none outside a system, if `in_system` is false.
[[nodiscard]] std::optional<term_fault> first_fault(std::span<const query_term> terms, bool in_system);

/// Terms, and the column of the text at which each starts.
struct parsed_query {
    std::vector<query_term> terms;
    std::vector<std::size_t> columns;
};

/// Checks the syntax and the names alone.
result<parsed_query> read_terms(const world& in, std::string_view text);

} // namespace takt::detail
