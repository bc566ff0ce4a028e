// A real physics engine as part of an app's state. Two players throw balls at each other, and MuJoCo moves them. The
// match goes through rollback, a save and the self-check, and each reaches the hash of a plain run.
// libraries: mujoco
#include <takt/app/app.hpp>
#include <takt/ecs/external_state.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/rollback.hpp>
#include <takt/state/save.hpp>
#include <takt/state/self_check.hpp>

#include <mujoco/mujoco.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <deque>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <string>

namespace {

// A MuJoCo model has a fixed number of bodies, so entities borrow them from a pool. MuJoCo's `userdata` has a 1 for
// each that is in use.
constexpr std::size_t pool_size = 12;
using vector3 = std::array<mjtNum, 3>;

mjModel* load_arena() {
    std::string xml = R"(<mujoco><option timestep="0.008333"/><size nuserdata=")" + std::to_string(pool_size) +
                      R"("/><worldbody><geom type="plane" size="9 9 1"/>)";
    for (std::size_t i = 0; i != pool_size; ++i) xml += R"(<body><freejoint/><geom type="sphere" size="0.3"/></body>)";
    const char* const path = "takt_example_arena.xml";
    std::ofstream(path) << xml << "</worldbody></mujoco>";
    std::array<char, 500> why{};
    mjModel* model = mj_loadXML(path, nullptr, why.data(), static_cast<int>(why.size()));
    static_cast<void>(std::remove(path));
    if (model == nullptr) throw std::runtime_error(why.data());
    return model;
}

class physics final : public takt::external_state {
public:
    physics() { park_unused(); }

    /// The number of the body, or nothing if all are in use.
    std::optional<std::uint32_t> add_ball(const vector3& position, const vector3& velocity) {
        for (std::uint32_t body = 0; body != pool_size; ++body)
            if (std::exchange(data_->userdata[body], 1) == 0) return place(body, position, velocity), body;
        return std::nullopt;
    }
    void remove_ball(std::uint32_t body) {
        if (body < pool_size) data_->userdata[body] = 0;
    }

    /// Gives the number of contacts between two balls.
    int step() {
        park_unused();
        mj_step(model_.get(), data_.get());
        const std::span<const mjContact> contacts(data_->contact, static_cast<std::size_t>(data_->ncon));
        return static_cast<int>(std::ranges::count_if(contacts, [](const mjContact& c) { return c.geom1 != 0; }));
    }

    void capture(std::vector<std::byte>& bytes) const override {
        for (const std::span<std::byte> part : parts()) bytes.insert(bytes.end(), part.begin(), part.end());
    }

    takt::result<> restore(std::span<const std::byte> bytes) override {
        std::size_t size = 0;
        for (const std::span<std::byte> part : parts()) size += part.size();
        if (bytes.size() != size) return takt::error{{}, {}, "was made with another arena"};
        for (const std::span<std::byte> part : parts()) {
            std::memcpy(part.data(), bytes.data(), part.size());
            bytes = bytes.subspan(part.size());
        }
        return {};
    }

private:
    // All that the next step depends on. The solver starts from its last result, so that is state too.
    [[nodiscard]] std::array<std::span<std::byte>, 5> parts() const {
        const auto numbers = [](mjtNum* first, int count) {
            return std::as_writable_bytes(std::span(first, static_cast<std::size_t>(count)));
        };
        return {numbers(&data_->time, 1), numbers(data_->qpos, model_->nq), numbers(data_->qvel, model_->nv),
                numbers(data_->qacc_warmstart, model_->nv), numbers(data_->userdata, model_->nuserdata)};
    }

    void place(std::size_t body, const vector3& position, const vector3& velocity) {
        std::ranges::copy(std::array<mjtNum, 7>{position[0], position[1], position[2], 1}, data_->qpos + 7 * body);
        std::ranges::copy(std::array<mjtNum, 6>{velocity[0], velocity[1], velocity[2]}, data_->qvel + 6 * body);
    }
    void park_unused() {
        for (std::size_t body = 0; body != pool_size; ++body)
            if (data_->userdata[body] == 0) place(body, {static_cast<mjtNum>(body), 100, 100}, {});
    }

    std::unique_ptr<mjModel, void (*)(mjModel*)> model_{load_arena(), mj_deleteModel};
    std::unique_ptr<mjData, void (*)(mjData*)> data_{mj_makeData(model_.get()), mj_deleteData};
};

struct buttons {
    bool fire = false;
    std::int8_t aim = 0;
};
struct ball {
    std::uint32_t body = 0;
    int ticks_left = 0;
};
struct tally {
    int spawned = 0;
    int destroyed = 0;
    int contacts = 0;
};
TAKT_DESCRIBE(buttons, fire, aim);
TAKT_DESCRIBE(ball, body, ticks_left);
TAKT_DESCRIBE(tally, spawned, destroyed, contacts);

void throw_balls(takt::input<buttons> players, takt::service<physics> engine, takt::commands commands,
                 takt::resource<tally> count) {
    for (std::size_t player = 0; player != 2; ++player) {
        if (!players[player].fire) continue;
        const mjtNum side = player == 0 ? -1 : 1;
        if (const auto body = engine->add_ball({1.2 * side, 0, 0.5}, {-6 * side, 0.2 * players[player].aim, 0})) {
            commands.spawn(ball{*body, 70});
            ++count->spawned;
        }
    }
}

void age_balls(takt::query<ball> balls, takt::commands commands, takt::resource<tally> count) {
    balls.each([&](takt::entity e, ball& b) {
        if (--b.ticks_left != 0) return;
        commands.destroy(e);
        ++count->destroyed;
    });
}

struct game : takt::app<physics> {
    game() : app({.threads = 1, .tick_rate = 120}) {
        physics& engine = service<physics>();
        add_external_state("mujoco", engine);
        // A restore runs no observer: it brings back the bodies with their entities.
        world().on_remove<ball>([&engine](takt::entity, const ball& b) { engine.remove_ball(b.body); });
        on_tick("throw", throw_balls);
        on_tick("age", age_balls);
        on_tick("physics", [](takt::service<physics> p, takt::resource<tally> count) { count->contacts += p->step(); });
    }
};

constexpr std::uint64_t match_ticks = 200;

buttons script(unsigned player, std::uint64_t tick) {
    return {tick % (17 + 4 * player) == 3, static_cast<std::int8_t>(static_cast<int>(tick / 10 % 5) - 2)};
}

template <class Step>
void play(game& app, std::uint64_t until, Step step) {
    while (app.clock().tick() != until) {
        for (const unsigned player : {0U, 1U}) app.set_input(script(player, app.clock().tick()), player);
        step(app);
    }
}

// Messages take five frames, so each peer keeps guessing wrong about the other's throws.
bool play_over_a_slow_link(game& left, game& right) {
    takt::rollback_session<buttons> first(left, {.players = 2, .local_player = 0, .input_delay = 0});
    takt::rollback_session<buttons> second(right, {.players = 2, .local_player = 1, .input_delay = 0});
    const std::array peers{std::pair{&first, &left}, std::pair{&second, &right}};
    std::array<std::deque<std::vector<std::byte>>, 2> under_way;
    while (first.confirmed_tick() != match_ticks || second.confirmed_tick() != match_ticks)
        for (const unsigned me : {0U, 1U}) {
            const auto [session, app] = peers.at(me);
            for (auto& arrived = under_way.at(me); arrived.size() > 5; arrived.pop_front())
                if (!session->receive(1 - me, arrived.front())) return false;
            if (const std::uint64_t tick = app->clock().tick(); tick != match_ticks)
                session->advance(script(me, tick));
            else
                session->settle();
            const std::span<const std::byte> message = session->message_for(1 - me);
            under_way.at(1 - me).emplace_back(message.begin(), message.end());
        }
    return first.counts().rollbacks > 10 && second.counts().rollbacks > 10;
}

} // namespace

int main() {
    const auto plain_step = [](game& app) { app.step(); };
    game plain;
    play(plain, match_ticks / 2, plain_step);
    const std::string half_time = *takt::save_bytes(plain);
    play(plain, match_ticks, plain_step);
    const tally count = *plain.world().resource<const tally>();
    std::printf("%d balls spawned, %d destroyed, and they %s\n", count.spawned, count.destroyed,
                count.contacts > 0 ? "collided" : "never met");

    bool all_same = true;
    const auto report = [&](const char* what, bool worked, const game& app) {
        const bool same = worked && takt::hash(app) == takt::hash(plain);
        std::printf("%s: %s\n", what, same ? "the hash of the plain run" : "DIFFERENT");
        all_same = all_same && same;
    };

    game left;
    game right;
    const bool rolled_back = play_over_a_slow_link(left, right);
    report("rollback, first peer", rolled_back, left);
    report("rollback, second peer", rolled_back, right);

    game loaded;
    bool worked = static_cast<bool>(takt::load_bytes(loaded, half_time));
    play(loaded, match_ticks, [&](game& app) { worked = !takt::self_check(app) && worked; });
    report("loaded at half time, and self-checked", worked, loaded);
    return all_same ? 0 : 1;
}
