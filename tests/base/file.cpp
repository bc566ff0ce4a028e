#include "support/scratch_folder.hpp"

#include <takt/base/detail/file.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <fstream>
#include <thread>

#ifdef __linux__
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#endif

namespace file_tests {

using support::scratch_folder;
using takt::detail::read_file;
using takt::detail::replace_file;

TEST(file, gives_back_every_byte_under_a_non_ascii_name) {
    const scratch_folder folder;
    const std::string bytes{"a\r\n\0\x1A\xFF", 6};
    EXPECT_EQ(*read_file(folder.write("größe 地図.bin", bytes), 6), bytes);
    EXPECT_EQ(*read_file(folder.write("empty", ""), 0), "");
    EXPECT_TRUE(takt::detail::is_file(folder.path("größe 地図.bin")));
    EXPECT_FALSE(takt::detail::is_file(folder.path()));
}

TEST(file, that_cannot_be_read_is_named_with_the_cause) {
    const scratch_folder folder;
    EXPECT_EQ(read_file(folder.path("no"), 9).error().message(),
              folder.path("no") + ": cannot be opened: No such file or directory");
    EXPECT_EQ(read_file(folder.path(), 9).error().cause, "is a directory, not a file");
    EXPECT_EQ(read_file(folder.write("ten", "0123456789"), 9).error().cause, "is larger than the limit of 9 bytes");
    EXPECT_EQ(read_file("", 9).error().cause, "the file name is empty");
    EXPECT_FALSE(read_file(folder.path("ten") + '\0' + "x", 99));
}

TEST(file, is_made_or_replaced_and_no_temporary_remains) {
    const scratch_folder folder;
    const std::string path = folder.path("Spielstand ä");
    ASSERT_TRUE(replace_file(path, "the first, longer content"));
    ASSERT_TRUE(replace_file(path, "second"));
    EXPECT_EQ(*read_file(path, 99), "second");
    EXPECT_EQ(folder.entries(), 1);
    EXPECT_EQ(replace_file(folder.path(), "x").error().cause, "cannot be written: it is a directory");
    EXPECT_EQ(replace_file(folder.path("no/file"), "x").error().cause, "cannot be written: No such file or directory");
}

// No system gives a process this number.
const std::string abandoned = ".takt-2147483644-0.tmp";

TEST(file, that_a_killed_writer_left_is_removed_and_no_other) {
    const scratch_folder folder;
    const auto others = {".takt-notes.tmp",         ".takt-2147483644-0.tmp.old", ".takt-2147483644-.tmp",
                         ".takt-02147483644-0.tmp", "takt-2147483644-0.tmp",      ".takt-2147483644-5000.tmp",
                         ".takt-0-0.tmp",           ".takt-2147483644",           "notes.tmp"};
    for (const char* name : others) std::ofstream(folder.path(name)) << "mine";
    std::filesystem::create_directory(folder.path(".takt-2147483644-1.tmp"));
    std::ofstream(folder.path(abandoned)) << "half";
    ASSERT_TRUE(replace_file(folder.path("save"), "new"));
    EXPECT_FALSE(takt::detail::is_file(folder.path(abandoned)));
    for (const char* name : others) EXPECT_TRUE(takt::detail::is_file(folder.path(name))) << name;
    EXPECT_EQ(folder.entries(), 11);
}

TEST(file, that_another_thread_is_writing_is_left_alone) {
    const scratch_folder folder;
    std::atomic<int> failures = 0;
    std::vector<std::thread> writers;
    for (const char* name : {"a", "b", "c"})
        writers.emplace_back([&, name] {
            for (int round = 0; round != 15; ++round)
                if (!replace_file(folder.path(name), name)) ++failures;
        });
    for (std::thread& each : writers) each.join();
    EXPECT_EQ(failures, 0);
    EXPECT_EQ(*read_file(folder.path("b"), 9), "b");
    EXPECT_EQ(folder.entries(), 3);
}

#ifdef __linux__
TEST(file, that_is_locked_or_of_a_live_process_or_a_link_is_left_alone) {
    const scratch_folder folder;
    const int held = ::open(folder.write(abandoned, "half").c_str(), O_WRONLY);
    ASSERT_EQ(::flock(held, LOCK_EX), 0);
    std::ofstream(folder.path(".takt-1-0.tmp")) << "half";
    std::filesystem::create_symlink("save", folder.path(".takt-2147483644-1.tmp"));
    ASSERT_TRUE(replace_file(folder.path("save"), "new"));
    EXPECT_EQ(folder.entries(), 4);
    ::close(held);
    ASSERT_TRUE(replace_file(folder.path("save"), "newer"));
    EXPECT_EQ(folder.entries(), 3);
}

TEST(file, never_waits_on_an_endless_device_or_an_idle_named_pipe) {
    const scratch_folder folder;
    EXPECT_EQ(read_file("/dev/zero", 99).error().cause, "is a device, not a file");
    ASSERT_EQ(::mkfifo(folder.path("pipe").c_str(), 0600), 0);
    EXPECT_EQ(read_file(folder.path("pipe"), 99).error().cause, "is a pipe that gave no data");
    EXPECT_FALSE(replace_file(folder.path("pipe"), "x"));
}

TEST(file, reads_a_pipe_up_to_the_limit) {
    const std::string bytes(10000, 'x');
    for (const std::size_t limit : {bytes.size(), bytes.size() - 1}) {
        int ends[2];
        ASSERT_EQ(::pipe(ends), 0);
        ASSERT_EQ(::write(ends[1], bytes.data(), bytes.size()), 10000);
        ::close(ends[1]);
        const auto got = read_file("/dev/fd/" + std::to_string(ends[0]), limit);
        ::close(ends[0]);
        EXPECT_EQ(got ? *got : got.error().cause, limit == 10000 ? bytes : "is larger than the limit of 9999 bytes");
    }
}

TEST(file, keeps_its_link_and_permissions_when_replaced) {
    const scratch_folder folder;
    const std::string path = folder.write("real", "old");
    ASSERT_EQ(::chmod(path.c_str(), 0640), 0);
    std::filesystem::create_symlink("real", folder.path("link"));
    ASSERT_TRUE(replace_file(folder.path("link"), "new"));
    EXPECT_EQ(*read_file(path, 9), "new");
    EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link")));
    EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms{0640});
}

TEST(file, keeps_its_old_content_when_a_write_fails_half_way) {
    const scratch_folder folder;
    const std::string path = folder.write("save", "old");
    rlimit before{};
    ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &before), 0);
    const rlimit tight{100, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &tight);
    const takt::result<> done = replace_file(path, std::string(200, 'x'));
    ::setrlimit(RLIMIT_FSIZE, &before);
    static_cast<void>(std::signal(SIGXFSZ, handler));
    EXPECT_EQ(done.error().cause, "cannot be written: File too large");
    EXPECT_EQ(*read_file(path, 999), "old");
    EXPECT_EQ(folder.entries(), 1);
}
#endif

} // namespace file_tests
