#include "harness/bench.hpp"

#include <takt/ecs/world.hpp>
#include <takt/math/functions.hpp>
#include <takt/math/random.hpp>

#include <cmath>

namespace bench::math {
namespace {

struct heading {
    float angle;
};
struct facing {
    float x, y;
};

constexpr auto face_with_takt = [](facing& f, const heading& h) {
    f = {takt::math::cos(h.angle), takt::math::sin(h.angle)};
};
constexpr auto face_with_c = [](facing& f, const heading& h) { f = {std::cos(h.angle), std::sin(h.angle)}; };

template <const auto& Body, bool Simd = false>
void face(trial& trial) {
    takt::world world;
    takt::rng random(1);
    for (std::size_t i = 0; i != trial.size(); ++i)
        world.spawn(heading{random.between(-takt::math::pi, takt::math::pi)}, facing{});
    const auto all = world.query<facing, const heading>();
    for (int sample = 0; sample != 10; ++sample)
        trial.time(trial.size(), [&] {
            if constexpr (Simd)
                all.par_each_simd(Body);
            else
                all.par_each(Body);
        });

    // The sides may differ in the last bit, so this counts the results that are within it.
    std::size_t right = 0;
    all.each([&](const facing& f, const heading& h) {
        const double angle = h.angle;
        if (std::abs(f.x - std::cos(angle)) < 0x1p-24 && std::abs(f.y - std::sin(angle)) < 0x1p-24) ++right;
    });
    trial.checksum(right);
}

const add sin_cos_row{{.name = "math.sin_cos",
                       .target = 0.80,
                       .sizes = {100'000, 10'000},
                       .takt = face<face_with_takt>,
                       .baselines = {{"the C library", face<face_with_c>}},
                       .beside = {{"par_each_simd", face<face_with_takt, true>}}}};

} // namespace
} // namespace bench::math
