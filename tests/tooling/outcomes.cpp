// A test of each outcome, for CMakeLists.txt to check what a test program tells CTest.

#include <gtest/gtest.h>

namespace outcomes_test {

TEST(outcome, passes) { SUCCEED(); }
TEST(outcome, skips) { GTEST_SKIP(); }
TEST(outcome, fails) { FAIL(); }

} // namespace outcomes_test
