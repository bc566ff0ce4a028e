#pragma once

#include <takt/app/detail/parameter.hpp>
#include <takt/math/random.hpp>

namespace takt {

/// System parameter: random numbers keyed by the app's seed, this system's name, the tick, and an entity or number.
/// It keeps no state, so the numbers are the same in `par_each`, at any thread count and after a restore.
/// Asking twice in one tick with one key gives the same numbers twice: keep the generator.
class random_source {
public:
    /// \cond
    explicit random_source(rng base) noexcept : entities_(base.fork(0)), numbers_(base.fork(1)) {}
    /// \endcond

    [[nodiscard]] rng of(entity e) const noexcept { return entities_.fork(e.bits()); }
    [[nodiscard]] rng of(std::uint64_t key) const noexcept { return numbers_.fork(key); }

private:
    rng entities_;
    rng numbers_;
};

/// \cond
namespace detail {

rng rng_for_tick(const engine& app, std::uint64_t stream) noexcept;

template <class Runtime>
struct parameter<random_source, Runtime> {
    static constexpr unsigned use = only_reads;

    explicit parameter(binder& bind) : app(bind.app()), stream(bind.stream()) {}
    [[nodiscard]] random_source get() const noexcept { return random_source(rng_for_tick(app, stream)); }

    const engine& app;
    std::uint64_t stream;
};

} // namespace detail
/// \endcond
} // namespace takt
