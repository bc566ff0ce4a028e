#include "program.hpp"

#include <takt/base/detail/file.hpp>

#include <support/scratch_folder.hpp>

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace command_test {

using program::has;

TEST(rail_command, the_sample_has_other_stops_in_each_direction) {
    const std::string up = program::run({}).out;
    const std::string down = program::run({"--reverse"}).out;
    EXPECT_TRUE(has(up, "12.900  Quarry Halt"));
    EXPECT_FALSE(has(up, "Fern Bridge"));
    EXPECT_TRUE(has(down, " 7.600  Fern Bridge"));
    EXPECT_FALSE(has(down, "Quarry Halt"));
}

TEST(rail_command, trains_that_run_together_keep_their_own_times) {
    const support::scratch_folder folder;
    std::string weak = program::ideal_train;
    weak.replace(weak.find("mass: 100"), 9, "mass: 150");
    const std::string a = folder.write("a.yaml", program::ideal_train);
    const std::string b = folder.write("b.yaml", weak);
    const auto both = program::report({"--train", a, "--train", b});
    EXPECT_EQ(both.root()["trains"].at(0)["running_time_s"].number(), program::running_time({"--train", a}));
    EXPECT_EQ(both.root()["trains"].at(1)["running_time_s"].number(), program::running_time({"--train", b}));
    EXPECT_GT(both.root()["trains"].at(1)["running_time_s"].number(), both.root()["running_time_s"].number());
}

TEST(rail_command, an_exported_line_gives_the_same_report) {
    const support::scratch_folder folder;
    const std::string train = folder.write("train.yaml", program::ideal_train);
    const std::string down = program::run({"--train", train, "--reverse", "--export", folder.path("down.xml")}).out;
    const std::string up = program::run({"--train", train, "--export", folder.path("up.json")}).out;
    EXPECT_TRUE(has(up, "High Tarn"));
    EXPECT_EQ(program::run({"--train", train, "--line", folder.path("up.json")}).out, up);
    EXPECT_EQ(program::run({"--train", train, "--line", folder.path("down.xml")}).out, down);
    EXPECT_EQ(program::run({"--train", train, "--line", folder.path("down.xml"), "--reverse"}).out, up);
}

TEST(rail_command, the_plot_has_each_train_and_escapes_names) {
    const support::scratch_folder folder;
    const std::string line = folder.write("a.yaml", program::path_of("[[0, 72, 0], [900, 72, 0]]", "  name: A<&B"));
    const std::string train = folder.write("train.yaml", program::ideal_train);
    ASSERT_EQ(program::run({"--line", line, "--train", train, "--svg=" + folder.path("a.svg")}).status, 0);
    const std::string svg = *takt::detail::read_file(folder.path("a.svg"), 1U << 20U);
    EXPECT_TRUE(has(svg, ">A&lt;&amp;B<"));
    EXPECT_TRUE(has(svg, ">Ideal: 1:25.0<"));
}

TEST(rail_command, bad_arguments_give_status_2_and_bad_files_1) {
    const support::scratch_folder folder;
    const std::string line = folder.write("line.json", "{");
    EXPECT_EQ(program::run({"--lines"}).status, 2);
    EXPECT_EQ(program::run({"--line", "--json"}).status, 2);
    EXPECT_EQ(program::run({"--line", line, "--export", folder.path("./line.json")}).status, 2);
    EXPECT_EQ(program::run({"--line", folder.path("none")}).status, 1);
    EXPECT_EQ(program::run({"--svg", folder.path("none/plot.svg")}).status, 1);
    const rail::command_result broken = program::run({"--line", line});
    EXPECT_EQ(broken.status, 1);
    EXPECT_TRUE(has(broken.messages, "line.json: line 1: not valid JSON"));
    EXPECT_EQ(broken.out, "");
}

TEST(rail_command, flags_are_taken_only_as_they_are_spelled) {
    using arguments = std::vector<std::string>;
    for (const arguments& bad : {arguments{"--json=true"},
                                 {"--json="},
                                 {"-hh"},
                                 {"--"},
                                 {"x"},
                                 {"--path=", "x"},
                                 {"--path"},
                                 {"--path", ""},
                                 {"--path=a", "--path=a"},
                                 {"--help", "--rev"}})
        EXPECT_EQ(program::run(bad).status, 2) << bad.front();
    EXPECT_EQ(program::run({"--json", "--json", "-h"}).status, 0);
    EXPECT_TRUE(has(program::run({"--line=--json"}).messages, "--json: cannot be opened"));
    EXPECT_TRUE(has(program::run({"--train", "-h"}).messages, "-h: cannot be opened"));
    EXPECT_TRUE(has(program::run({"--train", "[a,b]"}).messages, "[a,b]: cannot be opened"));
    EXPECT_TRUE(has(program::run({"\x1B[2J\xFF\xC3\xA4"}).messages, "\"\\x1B[2J\\xFF\xC3\xA4\" is not an option"));
}

#ifndef _WIN32
TEST(rail_command, the_plot_replaces_a_file_through_its_link_and_keeps_its_permissions) {
    namespace fs = std::filesystem;
    const support::scratch_folder folder;
    const std::string old = folder.write("old.svg", "old");
    fs::permissions(old, fs::perms::owner_all);
    fs::create_symlink("old.svg", folder.path("link.svg"));
    ASSERT_EQ(program::run({"--svg", folder.path("link.svg")}).status, 0);
    EXPECT_TRUE(fs::is_symlink(folder.path("link.svg")));
    EXPECT_TRUE(has(*takt::detail::read_file(old, 1U << 20U), "<svg"));
    EXPECT_EQ(fs::status(old).permissions(), fs::perms::owner_all);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("")), {}), 2);
}

TEST(rail_command, what_is_not_a_file_is_refused_at_once) {
    const support::scratch_folder folder;
    ASSERT_EQ(::mkfifo(folder.path("pipe").c_str(), 0600), 0);
    std::filesystem::create_symlink("loop", folder.path("loop"));
    EXPECT_TRUE(has(program::run({"--line", folder.path("pipe")}).messages, "a pipe that gave no data"));
    EXPECT_TRUE(has(program::run({"--line", folder.path("")}).messages, "is a directory"));
    EXPECT_TRUE(has(program::run({"--line", "/dev/zero"}).messages, "is a device"));
    for (const char* name : {"pipe", "loop", ""})
        EXPECT_TRUE(has(program::run({"--svg", folder.path(name)}).messages, "cannot be written"));
}
#endif

} // namespace command_test
