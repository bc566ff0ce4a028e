#pragma once

#include <takt/base/describe.hpp>
#include <takt/base/precondition.hpp>

#include <cstdint>

namespace takt {

/// Random numbers that are the same on every platform, which the standard distributions are not. It is the SplitMix64
/// sequence: eight bytes of state, so it can live in a component. Not for secrets.
class rng {
public:
    constexpr rng() noexcept = default;
    constexpr explicit rng(std::uint64_t seed) noexcept : state_(seed) {}

    /// An unrelated generator for each key. This one does not advance.
    [[nodiscard]] constexpr rng fork(std::uint64_t key) const noexcept { return rng(mix(mix(state_ + step) ^ key)); }

    /// 64 random bits.
    constexpr std::uint64_t next() noexcept { return mix(state_ += step); }

    /// Uniform in [0, bound), without bias. The bound must not be zero.
    constexpr std::uint32_t below(std::uint32_t bound) {
        if (bound == 0) detail::fail("rng::below needs a bound of at least 1");
        std::uint64_t product = (next() >> 32) * bound;
        if (static_cast<std::uint32_t>(product) < bound)
            for (const std::uint32_t unfair = (0U - bound) % bound; static_cast<std::uint32_t>(product) < unfair;)
                product = (next() >> 32) * bound;
        return static_cast<std::uint32_t>(product >> 32);
    }

    /// Uniform in [low, high], both included.
    constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
        if (low > high) detail::fail("rng::between needs low <= high");
        const std::uint32_t count = static_cast<std::uint32_t>(high) - static_cast<std::uint32_t>(low) + 1;
        const std::uint32_t offset = count != 0 ? below(count) : static_cast<std::uint32_t>(next() >> 32);
        return static_cast<std::int32_t>(static_cast<std::uint32_t>(low) + offset);
    }

    /// Uniform in [0, 1), in steps of 2^-24.
    constexpr float unit() noexcept { return static_cast<float>(static_cast<std::int32_t>(next() >> 40)) * 0x1p-24F; }

    /// Uniform from `low` to `high`.
    constexpr float between(float low, float high) noexcept { return low + (high - low) * unit(); }

    /// True with this probability.
    constexpr bool chance(float probability) noexcept { return unit() < probability; }

    friend constexpr bool operator==(rng, rng) noexcept = default;

private:
    static constexpr std::uint64_t step = 0x9E37'79B9'7F4A'7C15U;

    static constexpr std::uint64_t mix(std::uint64_t bits) noexcept {
        bits = (bits ^ (bits >> 30)) * 0xBF58'476D'1CE4'E5B9U;
        bits = (bits ^ (bits >> 27)) * 0x94D0'49BB'1331'11EBU;
        return bits ^ (bits >> 31);
    }

    std::uint64_t state_ = 0;
    /// \cond
    friend TAKT_DESCRIBE_AS(rng, "takt.rng", state_);
    /// \endcond
};

} // namespace takt
