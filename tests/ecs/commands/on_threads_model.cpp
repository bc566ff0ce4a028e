#include "on_threads.hpp"

#include "ecs/validate.hpp"
#include "support/shuffling_executor.hpp"

#include <takt/app/app.hpp>
#include <takt/app/events.hpp>
#include <takt/ecs/name.hpp>
#include <takt/state/hash.hpp>

#include <gtest/gtest.h>

// One thread applies commands one by one, and is the model for all other executors.
namespace on_threads_model {
namespace {

using namespace on_threads;
using takt::entity;

/// Each tick records a few thousand seeded commands. The log has the hashes, and all that observers and readers saw.
class game {
public:
    game(takt::executor& pool, std::uint64_t seed) : app_({.pool = &pool}), random_(seed) {
        takt::world& world = app_.world();
        app_.on_tick("write", [](takt::query<followed> all) {
            all.each([](entity e, followed& each) { each.value += static_cast<float>(e.index() % 3); });
        });
        app_.on_tick("record", [this](takt::commands commands) { record(commands); });
        app_.end_stage();
        app_.on_tick("follow", [this](takt::query<takt::changed<followed>> changed,
                                      takt::query<takt::added<followed>> added, takt::removed<followed> removed) {
            changed.each([&](entity e) { log.push_back(e.bits()); });
            added.each([&](entity e) { log.push_back(e.bits()); });
            for (const entity e : removed) log.push_back(e.bits());
        });
        const auto look = [this](entity e, const heard&, takt::world& now) {
            log.insert(log.end(),
                       {e.bits(), now.size(), now.query<const small>().count(), now.query<const flag>().count()});
        };
        listening_ = {world.on_add<heard>(look), world.on_remove<heard>(look)};
        if (seed % 4 == 3)
            listening_[2] =
                world.on_destroy([this](entity e, takt::world& now) { log.push_back(e.bits() + now.size()); });
        if (seed % 2 == 0) world.spawn_many(8'500, number{0}, followed{});
        world.spawn_many(5'000, number{0}, small{0});
        meet_entities();
        for (int i = 0; i != 150; ++i) {
            world.link<takt::child_of>(handles_[pick(600)], handles_[pick(600)]);
            world.add(any(), takt::name{std::to_string(i)});
        }
    }

    void tick(int number) {
        if (number == 3) kept_ = app_.snapshot();
        if (number == 6) app_.restore(kept_); // some handles now name entities that are yet to be spawned
        if (number != 6 && number % 2 == 0) meet_entities();
        app_.step();
        takt::detail::validate(app_.world());
        log.push_back(takt::hash(app_));
    }

    std::vector<std::uint64_t> log;

private:
    std::size_t pick(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }
    entity any() { return handles_[pick(handles_.size())]; }

    void meet_entities() {
        handles_.assign(1, entity{});
        app_.world().query<>().each([&](entity e) { handles_.push_back(e); });
    }

    void record(takt::commands commands) {
        const float noise = std::array{0.F, 0.F, 0.001F, 0.02F}[pick(4)];
        std::vector<takt::pending> spawned(1);
        for (int n = 0; n != 2'500; ++n) {
            if (random_.chance(0.001F)) { // empties whole pages, which other shapes then take
                const std::size_t first = pick(handles_.size() - 150);
                for (std::size_t i = first; i != first + 150; ++i) commands.destroy(handles_[i]);
            }
            if (random_.chance(noise))
                record_loud(commands, n);
            else if (random_.chance(0.2F))
                spawned.push_back(spawn(commands, n));
            else if (random_.chance(0.15F))
                change(commands, spawned[spawned.size() - 1 - pick(std::min<std::size_t>(spawned.size(), 20))], n);
            else // often the same few, so that their order matters
                change(commands, random_.chance(0.3F) ? handles_[pick(40) * 97 % handles_.size()] : any(), n);
        }
    }

    takt::pending spawn(takt::commands commands, int n) {
        const auto byte = static_cast<std::uint8_t>(n);
        switch (pick(5)) {
        case 0: return commands.spawn(number{n}, small{byte});
        case 1: return commands.spawn(small{byte}, flag{}, wide{{1, 2, 3, 4, n * 0.5}});
        case 2: return commands.spawn(number{n}, followed{1, byte});
        case 3: return commands.spawn(followed{2, byte}, flag{});
        default: return commands.spawn();
        }
    }

    template <class Target>
    void change(takt::commands commands, Target e, int n) {
        switch (pick(12)) {
        case 0:
        case 1: return commands.destroy(e);
        case 2:
        case 3: return commands.add(e, small{static_cast<std::uint8_t>(n)});
        case 4: return commands.remove<small, flag>(e);
        case 5: return commands.add(e, flag{});
        case 6: return commands.add(e, wide{{n * 0.25}});
        case 7: return commands.remove<wide>(e);
        case 8: return commands.add(e, followed{static_cast<float>(n), 0});
        case 9: return commands.remove<followed>(e);
        case 10: return commands.add(e, number{n});
        default: return commands.remove<flag>(e);
        }
    }

    // What runs the user's code, or cannot be read without its type.
    void record_loud(takt::commands commands, int n) {
        switch (pick(7)) {
        case 0: return commands.add(handles_[pick(600)], heard{n});
        case 1: return void(commands.spawn(number{n}, heard{n}));
        case 2: return commands.add(any(), text{std::string(40, 'x')});
        case 3: return commands.link<takt::child_of>(any(), any());
        case 4: return commands.remove<heard, takt::name>(handles_[pick(600)]);
        case 5: return commands.remove<number>(any());
        default: return commands.edit<small>(any(), [this](small& each) { log.push_back(each.value++); });
        }
    }

    takt::app<> app_;
    takt::rng random_;
    std::vector<entity> handles_;
    std::array<takt::connection, 3> listening_;
    takt::snapshot kept_;
};

std::vector<std::uint64_t> play(takt::executor& pool, std::uint64_t seed) {
    game played(pool, seed);
    for (int tick = 0; tick != 8; ++tick) played.tick(tick);
    return played.log;
}

TEST(commands_and_changes, give_the_result_of_one_thread_on_any_number) {
    takt::thread_pool alone(1), two(2), seven(7);
    support::shuffling_executor shuffling(4);
    const char* const wanted = std::getenv("TAKT_COMMAND_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 1; seed <= (wanted != nullptr ? std::stoull(wanted) : 4); ++seed) {
        const std::vector<std::uint64_t> expected = play(alone, seed);
        takt::executor* const pools[] = {&two, &seven, &shuffling};
        ASSERT_TRUE(play(*pools[seed % 3], seed) == expected) << "seed " << seed;
    }
}

} // namespace
} // namespace on_threads_model
