#pragma once

#include <takt/base/result.hpp>

#include <set>
#include <string>
#include <string_view>
#include <vector>

// Gathers all the ways in which a save does not fit a program into one message, so that one attempt shows every rule
// to add. The load's checks of names and resources fill it.
namespace takt::detail::saves {

inline std::string in_ticks(std::string_view name) { return "'" + std::string(name) + "'"; }

/// The words around the subjects of one kind of fault. They are literals.
struct fault_kind {
    std::string_view before_one;
    std::string_view before_many;
    std::string_view after;

    friend bool operator==(const fault_kind&, const fault_kind&) = default;
};

class fault_list {
public:
    /// A subject is listed once for its kind.
    void add(const fault_kind& kind, std::string subject);
    /// Success if nothing was added. A message that would fill pages ends with a count of the rest.
    [[nodiscard]] result<> outcome() const;

private:
    std::vector<std::pair<fault_kind, std::set<std::string>>> kinds_;
};

} // namespace takt::detail::saves
