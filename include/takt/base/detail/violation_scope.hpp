#pragma once

#include <takt/base/precondition.hpp>

// Lets a binding to another language turn broken preconditions into errors of its own, on one thread.
// The program's handler, and what other threads do, stay as they are.
namespace takt::detail {

/// While it lives, a rule that this thread breaks goes to `handler`, which should throw. Scopes nest.
class violation_scope {
public:
    explicit violation_scope(violation_handler handler) noexcept;
    violation_scope(const violation_scope&) = delete;
    violation_scope& operator=(const violation_scope&) = delete;
    ~violation_scope();

private:
    violation_handler outer_;
};

} // namespace takt::detail
