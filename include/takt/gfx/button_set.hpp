#pragma once

#include <takt/base/describe.hpp>

#include <cstddef>
#include <cstdint>

namespace takt {

/// What `Count` keys or buttons did between two ticks. A number out of range is a button that is never touched.
template <std::size_t Count>
class button_set {
public:
    /// It was down at some moment since the last tick, so a tap shorter than a tick counts.
    [[nodiscard]] constexpr bool held(int button) const noexcept { return test(down_, button) || pressed(button); }
    /// It went down since the last tick.
    [[nodiscard]] constexpr bool pressed(int button) const noexcept { return test(pressed_, button); }
    /// It came up since the last tick.
    [[nodiscard]] constexpr bool released(int button) const noexcept { return test(released_, button); }

    /// Records a change, and returns whether it is one. For a back end, and for scripted input.
    constexpr bool set(int button, bool down) noexcept {
        const auto index = static_cast<std::size_t>(button);
        if (index >= Count || test(down_, button) == down) return false;
        const std::uint64_t bit = std::uint64_t{1} << (index % 64);
        down_[index / 64] ^= bit;
        (down ? pressed_ : released_)[index / 64] |= bit;
        return true;
    }

    /// Forgets what went down and came up, and keeps what is down.
    constexpr void next_tick() noexcept {
        for (std::size_t i = 0; i < words; ++i) pressed_[i] = released_[i] = 0;
    }

    friend constexpr bool operator==(const button_set&, const button_set&) = default;
    friend TAKT_DESCRIBE_AS(button_set, "takt.sdl2.button_set<Count>", down_, pressed_, released_);

private:
    static constexpr std::size_t words = (Count + 63) / 64;

    static constexpr bool test(const std::uint64_t (&bits)[words], int button) noexcept {
        const auto index = static_cast<std::size_t>(button);
        return index < Count && ((bits[index / 64] >> (index % 64)) & 1U) != 0;
    }

    std::uint64_t down_[words]{};
    std::uint64_t pressed_[words]{};
    std::uint64_t released_[words]{};
};

} // namespace takt
