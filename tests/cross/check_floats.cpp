#include <takt/app/app.hpp>
#include <takt/app/check_floats.hpp>

#include <gtest/gtest.h>

#include <cfenv>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace unsafe_math {
void add_systems(takt::app_ref app, bool in_ticks);
} // namespace unsafe_math

namespace contracted {
void add_systems(takt::app_ref app, bool in_ticks);
bool can_fuse();
} // namespace contracted

namespace check_floats_test {

std::string report(const takt::app_ref& app) {
    const takt::result<> checked = takt::check_floats(app);
    return checked ? "" : checked.error().message();
}

struct check_floats : testing::Test {
    check_floats() {
        std::fegetenv(&before);
        app.on_tick("plain", [] {});
    }
    ~check_floats() override { std::fesetenv(&before); }

    std::fenv_t before{};
    takt::app<> app{takt::options{.threads = 1}};
};

TEST_F(check_floats, finds_nothing_with_the_flags_of_the_target) { EXPECT_EQ(report(app), ""); }

TEST_F(check_floats, names_a_system_built_with_fast_math) {
    unsafe_math::add_systems(app, true);
    EXPECT_EQ(report(app), "results may differ between machines because of fast math in 'flagged' (build without "
                           "-ffast-math, -Ofast, /fp:fast and their parts)");
}

TEST_F(check_floats, lets_frame_systems_use_fast_math) {
    unsafe_math::add_systems(app, false);
    EXPECT_EQ(report(app), "");
}

TEST_F(check_floats, names_a_system_built_with_contraction) {
    if (!contracted::can_fuse()) GTEST_SKIP() << "this processor has no fused multiply-add";
    contracted::add_systems(app, true);
    EXPECT_NE(report(app).find("because of contraction into fused multiply-adds in 'flagged'"), std::string::npos);
}

TEST_F(check_floats, notices_each_directed_rounding) {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        std::fesetround(mode);
        EXPECT_NE(report(app).find("because of directed rounding on this thread"), std::string::npos) << mode;
    }
}

#ifdef __SSE__
TEST_F(check_floats, notices_flush_to_zero_and_denormals_are_zero_each_alone) {
    const unsigned usual = _mm_getcsr();
    for (const unsigned flag : {0x8000U, 0x0040U}) {
        _mm_setcsr(usual | flag);
        EXPECT_NE(report(app).find("because of flushed denormals on this thread"), std::string::npos) << flag;
    }
}
#endif

} // namespace check_floats_test
