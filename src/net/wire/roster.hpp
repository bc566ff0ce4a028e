#pragma once

// Who is in each seat and what they press, and the frames that carry one tick's changes to that.
// The relay writes a frame for each tick, and each client applies them to a roster of its own.

#include "messages.hpp"

#include <array>
#include <vector>

namespace takt::detail::net {

namespace seat_flag {
inline constexpr unsigned present = 1, replaced = 2, returned = 4;
/// These two do not travel: they follow from a change of `present`.
inline constexpr unsigned joined = 8, left = 16;
} // namespace seat_flag

/// All that a frame says beside the state of the seats.
struct frame_news {
    struct order {
        unsigned seat;
        std::string_view bytes;
    };

    std::vector<order> orders;
    /// Not zero if this member is to save the state after the tick, for `receivers`. Everyone reports its hash.
    std::uint64_t donor = 0;
    std::vector<std::uint64_t> receivers;
    bool is_last = false;

    void clear() noexcept {
        orders.clear();
        receivers.clear();
        donor = 0;
        is_last = false;
    }
};

class roster {
public:
    struct seat_state {
        unsigned flags = 0;
        std::string input; ///< Empty for the default value.
    };

    /// Changes a seat, and appends to `frame` what tells a client so.
    void set(unsigned seat, unsigned flags, std::string_view input, std::string& frame);
    static void put_order(unsigned seat, std::string_view bytes, std::string& frame);
    static void put_save_request(std::uint64_t donor, std::span<const std::uint64_t> receivers, std::string& frame);
    static void put_end(std::string& frame);
    /// The frame that turns an empty roster into this one.
    [[nodiscard]] std::string as_frame() const;

    /// Takes any bytes. After false the roster is valid but unspecified.
    [[nodiscard]] bool apply(std::string_view frame, frame_news& news);

    [[nodiscard]] const seat_state& operator[](std::size_t seat) const noexcept { return seats_[seat]; }

private:
    bool apply_flags(unsigned seat, byte_reader& in, frame_news& news);

    std::array<seat_state, limit::seats> seats_;
};

} // namespace takt::detail::net
