// `cross_scene write PATH` runs the scene at several thread counts, and leaves PATH.save and PATH.replay.
// `cross_scene read PATH...` continues from each such pair. Every run must end in the recorded hash.
// Both do the same for each later edition of the scene, which has a hash and files of its own.
#include "scene.hpp"

#include <takt/app/app.hpp>
#include <takt/app/check_floats.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/replay.hpp>
#include <takt/state/save.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace {

constexpr std::uint64_t halfway = scene::length / 2;

struct edition {
    const char* suffix;
    void (*add_systems)(takt::app_ref);
    std::uint64_t hash;
};
constexpr edition editions[] = {
    {"", scene::add_systems, scene::recorded_hash},
    {".neighbours", scene::add_systems_with_neighbours, scene::recorded_hash_with_neighbours},
    {".estates", scene::add_systems_with_estates, scene::recorded_hash_with_estates},
};

struct scene_app : takt::app<> {
    scene_app(const edition& of, unsigned threads, std::uint64_t seed)
        : app(takt::options{.threads = threads, .seed = seed}), recorded_hash(of.hash) {
        of.add_systems(*this);
    }

    std::uint64_t recorded_hash;
};

std::string hexadecimal(std::uint64_t value) {
    std::string text = "0x";
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[(value >> shift) & 15];
    return text;
}

takt::result<> finish(scene_app& app, const std::string& what) {
    scene::play_until(app, scene::length);
    const std::uint64_t hash = takt::hash(app);
    if (hash == app.recorded_hash) return {};
    const takt::result<> floats = takt::check_floats(app);
    return takt::error{what, "",
                       "the hash is " + hexadecimal(hash) + ", not " + hexadecimal(app.recorded_hash) +
                           (floats ? "" : ": " + floats.error().cause)};
}

takt::result<> write_files(const edition& of, const std::string& path) {
    for (const unsigned threads : {1U, 2U, 7U}) {
        scene_app app(of, threads, 2024);
        if (auto same = finish(app, path + ", threads = " + std::to_string(threads)); !same) return same;
    }

    scene_app app(of, 3, 2024);
    if (auto exact = takt::check_floats(app); !exact) return exact;
    auto recorder = takt::replay_recorder::start(app, path + ".replay");
    if (!recorder) return recorder.error();
    scene::play_until(app, halfway);
    if (auto saved = takt::save(app, path + ".save"); !saved) return saved;
    const takt::snapshot middle = app.snapshot();
    scene::play_until(app, halfway + 15);
    app.restore(middle);
    if (auto same = finish(app, path + ", after a restore"); !same) return same;
    return recorder->finish();
}

// The apps have another seed, which the files must overrule.
takt::result<> read_files(const edition& of, const std::string& path) {
    scene_app loaded(of, 2, 1);
    if (auto done = takt::load(loaded, path + ".save", scene::schema()); !done) return done;
    if (loaded.clock().tick() != halfway) return takt::error{path + ".save", "", "is of another tick"};
    if (auto same = finish(loaded, path + ".save"); !same) return same;

    scene_app replayed(of, 1, 1);
    auto player = takt::replay_player::open(path + ".replay");
    if (!player) return player.error();
    if (auto started = player->start(replayed, scene::schema()); !started) return started;
    if (auto played = player->run(); !played) return played;
    if (replayed.clock().tick() != scene::length) return takt::error{path + ".replay", "", "ends early"};
    return finish(replayed, path + ".replay");
}

} // namespace

int main(int count, char** values) {
    const std::vector<std::string> arguments(values + 1, values + count);
    if (arguments.size() < 2 || (arguments[0] != "write" && arguments[0] != "read")) {
        std::fputs("Usage: cross_scene write|read PATH...\n", stderr);
        return 2;
    }
    const auto run = arguments[0] == "write" ? write_files : read_files;
    for (std::size_t i = 1; i != arguments.size(); ++i)
        for (const edition& each : editions)
            if (const auto done = run(each, arguments[i] + each.suffix); !done) {
                std::fprintf(stderr, "cross_scene: %s\n", done.error().message().c_str());
                return 1;
            }
    std::puts(hexadecimal(scene::recorded_hash).c_str());
}
