// One game is written twice, in Lua and in C++. The scripted app goes through random rewinds, saves, reloads and thread
// counts, and must have the hash of the plain C++ one after every step.

#include "host.hpp"

#include <takt/math/functions.hpp>
#include <takt/state/save.hpp>
#include <takt/state/self_check.hpp>

namespace lua_test::model {

struct charge {
    std::int32_t level = 3;
    std::vector<std::int32_t> log;
};
struct burst {
    float x = 0;
};
TAKT_DESCRIBE(charge, level, log);
TAKT_DESCRIBE(burst, x);

/// `wide` gives `charge` other fields, which loses nothing on the way there and back.
std::string source_of(int gain, bool wide = false) {
    return std::string(wide ? R"(takt.define("charge", { "spare: f64", "log: vector<i64>", "level: i64" }))"
                            : R"(takt.define("charge", { "level: i32 = 3", "log: vector<i32>" }))") +
           " local rules = { gain = " + std::to_string(gain) + R"( }
        takt.define("burst", { "x: f32" })
        takt.on_tick("split", { takt.event_reader "burst", takt.system_local "score", takt.commands() }, function(bursts, total, commands)
          for _, burst in ipairs(bursts) do
            total.points = total.points + 1
            commands:spawn { position = { x = burst.x }, velocity = { y = total.points % 5 }, charge = true }
          end
        end)
        takt.on_tick("drift", { takt.query "position, const velocity, !frozen" }, function(bodies)
          for batch, p, v in bodies:columns() do
            for i = 1, batch.count do p.x[i] = p.x[i] + math.sin(v.y[i]) end
          end
        end)
        takt.on_tick("build up", { takt.query "charge", takt.input "controls" }, function(charged, input)
          for e, c in charged:each() do
            c.level = c.level + takt.dice(e):random(0, rules.gain)
            if input:of().fire then table.insert(c.log, c.level) end
          end
        end)
        takt.on_tick("go off", { takt.query "const position, const charge", takt.event_writer "burst", takt.commands() },
          function(charged, bursts, commands)
            for e, p, c in charged:each() do
              if c.level > 30 then bursts:send { x = p.x } commands:destroy(e)
              elseif #c.log == 3 then commands:add(e, "frozen") end
            end
          end))";
}

void add_twin(takt::app_ref app, const int& gain) {
    app.on_tick("split", [](takt::event_reader<burst> bursts, takt::local<score> total, takt::commands commands) {
        for (const burst& each : bursts)
            commands.spawn(position{each.x, 0}, velocity{0, static_cast<float>(++total->points % 5)}, charge{});
    });
    app.on_tick("drift", [](takt::query<position, const velocity, takt::without<frozen>> bodies) {
        bodies.each(
            [](position& p, const velocity& v) { p.x = static_cast<float>(double{p.x} + takt::math::sin(v.y)); });
    });
    app.on_tick("build up", [&](takt::query<charge> charged, takt::input<controls> input, takt::random_source random) {
        charged.each([&](takt::entity e, charge& c) {
            c.level += random.of(e.bits()).between(0, gain);
            if (input->fire) c.log.push_back(c.level);
        });
    });
    app.on_tick("go off", [](takt::query<const position, const charge> charged, takt::event_writer<burst> bursts,
                             takt::commands commands) {
        charged.each([&](takt::entity e, const position& p, const charge& c) {
            if (c.level > 30) {
                bursts.send({p.x});
                commands.destroy(e);
            } else if (c.log.size() == 3) {
                commands.add(e, frozen{});
            }
        });
    });
}

class both_games {
public:
    explicit both_games(std::uint64_t seed) : dice_(seed), twin_({.threads = 1, .seed = seed}) {
        add_twin(twin_, gain_);
        for (int i = 0; i != 80; ++i) twin_.world().spawn(position{}, velocity{0, 1}, charge{i % 30, {}});
        move_to_a_new_app(*takt::save_bytes(twin_));
    }

    void do_something() {
        switch (dice_.below(10)) {
        case 0: past_.push_back({twin_.snapshot(), scripted_->app.snapshot()}); break;
        case 1: rewind(); break;
        case 2: move_to_a_new_app(*takt::save_bytes(scripted_->app)); break;
        case 3: EXPECT_EQ(scripted_->play(source_of(gain_ = dice_.between(1, 9)), 0), ""); break;
        case 4:
            EXPECT_TRUE(
                says(scripted_->play(source_of(99, true) + " takt.on_tick('x', { after = 'y' }, print)"), "refused"));
            break;
        case 5:
            EXPECT_EQ(scripted_->play(source_of(gain_, true), 0), "");
            if (dice_.chance(0.5F)) rewind();
            EXPECT_EQ(scripted_->play(source_of(gain_), 0), "");
            break;
        default: step();
        }
    }

    [[nodiscard]] testing::AssertionResult agree() {
        if (const std::string output = scripted_->output(); !output.empty())
            return testing::AssertionFailure() << output;
        if (takt::hash(scripted_->app) == takt::hash(twin_)) return testing::AssertionSuccess();
        return testing::AssertionFailure() << *takt::save_to_json(*takt::save_bytes(scripted_->app));
    }

    void expect_equal_saves() { EXPECT_TRUE(*takt::save_bytes(scripted_->app) == *takt::save_bytes(twin_)); }

private:
    void step() {
        const controls input{dice_.chance(0.4F)};
        twin_.set_input(input);
        twin_.step();
        scripted_->app.set_input(input);
        if (dice_.chance(0.9F))
            scripted_->app.step();
        else if (const auto failure = takt::self_check(scripted_->app))
            ADD_FAILURE() << failure->message();
    }

    void rewind() {
        if (past_.empty()) return;
        const auto& [of_twin, of_scripted] = past_[dice_.below(static_cast<std::uint32_t>(past_.size()))];
        twin_.restore(of_twin);
        scripted_->app.restore(of_scripted);
    }

    void move_to_a_new_app(const std::string& save) {
        past_.clear();
        scripted_.emplace(takt::lua::limits{}, takt::options{.threads = 1 + dice_.below(4)});
        ASSERT_EQ(scripted_->play(source_of(gain_), 0), "");
        const takt::result<> loaded = takt::load_bytes(scripted_->app, save);
        ASSERT_TRUE(loaded) << loaded.error().message();
    }

    takt::rng dice_;
    int gain_ = 4;
    takt::app<> twin_;
    std::optional<host> scripted_;
    std::vector<std::pair<takt::snapshot, takt::snapshot>> past_;
};

TEST(lua_model, a_script_has_the_state_of_its_cpp_twin_through_rewinds_saves_reloads_and_thread_counts) {
    for (std::uint64_t seed = 1; seed != 4; ++seed) {
        both_games games(seed);
        for (int turn = 0; turn != 50; ++turn) {
            games.do_something();
            ASSERT_TRUE(games.agree()) << "seed " << seed << ", turn " << turn;
        }
        games.expect_equal_saves();
    }
}

} // namespace lua_test::model
