#include "state/save_support.hpp"

#include <support/violation.hpp>

// Locals and inboxes, after a system's parameters have changed.
namespace system_values_test {
using namespace save_support;
using colony::hatched;
using colony::place;
using colony::worker;
using takt::local;
using takt::save_schema;

/// A save in which the locals hold 1, 2, and so on.
template <class... Local>
std::string numbered() {
    takt::app<> app({.threads = 1});
    app.on_tick("s", [](Local... each) {
        int next = 0;
        ((*each = static_cast<std::remove_reference_t<decltype(*each)>>(++next)), ...);
    });
    app.step();
    return *takt::save_bytes(app);
}

/// The digits that the locals hold after the load, or the start of the error.
template <class... Local>
std::string loaded(const std::string& bytes, const save_schema& schema = save_schema(), const char* system = "s") {
    takt::app<> app({.threads = 1});
    std::string digits;
    app.on_tick(system, [&](Local... each) { ((digits += std::to_string(static_cast<int>(*each))), ...); });
    const std::string message = failure(takt::load_bytes(app, bytes, schema));
    if (!message.empty()) return message.substr(0, std::min(message.find(", and the"), message.find(':')));
    app.step();
    EXPECT_EQ(failure(takt::save_bytes(app, schema)), "");
    return digits;
}

using whole = local<std::int32_t>;
using real = local<float>;
using wave = local<std::int32_t, "wave">;
using score = local<std::int32_t, "score">;

TEST(saved_locals, keep_their_positions_while_no_other_reading_fits) {
    EXPECT_EQ((loaded<whole, real>(numbered<whole>())), "10");
    EXPECT_EQ((loaded<whole, wave>(numbered<whole>())), "10");
    EXPECT_EQ((loaded<whole, real>(numbered<local<std::int16_t>, real>())), "12");
    EXPECT_EQ((loaded<whole, whole>(numbered<whole, local<std::int16_t>>())), "12");
    EXPECT_EQ((loaded<local<colony::job>, real>(numbered<local<colony::job>>())), "10");
    EXPECT_EQ(loaded<whole>(numbered<whole, real>()), "holds 's/local 2', which no system keeps now");
    EXPECT_EQ(loaded<whole>(numbered<whole, real>(), save_schema().drop("s/local 2")), "1");
    EXPECT_EQ(loaded<whole>(numbered<whole, real>(), save_schema().drop_unknown()), "1");
}

TEST(saved_locals, that_may_have_moved_need_a_rule_even_with_drop_unknown) {
    const std::string one = "holds 's/local' (i32) by position";
    const save_schema lax = save_schema().drop_unknown();
    EXPECT_EQ((loaded<real, whole>(numbered<whole>(), lax)), one);
    EXPECT_EQ((loaded<whole, whole>(numbered<whole>(), lax)), one);
    EXPECT_EQ((loaded<wave, whole>(numbered<whole>(), lax)), one);
    EXPECT_EQ((loaded<real, wave>(numbered<whole>(), lax)), one);
    const std::string two = "holds 's/local 2' (f32), 's/local' (i32) by position";
    EXPECT_EQ((loaded<real, whole>(numbered<whole, real>(), lax)), two);
    EXPECT_EQ(loaded<real>(numbered<whole, real>(), lax), two);
    EXPECT_EQ(loaded<whole>(numbered<whole, whole>(), lax), "holds 's/local 2' (i32), 's/local' (i32) by position");
}

TEST(saved_locals, go_where_the_rules_send_them) {
    const auto moving = [](const char* from, const char* to) { return save_schema(1).rename(from, to, 1); };
    EXPECT_EQ((loaded<real, whole>(numbered<whole>(), moving("s/local", "s/local 2"))), "01");
    EXPECT_EQ((loaded<whole, whole>(numbered<whole>(), moving("s/local", "s/local"))), "10");
    EXPECT_EQ((loaded<whole, wave>(numbered<whole>(), moving("s/local", "s/local wave"))), "01");
    EXPECT_EQ(loaded<whole>(numbered<whole, whole>(), moving("s/local 2", "s/local").drop("s/local", 1)), "2");
    save_schema swap = moving("s/local", "aside").rename("s/local 2", "s/local", 1).rename("aside", "s/local 2", 1);
    EXPECT_EQ((loaded<real, whole>(numbered<whole, real>(), swap)), "21");
    for (const char* from : {"s/local", "t/local"})
        EXPECT_EQ(loaded<wave>(numbered<whole>(), moving(from, "t/local wave").rename_system("s", "t"), "t"), "1");
    EXPECT_EQ(loaded<wave>(numbered<whole>(), moving("s/local", "s/local waev")),
              "holds 's/local' (renamed to 's/local waev'), which no system keeps now");
}

TEST(saved_locals, with_names_can_be_added_and_reordered) {
    EXPECT_EQ((loaded<score, real, wave>(numbered<wave, score>())), "201");
    EXPECT_EQ((loaded<score, wave>(numbered<wave>(), save_schema().rename_system("s", "t"), "t")), "01");
    EXPECT_EQ(loaded<score>(numbered<wave>()), "holds 's/local wave', which no system keeps now");
    EXPECT_EQ(loaded<score>(numbered<wave>(), save_schema().rename("s/local wave", "s/local score")), "1");
    EXPECT_TRUE(support::violates("two locals named 'wave'", numbered<wave, wave>));
}

TEST(saved_events, find_their_reader_by_their_type) {
    takt::app<> old({.threads = 1});
    old.on_tick("read", [](takt::event_reader<hatched>, takt::event_reader<place>) {});
    old.on_tick("send", [](takt::event_writer<hatched> news, takt::event_writer<place> places) {
        news.send({4}), places.send({}), places.send({});
    });
    old.step();
    std::string counts;
    takt::app<> now({.threads = 1});
    now.on_tick("read", [&](takt::event_reader<worker> a, takt::event_reader<place> b, takt::event_reader<hatched> c) {
        counts = std::to_string(a.size() * 100 + b.size() * 10 + c.size());
    });
    ASSERT_EQ(failure(takt::load_bytes(now, *takt::save_bytes(old))), "");
    now.step();
    EXPECT_EQ(counts, "21");
}

TEST(saved_removals, need_a_rule_only_if_some_are_unread_and_the_readers_have_changed) {
    takt::app<> old({.threads = 1});
    old.on_tick("mourn", [](takt::removed<worker>) {});
    std::size_t workers = 9;
    takt::app<> now({.threads = 1});
    now.on_tick("mourn", [&](takt::removed<takt::linked<takt::child_of>> orphans, takt::removed<worker> gone) {
        EXPECT_EQ(orphans.size(), 0U);
        workers = gone.size();
    });
    EXPECT_EQ(failure(takt::load_bytes(now, *takt::save_bytes(old))), "");
    old.world().destroy(old.world().spawn(worker{}));
    const std::string bytes = *takt::save_bytes(old);
    EXPECT_TRUE(failure(takt::load_bytes(now, bytes)).starts_with("holds 'mourn/removed' by position"));
    ASSERT_EQ(failure(takt::load_bytes(now, bytes, save_schema(1).rename("mourn/removed", "mourn/removed 2", 1))), "");
    now.step();
    EXPECT_EQ(workers, 1U);
}

} // namespace system_values_test
