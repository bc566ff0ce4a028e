#include "ecs_entt.hpp"
#include "ecs_frame_app.hpp"

#include <array>

namespace bench::ecs {
namespace {

enum class variant : std::uint8_t { plain, holes, half, churn };

/// One in this many entities is destroyed, if any.
constexpr std::size_t share_gone(variant which) {
    return which == variant::holes ? 10 : which == variant::half ? 2 : SIZE_MAX;
}

template <variant Which, unsigned Threads = 1, way How = way::each>
void frame_with_takt(trial& trial) {
    takt::app app({.threads = Threads});
    const auto made = set_up_frame < How == way::simd ? way::simd : way::each > (app, trial.size());
    for (const takt::entity e : in_random_order(made, share_gone(Which))) app.world().destroy(e);
    if (How == way::compacted) app.world().compact();
    if (Which == variant::churn) app.on_tick("churn", churn);
    time_frames(trial, [&] { app.step(); });
    check_frame(trial, app.world());
}

// The entities that have one set of components, packed.
struct arrays {
    std::vector<position> places;
    std::vector<velocity> speeds;
    std::vector<health> lives;
    std::vector<damage> harms;
    std::vector<owner> sides;
    std::vector<sprite> looks;
    std::vector<data> blocks;
};

template <class Body, class... T>
[[gnu::noinline]] void raw_loop(std::size_t count, T* __restrict... values) {
    for (std::size_t i = 0; i != count; ++i) Body{}(values[i]...);
}

template <class Body, class... T>
void each_of(std::array<arrays, 4>& sets, std::vector<T> arrays::*... members) {
    for (arrays& set : sets) raw_loop<Body>(std::min({(set.*members).size()...}), (set.*members).data()...);
}

template <variant Which>
void frame_with_arrays(trial& trial) {
    std::vector<bool> gone(trial.size());
    for (const std::uint32_t id : shuffled(trial.size(), share_gone(Which))) gone[id] = true;
    std::array<arrays, 4> sets;
    for (std::uint32_t id = 0; id != trial.size(); ++id) {
        if (gone[id]) continue;
        const unit made = unit_of(id);
        arrays& set = sets[(has_velocity(id) ? 1U : 0U) + (has_data(id) ? 2U : 0U)];
        set.places.push_back(made.place);
        set.lives.push_back(made.life);
        set.harms.push_back(made.harm);
        set.sides.push_back(made.side);
        set.looks.push_back(made.look);
        if (has_velocity(id)) set.speeds.push_back(made.speed);
        if (has_data(id)) set.blocks.push_back(made.block);
    }
    time_frames(trial, [&] {
        each_of<move>(sets, &arrays::places, &arrays::speeds);
        each_of<update_data>(sets, &arrays::blocks);
        each_of<pick_velocity>(sets, &arrays::speeds, &arrays::blocks);
        each_of<step_health>(sets, &arrays::lives);
        each_of<apply_damage>(sets, &arrays::lives, &arrays::harms);
        each_of<choose_sprite>(sets, &arrays::looks, &arrays::sides, &arrays::lives);
        each_of<place_sprite>(sets, &arrays::looks, &arrays::places);
    });
    std::uint64_t sum = 0;
    for (const arrays& set : sets)
        for (std::size_t i = 0; i != set.places.size(); ++i) sum += digest(set.places[i], set.lives[i], set.looks[i]);
    trial.checksum(sum);
}

side entt_side(const char* name, variant which, [[maybe_unused]] bool groups) {
    [[maybe_unused]] const auto before =
        which == variant::holes ? with_entt::history::holes : with_entt::history::fresh;
    return {name,
            BENCH_IF(ENTT, [=](trial& trial) { with_entt::frame(trial, before, which == variant::churn, groups); })};
}

const add frame_row{
    {.name = "ecs.frame",
     .target = 1.05,
     .sizes = usual_sizes,
     .takt = frame_with_takt<variant::plain>,
     .baselines = {{"raw arrays", frame_with_arrays<variant::plain>}},
     .others = {entt_side("EnTT views", variant::plain, false), entt_side("EnTT groups", variant::plain, true)},
     .seconds = 4}};

const add holes_row{
    {.name = "ecs.frame_holes",
     .target = 1.25,
     .sizes = usual_sizes,
     .takt = frame_with_takt<variant::holes, 1, way::simd>,
     .baselines = {{"packed arrays", frame_with_arrays<variant::holes>}},
     .beside = {{"par_each", frame_with_takt<variant::holes>}},
     .others = {entt_side("EnTT views", variant::holes, false), entt_side("EnTT groups", variant::holes, true)}}};

const add half_row{{.name = "ecs.frame_half",
                    .target = 1.40,
                    .sizes = usual_sizes,
                    .takt = frame_with_takt<variant::half, 1, way::compacted>,
                    .baselines = {{"packed arrays", frame_with_arrays<variant::half>}},
                    .beside = {{"par_each_simd, not compacted", frame_with_takt<variant::half, 1, way::simd>},
                               {"par_each, not compacted", frame_with_takt<variant::half>}}}};

const add churn_row{
    {.name = "ecs.frame_churn",
     .target = 0.5,
     .sizes = usual_sizes,
     .takt = frame_with_takt<variant::churn>,
     .baselines = {entt_side("EnTT views", variant::churn, false), entt_side("EnTT groups", variant::churn, true)}}};

const add threads_row{{.name = "ecs.frame_threads",
                       .target = 0.55,
                       .statistic = statistic::median,
                       .sizes = usual_sizes,
                       .takt = frame_with_takt<variant::plain, 2>,
                       .baselines = {{"Takt, 1 thread", frame_with_takt<variant::plain>}},
                       .seconds = 4}};

const add churn_threads_row{{.name = "ecs.churn_threads",
                             .target = 0.55,
                             .statistic = statistic::median,
                             .sizes = usual_sizes,
                             .takt = frame_with_takt<variant::churn, 2>,
                             .baselines = {{"Takt, 1 thread", frame_with_takt<variant::churn>}},
                             .seconds = 4}};

const add tiny_row{{.name = "ecs.frame_tiny",
                    .target = 1,
                    .statistic = statistic::median,
                    .sizes = {100},
                    .takt = frame_with_takt<variant::plain, 2>,
                    .baselines = {entt_side("EnTT views", variant::plain, false)},
                    .others = {entt_side("EnTT groups", variant::plain, true)}}};

} // namespace
} // namespace bench::ecs
