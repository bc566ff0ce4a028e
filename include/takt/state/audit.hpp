#pragma once

#include <takt/app/app_ref.hpp>

#include <string>
#include <vector>

namespace takt {

/// A member or base that a description leaves out: snapshots copy it, but hashes and saves do not see it.
struct audit_finding {
    std::string type; ///< The described type, by its stable name.
    std::string part; ///< Such as "a member of type 'std::mt19937' after 'seed'".

    /// A sentence with both, and the ways out.
    [[nodiscard]] std::string message() const;
};

/// What the descriptions of a world's state and inputs leave out, at any depth, unless TAKT_OMIT marks it. It covers
/// the types that the world or its systems have used so far. The findings are sorted by type.
[[nodiscard]] std::vector<audit_finding> audit(const world& of);
[[nodiscard]] std::vector<audit_finding> audit(const app_ref& of);

} // namespace takt
