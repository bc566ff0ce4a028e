// Compiled to assembly, which service_code.cmake reads.

#include <takt/app/app.hpp>

struct renderer {
    virtual ~renderer() = default;
    virtual void submit(int quads) = 0;
};

struct counting_renderer final : renderer {
    void submit(int quads) override { total += quads; }
    int total = 0;
};

// Keeps GCC from guessing that there is only one.
struct another_renderer final : renderer {
    void submit(int quads) override { last = quads; }
    int last = 0;
};

struct bound_statically {
    template <class Runtime>
    void update(takt::service<renderer, Runtime> out) const {
        out->submit(12345);
    }
};

struct bound_at_run_time {
    void update(takt::service<renderer> out) const { out->submit(12345); }
};

struct with_optional_stats {
    template <class Runtime>
    void update(takt::service<renderer, Runtime> out, takt::optional_service<takt::stats, Runtime> stats) const {
        out->submit(12345);
        stats.with([](auto& s) { s.count("quads", 1); });
    }
};

struct with_stats_present : with_optional_stats {};

void add_systems(takt::app<counting_renderer>& plain, takt::app<counting_renderer, takt::stats>& with_stats) {
    plain.on_frame("a", bound_statically{});
    plain.on_frame("b", bound_at_run_time{});
    plain.on_frame("c", with_optional_stats{});
    with_stats.on_frame("d", with_stats_present{});
}
