#include "harness/bench.hpp"

#include <takt/app/app.hpp>
#include <takt/gfx/draw_list.hpp>

#include <algorithm>
#include <bit>
#include <random>

#if defined(__clang__)
#pragma clang diagnostic ignored "-Wdeprecated-declarations" // Inside the std::stable_sort of libstdc++ 12.
#endif

namespace gfx_benchmarks {

struct position {
    float x, y;
};

struct look {
    std::uint32_t frame;
    int layer;
};

constexpr takt::pixel_size screen{1920, 1080};
constexpr takt::camera camera{.center = {100, 50}, .zoom = 2};
constexpr int frames = 6;

/// Every sprite is on the screen, so every one is sorted.
template <class Add>
void make_scene(std::size_t count, Add add) {
    std::mt19937 random{1};
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    for (std::size_t i = 0; i < count; ++i)
        add(position{static_cast<float>(below(900) - 350), static_cast<float>(below(500) - 200)},
            look{static_cast<std::uint32_t>(below(16)), below(8)});
}

std::vector<takt::texture_region> make_regions() {
    std::vector<takt::texture_region> regions;
    regions.reserve(16);
    for (int i = 0; i < 16; ++i)
        regions.emplace_back(takt::texture{1, 256, 16}, takt::sprite_frame{.area = {16 * i, 0, 16, 16}});
    return regions;
}

void check(bench::trial& trial, std::span<const takt::draw_batch> batches) {
    for (const takt::draw_batch& batch : batches) {
        std::uint64_t sum = batch.texture_id;
        for (const takt::quad& quad : batch.quads)
            sum = sum * 31 + std::bit_cast<std::uint64_t>(quad.origin) + std::bit_cast<std::uint64_t>(quad.source);
        trial.checksum(sum);
    }
}

/// Draws nothing: the row ends where a back end begins.
class idle_renderer final : public takt::renderer {
public:
    takt::result<takt::texture> load_texture(std::string_view /*path*/) override { return takt::texture{}; }
    takt::result<takt::texture> create_texture(takt::pixel_size /*size*/,
                                               std::span<const takt::color> /*pixels*/) override {
        return takt::texture{};
    }
    void destroy_texture(takt::texture /*unused*/) override {}
    [[nodiscard]] takt::pixel_size size() const override { return screen; }
    void show(const takt::picture& frame) override {
        if (checked != nullptr) check(*checked, frame.batches);
    }

    bench::trial* checked = nullptr;
};

template <unsigned Threads>
void with_takt(bench::trial& trial) {
    const std::vector<takt::texture_region> regions = make_regions();
    idle_renderer out;
    out.camera = camera;
    takt::app app{takt::options{.threads = Threads}, out};
    make_scene(trial.size(), [&](position p, look l) { app.world().spawn(p, l); });
    app.on_frame("draw", [&](takt::query<const position, const look> sprites, takt::draw_list draw) {
        sprites.par_each([&](const position& p, const look& l) {
            draw.sprite(regions[l.frame], {.position = {p.x, p.y}, .layer = l.layer});
        });
    });
    for (int i = 0; i < 3; ++i) app.frame({});
    for (int i = 0; i < frames; ++i) trial.time(trial.size(), [&] { app.frame({}); });
    out.checked = &trial;
    app.frame({});
}

/// What one would write by hand: place each quad, skip it if it is off the screen, sort, and cut into batches.
class sorted_list {
public:
    void add(const takt::texture_region& region, position at, int layer) {
        const takt::quad shape{{(region.origin.x + at.x - view_.center.x) * view_.zoom + screen.w / 2.0f,
                                (region.origin.y + at.y - view_.center.y) * view_.zoom + screen.h / 2.0f},
                               {region.across.x * view_.zoom, 0},
                               {0, region.down.y * view_.zoom},
                               region.source};
        if (shape.origin.x < screen.w && shape.origin.y < screen.h && shape.origin.x + shape.across.x > 0 &&
            shape.origin.y + shape.down.y > 0)
            commands_.push_back({shape, region.texture_id, layer});
    }

    std::span<const takt::draw_batch> finish() {
        std::stable_sort(commands_.begin(), commands_.end(),
                         [](const command& a, const command& b) { return a.layer < b.layer; });
        quads_.resize(commands_.size());
        batches_.clear();
        for (std::size_t first = 0, last = 0; first < commands_.size(); first = last) {
            const std::uint32_t texture = commands_[first].texture;
            for (; last < commands_.size() && commands_[last].texture == texture; ++last)
                quads_[last] = commands_[last].shape;
            batches_.push_back({texture, takt::blend_mode::alpha, {quads_.data() + first, last - first}});
        }
        commands_.clear();
        return batches_;
    }

private:
    struct command {
        takt::quad shape;
        std::uint32_t texture;
        int layer;
    };

    takt::camera view_ = camera;
    std::vector<command> commands_;
    std::vector<takt::quad> quads_;
    std::vector<takt::draw_batch> batches_;
};

void with_stable_sort(bench::trial& trial) {
    const std::vector<takt::texture_region> regions = make_regions();
    std::vector<position> positions;
    std::vector<look> looks;
    make_scene(trial.size(), [&](position p, look l) {
        positions.push_back(p);
        looks.push_back(l);
    });
    sorted_list list;
    const auto frame = [&] {
        for (std::size_t i = 0; i < positions.size(); ++i)
            list.add(regions[looks[i].frame], positions[i], looks[i].layer);
        return list.finish();
    };
    for (int i = 0; i < 3; ++i) frame();
    for (int i = 0; i < frames; ++i) trial.time(trial.size(), frame);
    check(trial, frame());
}

const bench::add record_row{{.name = "gfx.record",
                             .target = 0.30,
                             .statistic = bench::statistic::median,
                             .sizes = {100'000},
                             .takt = with_takt<2>,
                             .baselines = {{"std::stable_sort", with_stable_sort}},
                             .others = {{"Takt, 1 thread", with_takt<1>}}}};

} // namespace gfx_benchmarks
