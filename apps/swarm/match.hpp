#pragma once

// The game as one machine of a match on a relay. In a build without takt::enet, joining is an error.

#include "flags.hpp"
#include "game.hpp"

#include <takt/net/status.hpp>

#include <functional>
#include <memory>

namespace swarm {

class match {
public:
    /// The app has the game. `tell` hears of each event of the connection.
    static takt::result<std::unique_ptr<match>> join(takt::app_ref app, const flags& given,
                                                     std::function<void(const std::string&)> tell);
    virtual ~match() = default;

    /// Runs the ticks that are due.
    virtual takt::result<> update(takt::function_ref<controls()> read) = 0;
    /// Sleeps until more is due, for at most `longest`.
    virtual void wait(std::chrono::nanoseconds longest) = 0;

    [[nodiscard]] virtual const takt::net::client_status& status() const = 0;
    [[nodiscard]] virtual float alpha() const = 0;
    /// Nothing for a spectator.
    [[nodiscard]] virtual std::optional<unsigned> seat() const = 0;
    [[nodiscard]] bool ended() const { return status().state == takt::net::client_state::ended; }
};

} // namespace swarm
