#pragma once

#include <takt/math/random.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <vector>

namespace netcode {

struct link_quality {
    std::int32_t least_delay = 0; ///< In frames. Each message gets its own, so they overtake each other.
    std::int32_t most_delay = 0;
    float loss = 0;
    float duplication = 0;
};

/// A network in memory.
class simulated_link {
public:
    struct packet {
        unsigned from;
        unsigned to;
        std::vector<std::byte> bytes;
    };

    simulated_link(link_quality quality, std::uint64_t seed) : quality_(quality), dice_(seed) {}

    void send(unsigned from, unsigned to, std::span<const std::byte> bytes) {
        if (dice_.chance(quality_.loss)) return;
        do {
            under_way_.insert({now_ + dice_.between(quality_.least_delay, quality_.most_delay),
                               {from, to, {bytes.begin(), bytes.end()}}});
        } while (dice_.chance(quality_.duplication));
    }

    /// Hands over what is due, and moves on to the next frame.
    template <class Receive>
    void deliver(Receive receive) {
        for (; !under_way_.empty() && under_way_.begin()->first <= now_; under_way_.erase(under_way_.begin()))
            receive(under_way_.begin()->second);
        ++now_;
    }

private:
    link_quality quality_;
    takt::rng dice_;
    std::int64_t now_ = 0;
    std::multimap<std::int64_t, packet> under_way_;
};

} // namespace netcode
