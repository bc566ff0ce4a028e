#include "support/scratch_folder.hpp"

#include <takt/app/app.hpp>
#include <takt/app/profile_zone.hpp>
#include <takt/app/trace_recorder.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/jobs/executor.hpp>

#include <gtest/gtest.h>

#include <sstream>
#include <thread>

namespace app_tests::profiling {

/// The zones of a trace as "thread:name", indented by how many others they lie in.
std::string outline(const std::string& json) {
    std::string text;
    std::vector<long long> ends;
    std::string last_thread;
    std::istringstream lines(json);
    for (std::string line; std::getline(lines, line);) {
        const auto member = [&](const std::string& key) {
            const std::size_t at = line.find('"' + key + "\":") + key.size() + 3;
            std::string value = line.substr(at, line.find_first_of(",}", at) - at);
            std::erase_if(value, [](char letter) { return letter == '"' || letter == '.'; });
            return value;
        };
        if (!line.starts_with(R"({"ph":"X")")) continue;
        const long long end = std::stoll(member("ts")) + std::stoll(member("dur"));
        if (std::exchange(last_thread, member("tid")) != member("tid")) ends.clear();
        while (!ends.empty() && ends.back() <= std::stoll(member("ts"))) ends.pop_back();
        text += std::string(ends.size(), ' ') + member("tid") + ':' + member("name") + '\n';
        ends.push_back(end);
    }
    return text;
}

/// Gives the second half of each loop to another thread.
struct two_threads final : takt::executor {
    [[nodiscard]] unsigned thread_count() const noexcept override { return 2; }
    void run(std::size_t count, range_body body) override {
        body(0, count / 2);
        std::thread([&] { body(count / 2, count); }).join();
    }
};

TEST(trace, nests_zones_shows_the_threads_that_help_and_outlives_the_app) {
    takt::trace_recorder trace;
    {
        two_threads pool;
        takt::app app{takt::options{.pool = &pool}};
        app.on_tick("a system with a long name", [](takt::workers workers, takt::commands commands) {
            const takt::profile_zone zone{"loop"};
            workers.parallel_for(2, [](std::size_t) { const takt::profile_zone inner{"item"}; });
            commands.spawn();
        });
        app.step();
        app.set_profiler(&trace);
        const takt::profile_zone outside{"not in a system"};
        app.step();
        app.set_profiler(nullptr);
        app.step();
    }
    EXPECT_EQ(outline(trace.json()), "1:tick\n 1:a system with a long name\n  1:loop\n   1:item\n 1:commands\n"
                                     "2:a system with a long name\n 2:item\n");
}

TEST(trace, keeps_the_latest_zones_and_leaves_out_those_still_open) {
    takt::trace_recorder trace{2};
    trace.end_zone();
    for (const char* name : {"a", "b", "c", "d", "e"}) trace.begin_zone(name), trace.end_zone();
    trace.begin_zone("open");
    EXPECT_EQ(outline(trace.json()), "1:d\n1:e\n");
}

TEST(trace, is_valid_json_whatever_the_names) {
    takt::trace_recorder trace;
    trace.begin_zone("\"\\\n\xFF\xC3\xA9");
    trace.end_zone();
    EXPECT_NE(trace.json().find("\"\\u0022\\u005c\\u000a\\u00ff\xC3\xA9\""), std::string::npos) << trace.json();
}

TEST(trace, is_saved_or_says_why_not) {
    const support::scratch_folder folder;
    const takt::trace_recorder trace;
    ASSERT_TRUE(trace.save(folder.path("trace.json")));
    EXPECT_EQ(*takt::detail::read_file(folder.path("trace.json"), 1000), trace.json());
    EXPECT_EQ(trace.save(folder.path("missing/trace.json")).error().file, folder.path("missing/trace.json"));
}

} // namespace app_tests::profiling
