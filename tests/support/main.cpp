// The `main` of every unit test program. GoogleTest's own returns 0 when tests skip, and when a filter matches none.
// With --skip_status=N, as CTest passes it, this one returns N if none failed but some skipped.

#include <gtest/gtest.h>

#include <cstdio>
#include <string>
#include <string_view>

int main(int count, char** arguments) {
    testing::InitGoogleTest(&count, arguments);
    if (RUN_ALL_TESTS() != 0) return 1;

    constexpr std::string_view flag = "--skip_status=";
    if (count != 2 || !std::string_view(arguments[1]).starts_with(flag)) return 0;
    const testing::UnitTest& run = *testing::UnitTest::GetInstance();
    if (run.test_to_run_count() == 0) {
        std::fputs("No test matches the filter.\n", stderr);
        return 1;
    }
    return run.skipped_test_count() == 0 ? 0 : std::stoi(arguments[1] + flag.size());
}
