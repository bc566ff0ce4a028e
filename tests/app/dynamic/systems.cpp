#include "game.hpp"

#include <support/allocation_counter.hpp>
#include <support/violation.hpp>
#include <takt/app/schedule.hpp>
#include <takt/ecs/by_name.hpp>

namespace dynamic_system_tests {

using namespace parts;
using support::violates;
using takt::system_context;
using takt::type_of;
using takt::use_kind;

class dynamic_systems : public testing::Test {
protected:
    void SetUp() override { introduce(app.world()); }

    /// Runs `body` as the only system for one tick.
    void run_once(const takt::system_access& access, takt::system_body body) {
        takt::replace_system(app, "once", access, std::move(body));
        app.step();
    }

    takt::app<> app{takt::options{.threads = 2, .event_backlog = 2}};
    takt::world& world = app.world();
};

void nothing(const system_context& /*system*/) {}

TEST_F(dynamic_systems, they_wait_for_just_what_they_conflict_with) {
    app.on_tick("typed", [](takt::query<position>, takt::event_writer<hit>) {});
    takt::add_system(app, "beside", {{terms(app, "velocity, with position")}, {}, true}, nothing);
    takt::add_system(app, "looks up", {.uses = {use<position>(use_kind::read)}}, nothing);
    takt::add_system(app, "hears", {.uses = {use<hit>(use_kind::receive), use<score>(use_kind::write_resource)}},
                     nothing);
    app.on_tick("counts", [](takt::resource<const score>) {});
    std::string waits;
    for (const takt::system_info& system : takt::list_systems(app))
        for (const auto& wait : system.waits) waits += system.name + " < " + wait.system + "; ";
    EXPECT_EQ(waits, "looks up < typed; hears < typed; counts < hears; ");
}

TEST_F(dynamic_systems, undeclared_access_is_an_error_that_says_what_to_declare) {
    const takt::entity e = world.spawn(position{}, health{});
    const takt::dynamic_query outside = *takt::make_query(world, "const health");
    const takt::system_access access{{terms(app, "const position")}, {use<score>(use_kind::read_resource)}};
    const auto refuses = [&](std::string_view words, auto action) {
        return violates(words,
                        [&] { run_once(access, [&](const system_context& s) { static_cast<void>(action(s)); }); });
    };
    using context = const system_context&;
    EXPECT_TRUE(refuses("in system 'once': undeclared access: declare that the system reads the component 'health'",
                        [&](context s) { return s.get(e, type_of<health>()); }));
    EXPECT_TRUE(refuses("writes the component 'position'", [&](context s) { return s.edit(e, type_of<position>()); }));
    EXPECT_TRUE(refuses("writes the resource 'score'", [](context s) { return s.edit_resource(type_of<score>()); }));
    EXPECT_TRUE(refuses("reads the resource 'stick'", [](context s) { return s.resource(type_of<stick>()); }));
    EXPECT_TRUE(refuses("local of type 'score' named 'n'", [](context s) { return s.local(type_of<score>(), "n"); }));
    EXPECT_TRUE(refuses("sends the event 'hit'", [](context s) { s.send(view(hit{})); }));
    EXPECT_TRUE(refuses("receives the event 'hit'", [](context s) { return s.events(type_of<hit>()); }));
    EXPECT_TRUE(refuses("removals of 'health'", [](context s) { return s.removed(type_of<health>()); }));
    EXPECT_TRUE(refuses("reads the input 'stick'", [](context s) { return s.input(type_of<stick>()); }));
    EXPECT_TRUE(refuses("takes commands", [](context s) { return s.commands(); }));
    EXPECT_TRUE(refuses("no query at position 1", [](context s) { return s.query(1); }));
    EXPECT_TRUE(refuses("only the queries that it declares", [&](context) { return outside.count(); }));
    run_once(access, [&](context s) {
        EXPECT_TRUE(s.allows(use_kind::read, type_of<position>()) && !s.allows(use_kind::write, type_of<position>()));
        EXPECT_TRUE(s.has(e, type_of<health>()) && !s.has(e, type_of<frozen>()));
        EXPECT_EQ(s.get({}, type_of<position>()), nullptr);
    });
}

TEST_F(dynamic_systems, what_a_system_was_given_works_only_while_it_runs) {
    std::optional<system_context> context;
    std::optional<takt::dynamic_query> query;
    run_once({{terms(app, "position")}}, [&](const system_context& system) {
        context = system;
        query = system.query(0);
    });
    EXPECT_TRUE(
        violates("only while that system runs", [&] { static_cast<void>(context->get({}, type_of<position>())); }));
    app.remove_system("once");
    EXPECT_TRUE(violates("only while that system runs", [&] { static_cast<void>(query->count()); }));
}

TEST_F(dynamic_systems, a_parallel_loop_writes_only_its_page) {
    const takt::entity e = world.spawn(position{}, health{});
    const takt::system_access access{{terms(app, "position")},
                                     {use<health>(use_kind::write), use<score>(use_kind::write_resource)}};
    const auto in_loop = [&](auto action) {
        return [&, action] {
            run_once(access, [&](const system_context& s) {
                s.query(0).par_each_page([&](const auto&) { static_cast<void>(action(s)); });
            });
        };
    };
    EXPECT_TRUE(violates("only its arguments", in_loop([&](auto& s) { return s.edit(e, type_of<health>()); })));
    EXPECT_TRUE(violates("only its arguments", in_loop([](auto& s) { return s.edit_resource(type_of<score>()); })));
    EXPECT_TRUE(violates("that the loop writes", in_loop([&](auto& s) { return s.get(e, type_of<position>()); })));
}

TEST_F(dynamic_systems, access_that_would_not_compile_is_refused) {
    const auto refusal = [](const takt::system_access& access, takt::phase when = takt::phase::tick) {
        const takt::result<> checked = takt::check_access(access, when);
        return checked ? "accepted" : checked.error().message();
    };
    EXPECT_EQ(refusal({{{}, terms(app, "const health, position")}}, takt::phase::frame),
              "query 2, term 2: 'position' must be const: a frame system only reads state");
    EXPECT_EQ(refusal({.commands = true}, takt::phase::frame), "commands: a frame system only reads state");
    EXPECT_NE(refusal({.uses = {use<hit>(use_kind::send)}}, takt::phase::frame), "accepted");
    EXPECT_EQ(refusal({.uses = {use<position>(use_kind::removed)}}),
              "use 1: 'position' is not tracked, which removed needs");
    EXPECT_EQ(refusal({.uses = {use<score>(use_kind::local, "a"), use<hit>(use_kind::local, "a")}}),
              "use 2: two locals are named 'a'");
    for (const takt::type_use& bad : {use<score>(use_kind::local, "a/b"), use<bool>(use_kind::send),
                                      use<takt::name>(use_kind::write), takt::type_use{}})
        EXPECT_TRUE(refusal({.uses = {bad}}).starts_with("use 1: "));
    EXPECT_TRUE(violates("system 'bad': use 1", [&] { takt::add_system(app, "bad", {.uses = {{}}}, nothing); }));
    EXPECT_TRUE(takt::list_systems(app).empty());
}

TEST_F(dynamic_systems, a_wrong_command_is_refused_when_it_is_recorded) {
    const auto records = [&](auto action) {
        return [&, action] { world.defer([&](takt::commands to) { action(takt::dynamic_commands(to)); }); };
    };
    const takt::value_view twice[] = {{&type_of<health>()}, {&type_of<health>()}};
    EXPECT_TRUE(violates("named twice", records([&](auto c) { c.spawn(twice); })));
    EXPECT_TRUE(
        violates("kept by the world", records([](auto c) { c.remove({}, type_of<takt::linked<takt::child_of>>()); })));
    EXPECT_TRUE(violates("a relation is", records([](auto c) { c.link(type_of<health>(), {}, {}); })));
    takt::pending old;
    records([&](auto c) { old = c.spawn({}); })();
    EXPECT_TRUE(violates("a pending entity", records([&](auto c) { c.destroy(old); })));
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(dynamic_systems, a_system_that_throws_sends_and_spawns_nothing) {
    std::size_t heard = 0;
    takt::add_system(app, "throws", {.uses = {use<hit>(use_kind::send)}, .commands = true},
                     [](const system_context& system) {
                         system.send(view(hit{{}, 1, std::string(100, 'x')}));
                         system.commands().spawn(std::array{view(story{std::string(100, 'x')})});
                         throw std::runtime_error("stop");
                     });
    app.on_tick("hears", [&](takt::event_reader<hit> hits) { heard += hits.size(); });
    EXPECT_THROW(app.step(), std::runtime_error);
    app.set_enabled("throws", false);
    app.step();
    EXPECT_EQ(heard + world.size(), 0U);
}

TEST_F(dynamic_systems, a_frame_system_forgets_events_that_a_restore_takes_back) {
    std::size_t heard = 0;
    app.on_tick("sends", [](takt::event_writer<hit> hits) { hits.send({}); });
    takt::add_system<takt::phase::frame>(app, "hears", {.uses = {use<hit>(use_kind::receive)}},
                                         [&](const system_context& system) { heard += events_of<hit>(system).size(); });
    app.step();
    const takt::snapshot before = app.snapshot();
    app.step(2);
    app.restore(before);
    app.frame({});
    EXPECT_EQ(heard, 1U);
}

TEST_F(dynamic_systems, a_replacement_keeps_its_place_and_the_state_that_it_declares_again) {
    std::string log;
    world.spawn(health{});
    app.on_tick("first", [&](takt::local<score, "n"> n, takt::local<stick, "other">, takt::event_reader<hit>,
                             takt::query<takt::changed<health>>, takt::resource<score>) { n->points = 7; })
        .every(2);
    app.on_tick("second", [&](takt::event_writer<hit> hits, takt::resource<score>) {
        hits.send({});
        log += "second ";
    });
    app.step();
    world.spawn(health{});
    const takt::system_access access{{terms(app, "changed health")},
                                     {use<score>(use_kind::local, "n"), use<health>(use_kind::local, "other"),
                                      use<hit>(use_kind::receive), use<score>(use_kind::write_resource)}};
    takt::replace_system(app, "first", access, [&](const system_context& system) {
        log += std::to_string(static_cast<score*>(system.local(type_of<score>(), "n"))->points) +
               std::to_string(events_of<hit>(system).size()) + std::to_string(system.query(0).count()) + " ";
    });
    app.step();
    EXPECT_EQ(log, "second 711 second ");
    EXPECT_TRUE(
        violates("another phase", [&] { takt::replace_system<takt::phase::frame>(app, "first", {}, nothing); }));
}

TEST_F(dynamic_systems, systems_and_queries_follow_a_redefined_type) {
    const auto define = [&](std::vector<takt::field_definition> fields) {
        ASSERT_TRUE(takt::redefine_types(world, std::array{takt::type_definition{"heat", std::move(fields)}}));
    };
    const auto heat = [&]() -> const takt::type_info& { return *takt::find_type(world, "heat"); };
    const auto degrees = [&](const void* value) {
        return static_cast<std::int32_t*>(heat().fields.back().of(const_cast<void*>(value)));
    };
    define({{"degrees", "i32", "1"}});
    const takt::entity e = *takt::spawn_entity(world, {{"heat"}});
    const takt::dynamic_query kept = *takt::make_query(world, "const heat");
    const takt::system_access access{{terms(app, "heat")}, {{&heat(), use_kind::receive}, {&heat(), use_kind::send}}};
    takt::add_system(app, "warms", access, [&](const system_context& system) {
        system.query(0).each_page([&](const takt::dynamic_page& page) {
            std::int32_t& now = *degrees(page.columns()[0].at(e.index() % 64));
            ++now;
            if (const takt::event_list last = system.events(heat()); last.size == 1) now += *degrees(last.data);
        });
        system.send({&heat(), system.get(e, heat())});
    });
    app.step();
    define({{"name", "string"}, {"degrees", "i32", "10"}});
    takt::add_system(app, "later", {.uses = {{&heat(), use_kind::receive}}}, nothing);
    app.step();
    EXPECT_EQ(*takt::read_field(world, e, "heat.degrees"), "5");
    EXPECT_EQ(kept.count(), 1U);
    EXPECT_EQ(kept.terms()[0].type, &heat());
}

TEST_F(dynamic_systems, a_tag_that_gains_fields_needs_its_system_replaced) {
    ASSERT_TRUE(takt::define_type(world, {"mark"}));
    run_once({{terms(app, "mark")}}, nothing);
    ASSERT_TRUE(takt::redefine_types(world, std::array{takt::type_definition{"mark", {{"x", "f32"}}}}));
    EXPECT_TRUE(violates("replace the system", [&] { app.step(); }));
    run_once({{terms(app, "mark")}}, nothing);
}

TEST_F(dynamic_systems, a_warmed_up_tick_allocates_nothing) {
    world.spawn_many(300, position{});
    const takt::system_access access{
        {terms(app, "position")}, {use<score>(use_kind::send), use<score>(use_kind::receive)}, true};
    takt::add_system(app, "busy", access, [](const system_context& system) {
        system.query(0).each_page([&](const takt::dynamic_page& page) {
            system.send(view(score{}));
            const takt::pending made = system.commands().spawn(std::array{view(velocity{})});
            system.commands().link(type_of<takt::child_of>(), made, page.entity_at(1));
            system.commands().destroy(made);
        });
    });
    app.step(5);
    support::counting_all_threads = true;
    app.step(5);
    support::counting_all_threads = false;
    EXPECT_EQ(support::allocations, 0);
}

} // namespace dynamic_system_tests
