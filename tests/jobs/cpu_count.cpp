#include <jobs/cpu_count.hpp>
#include <support/scratch_folder.hpp>
#include <takt/jobs/thread_pool.hpp>

#include <gtest/gtest.h>

#include <thread>

#ifdef __linux__
#include <sched.h>
#endif

namespace cpu_count_test {

using takt::detail::cgroup_cpu_quota;

constexpr const char* unified_mount = "30 25 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw\n";

TEST(cpu_count, the_tightest_quota_on_the_way_up_counts_and_is_rounded_up) {
    const support::scratch_folder root;
    root.write("proc/self/mountinfo", unified_mount);
    root.write("proc/self/cgroup", "0::/pods/game/server\n");
    root.write("sys/fs/cgroup/pods/game/server/cpu.max", "max 100000\n");
    EXPECT_EQ(cgroup_cpu_quota(root.path()), std::nullopt);
    root.write("sys/fs/cgroup/pods/game/cpu.max", "800000 100000\n");
    root.write("sys/fs/cgroup/pods/cpu.max", "250000 100000\n");
    EXPECT_EQ(cgroup_cpu_quota(root.path()), 3U);
    root.write("sys/fs/cgroup/cpu.max", "1000 100000\n");
    EXPECT_EQ(cgroup_cpu_quota(root.path()), 1U);
}

TEST(cpu_count, version_1_is_read_where_a_container_mounts_only_its_own_group) {
    const support::scratch_folder root;
    root.write("proc/self/mountinfo",
               "40 30 0:30 /docker/a /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
               "41 30 0:31 /docker/a /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
    root.write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/a/inner\n0::/\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/inner/cpu.cfs_quota_us", "-1\n");
    root.write("sys/fs/cgroup/cpu,cpuacct/inner/cpu.cfs_period_us", "50000\n");
    EXPECT_EQ(cgroup_cpu_quota(root.path()), std::nullopt);
    root.write("sys/fs/cgroup/cpu,cpuacct/inner/cpu.cfs_quota_us", "200000\n");
    EXPECT_EQ(cgroup_cpu_quota(root.path()), 4U);
}

TEST(cpu_count, missing_or_senseless_files_set_no_limit) {
    const support::scratch_folder root;
    EXPECT_EQ(cgroup_cpu_quota(root.path()), std::nullopt);
    root.write("proc/self/mountinfo", std::string("\n-\n1 2\n") + unified_mount);
    for (const char* text : {"", "100000", "100000 0", "0 100000", "x y", "99999999999999999999999 1"}) {
        root.write("sys/fs/cgroup/cpu.max", text);
        EXPECT_EQ(cgroup_cpu_quota(root.path()), std::nullopt) << text;
    }
}

#ifdef __linux__
TEST(cpu_count, the_default_respects_affinity) {
    std::thread([] {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
        ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
        EXPECT_EQ(takt::thread_pool().thread_count(), 1U);
    }).join();
}
#endif

} // namespace cpu_count_test
