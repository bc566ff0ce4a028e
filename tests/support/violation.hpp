#pragma once

#include <takt/base/precondition.hpp>

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace support {

struct violated : std::logic_error {
    using std::logic_error::logic_error;
};

/// Succeeds if `action` breaks a precondition whose rule contains `words`: `EXPECT_TRUE(violates("stale", [&] {...}))`.
template <class Action>
testing::AssertionResult violates(std::string_view words, Action&& action) {
    struct restore {
        takt::violation_handler previous;
        ~restore() { takt::set_violation_handler(previous); }
    } const scope{takt::set_violation_handler([](const takt::violation& v) { throw violated(std::string(v.rule)); })};
    try {
        action();
    } catch (const violated& broken) {
        if (std::string_view(broken.what()).find(words) != std::string_view::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "another rule was broken: " << broken.what();
    }
    return testing::AssertionFailure() << "no precondition was broken";
}

} // namespace support
