#pragma once

// One call of a method: its parameters, checked as they are read, and the errors that end it.
// The methods throw those, and the request turns them into answers.

#include "service.hpp"

#include "inspect/values/value_tree.hpp"

#include <nlohmann/json.hpp>

#include <stdexcept>

namespace takt::detail::explore {

using json = nlohmann::json;

enum class fault : std::int16_t {
    not_json = -32700,
    not_a_request = -32600,
    no_such_method = -32601,
    wrong_parameter = -32602,
    internal = -32603,
    refused = 1,
    read_only = 2,
    not_alive = 3,
    bad_query = 4,
};

struct rpc_error : std::runtime_error {
    rpc_error(fault kind, const std::string& message, std::size_t at = 0)
        : runtime_error(message), code(kind), column(at) {}

    fault code;
    std::size_t column; ///< Of a query's mistake, from 1.
};

template <class T>
T accepted(result<T> outcome) {
    if (!outcome) throw rpc_error(fault::refused, outcome.error().message());
    if constexpr (!std::is_void_v<T>) return *std::move(outcome);
}

template <class T>
json or_null(const std::optional<T>& value) {
    return value ? json(*value) : json();
}

/// `{"entity": ..., "name": ...}`, which a row goes on from.
[[nodiscard]] json entity_row(entity e, const name* called);
[[nodiscard]] json entity_json(entity e);
[[nodiscard]] json node_json(const takt::world& world, const inspector::value_node& node);

/// A parameter that is null counts as left out.
class call {
public:
    static constexpr std::size_t longest_name = 4096;
    static constexpr std::size_t most_rows = 1000;

    call(service& of, const json& parameters) noexcept : app(of), parameters_(parameters) {}

    [[nodiscard]] bool has(const char* name) const;
    [[nodiscard]] std::string_view text(const char* name, std::size_t longest = longest_name) const;
    [[nodiscard]] std::vector<std::string_view> texts(const char* name) const;
    [[nodiscard]] std::uint64_t whole(const char* name, std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) const;
    [[nodiscard]] std::size_t count(const char* name, std::size_t usual, std::size_t least, std::size_t most) const;
    [[nodiscard]] bool flag(const char* name) const;
    /// It may be stale.
    [[nodiscard]] entity handle(const char* name) const;
    [[nodiscard]] std::vector<entity> handles(const char* name) const;
    [[nodiscard]] entity living(const char* name) const;

    /// From `world`.
    [[nodiscard]] takt::world& world() const;
    /// From `offset` and `limit`.
    [[nodiscard]] inspector::list_window window() const;
    /// From `entity`, which must be alive, and `path`.
    [[nodiscard]] inspector::place place() const;
    /// The same for an entity that may have lived only at other ticks.
    [[nodiscard]] inspector::place past_place() const;

    service& app;

private:
    [[nodiscard]] const json& needed(const char* name, bool (json::*is_right)() const, const char* what) const;

    const json& parameters_;
};

} // namespace takt::detail::explore
