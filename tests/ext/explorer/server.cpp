#include "client.hpp"
#include "http.hpp"

#include "ext/explorer/page_files.hpp"
#include "ext/explorer/server.hpp"
#include "support/scratch_folder.hpp"
#include "support/violation.hpp"

#include <takt/state/save.hpp>

#include <atomic>
#include <future>
#include <thread>

namespace explorer_tests::server {

using namespace std::chrono_literals;
namespace inner = takt::detail::explore;

takt::explorer_options private_options() { return {.port = 0, .token = "a-tests-token", .quiet = true}; }

struct explorer_server : testing::Test, garden::scene {
    /// Runs `visit` on another thread, and this one's `loop` until that ends.
    void while_looping(const std::function<void()>& loop, const std::function<void()>& visit) {
        std::atomic<bool> done = false;
        std::thread browser([&] {
            visit();
            done = true;
        });
        for (; !done; std::this_thread::sleep_for(200us)) loop();
        browser.join();
    }
    void while_polling(const std::function<void()>& visit) {
        while_looping([&] { served->poll(); }, visit);
    }
    [[nodiscard]] json result(const std::string& method, const std::string& parameters = "") const {
        return json::parse(web.call(method, parameters).body)["result"];
    }

    /// The same visit must work whatever loop the program has.
    void pause_step_seek_and_resume() const {
        const int tick = result("pause")["tick"];
        EXPECT_EQ(result("status")["tick"], tick);
        EXPECT_EQ(result("step", R"("ticks": 3)")["tick"], tick + 3);
        EXPECT_EQ(result("blame", R"("path": "weather")")["writers"][0]["system"], "age");
        EXPECT_EQ(result("seek", R"("tick": )" + std::to_string(tick + 1))["paused"], true);
        EXPECT_EQ(result("step")["history"]["last"], tick + 2);
        EXPECT_EQ(result("resume")["paused"], false);
        while (result("status")["tick"] == tick + 2) std::this_thread::sleep_for(10ms);
    }

    std::optional<takt::explorer> served{std::in_place, app, private_options()};
    site web{served->url()};
};

TEST_F(explorer_server, works_under_the_main_loop_and_steps_through_its_callback) {
    takt::manual_clock time;
    std::uint64_t own_ticks = 0;
    app.on_tick("count", [&] { --own_ticks; });
    const auto tick = [&] { ++own_ticks, app.step(); };
    while_looping([&] { time.sleep_for(*app.pump(time, tick)); }, [&] { pause_step_seek_and_resume(); });
    EXPECT_EQ(own_ticks + 1, 0U) << "only the rerun may pass the callback by";
}

TEST_F(explorer_server, works_in_a_loop_that_polls) {
    served->poll();
    while_looping([&] { app.loop().paused() ? void() : app.step(), served->poll(); },
                  [&] { pause_step_seek_and_resume(); });
    app.on_tick("poll", [&] { served->poll(); });
    EXPECT_TRUE(support::violates("between ticks", [&] { app.step(); }));
}

TEST_F(explorer_server, works_in_a_loop_that_only_steps) {
    while_looping([&] { app.step(); }, [&] { pause_step_seek_and_resume(); });
}

TEST_F(explorer_server, hands_out_its_files_under_a_strict_policy_and_the_page_only_for_the_token) {
    for (const inner::page_file& file : inner::page_files()) {
        const std::string name = file.name;
        const bool is_page = name.ends_with(".html");
        const reply got = web.get('/' + name + (is_page ? "?token=" + web.token : ""));
        EXPECT_EQ(got.body, std::string(file.bytes, file.bytes + file.size));
        EXPECT_NE(got.head.find("Content-Security-Policy: default-src 'none'; script-src 'self';"), std::string::npos);
        const std::string ending = name.substr(name.rfind('.') + 1);
        EXPECT_NE(got.head.find(ending == "js" ? "text/javascript" : '/' + ending), std::string::npos);
    }
    EXPECT_EQ(web.get("/?token=" + web.token).status, 200);
    for (const char* target : {"/", "/index.html", "/?token=", "/?token=a-tests-toke", "/save"})
        EXPECT_EQ(web.get(target).status, 401) << target;
    EXPECT_EQ(web.get("/../CMakeLists.txt").status, 404);
    EXPECT_EQ(web.get("/rpc").status, 405);
}

TEST_F(explorer_server, refuses_strangers_and_bodies_past_its_limits_before_the_app_hears_of_them) {
    const std::string port = std::to_string(web.port);
    const std::string spawn = call_text("spawn");
    const std::string good = web.host + web.bearer;
    const std::pair<std::string, int> cases[] = {{web.host, 401},
                                                 {web.host + "Authorization: Bearer b-tests-token\r\n", 401},
                                                 {web.bearer, 403},
                                                 {web.bearer + "Host: other.invalid:" + port + "\r\n", 403},
                                                 {web.bearer + "Host: 127.0.0.1\r\n", 403},
                                                 {good + "Host: other.invalid\r\n", 403},
                                                 {good + "Origin: null\r\n", 403},
                                                 {good + "Origin: http://127.0.0.1:1\r\n", 403},
                                                 {good + "Origin: http://127.0.0.1:" + port + ".invalid\r\n", 403},
                                                 {good + "Transfer-Encoding: chunked\r\n", 411},
                                                 {good + "Content-Encoding: gzip\r\n", 415}};
    while_polling([&] {
        for (const auto& [headers, status] : cases) EXPECT_EQ(web.post(headers, spawn).status, status) << headers;
        const std::string start = "POST /rpc HTTP/1.1\r\n" + good;
        EXPECT_EQ(web.exchange(start + "\r\n").status, 411);
        EXPECT_EQ(web.exchange(start + "Content-Length: 1048577\r\n\r\n").status, 413);
        EXPECT_EQ(web.exchange("OPTIONS /rpc HTTP/1.1\r\n" + good + "\r\n").head.find("Access-Control"),
                  std::string::npos);

        const std::string local = "Host: localhost:" + port + "\r\nOrigin: http://localhost:" + port + "\r\n";
        const std::string as_curl = "Content-Type: application/x-www-form-urlencoded\r\nAccept-Encoding: br, gzip\r\n";
        EXPECT_EQ(json::parse(web.post(local + web.bearer + as_curl, std::string(9000, ' ') + spawn).body)["id"], 1);
        EXPECT_EQ(web.post(good, R"({"jsonrpc": "2.0", "method": "status"})").status, 204);
    });
    EXPECT_EQ(world.size(), 4U);
}

TEST_F(explorer_server, hands_out_a_save_or_says_why_not) {
    app.step(2);
    reply got;
    const auto download = [&] { got = web.get("/save?token=" + web.token); };
    while_polling(download);
    EXPECT_EQ(got.body, *takt::save_bytes(app));
    EXPECT_NE(got.head.find("tick-2.save"), std::string::npos);
    struct secret {
        int number;
    };
    world.spawn(secret{1});
    while_polling(download);
    EXPECT_EQ(got.status, 409);
    EXPECT_NE(got.body.find("secret"), std::string::npos);
}

TEST_F(explorer_server, limits_the_rate_and_drops_what_the_app_does_not_begin) {
    inner::mailbox mail;
    inner::server strict(mail, {.requests_a_second = 0, .burst = 2, .patience = 1ms});
    const site other(':' + std::to_string(*strict.take_port(0)) + "/?token=secret");
    strict.start(other.token);
    EXPECT_EQ(other.get("/save").status, 401);
    for (const int status : {503, 503, 429}) EXPECT_EQ(other.get("/save?token=secret").status, status);
    EXPECT_TRUE(mail.empty());
}

TEST_F(explorer_server, ends_cleanly_with_requests_pending_and_lets_the_app_run_on) {
    takt::manual_clock time;
    app.pump(time);
    std::vector<std::future<reply>> waiting;
    waiting.push_back(std::async(std::launch::async, [&] { return web.call("step"); }));
    while (!app.loop().paused()) served->poll();
    for (int i = 0; i != 12; ++i) waiting.push_back(std::async(std::launch::async, [&] { return web.call("spawn"); }));
    served.reset();
    EXPECT_EQ(waiting[0].get().body, "the program is ending\n");
    for (std::size_t i = 1; i != waiting.size(); ++i) EXPECT_NE(waiting[i].get().status, 200);
    EXPECT_FALSE(app.loop().paused());
    EXPECT_EQ(world.size(), 3U);
}

TEST_F(explorer_server, may_outlive_its_app) {
    auto other = std::make_unique<garden::scene>();
    served.emplace(other->app,
                   takt::explorer_options{.port = 0, .token = web.token, .record_unwatched = true, .quiet = true});
    web = site(served->url());
    other->app.step(3);
    while_polling([&] { EXPECT_EQ(result("status")["history"]["first"], 0); });
    other.reset();
    served->poll();
}

TEST_F(explorer_server, says_why_it_cannot_listen) {
    takt::explorer second(app, {.port = web.port, .quiet = true});
    EXPECT_NE(second.status().error().message().find("in use"), std::string::npos);
    EXPECT_EQ(second.url(), "");
    second.poll();
    EXPECT_FALSE(takt::explorer(app, {.port = 0, .token = "two words", .quiet = true}).status());
}

TEST_F(explorer_server, takes_a_free_port_after_one_that_is_in_use) {
    inner::mailbox mail;
    inner::server second(mail);
    EXPECT_FALSE(second.take_port(web.port));
    const takt::result<std::uint16_t> port = second.take_port(0);
    ASSERT_TRUE(port);
    second.start("secret");
    EXPECT_EQ(site(':' + std::to_string(*port) + "/?token=secret").get("/?token=secret").status, 200);
}

TEST_F(explorer_server, has_the_same_token_after_a_restart_and_another_run) {
    const support::scratch_folder folder;
    setenv("XDG_RUNTIME_DIR", folder.path().c_str(), 1); // NOLINT(concurrency-mt-unsafe)
    json runs[2];
    std::optional<std::uint16_t> port = 0;
    for (json& run : runs) {
        served.emplace(app, takt::explorer_options{.port = port, .quiet = true});
        if (port == 0) web = site(served->url());
        port = web.port;
        while_polling([&] { run = result("status")["run"]; });
    }
    EXPECT_NE(runs[0], runs[1]);
    EXPECT_EQ(web.token.size(), 32U);
    EXPECT_NE(site(takt::explorer(app, {.port = 0, .quiet = true}).url()).token, web.token);
    EXPECT_EQ(std::filesystem::status(folder.path("takt-explorer")).permissions(), std::filesystem::perms::owner_all);
}

} // namespace explorer_tests::server
