#pragma once

// Where a client leaves its figures and latest events for an inspector. The app owns it, and it needs no library, so an
// inspector works with and without takt::net.

#include "app/app_view.hpp"

#include <takt/net/status.hpp>

#include <deque>

namespace takt::detail::net {

class status_board final : public app_listener {
public:
    static constexpr std::size_t events_kept = 100;

    static status_board& of(const app_ref& app) { return app_view(app).listener<status_board>(); }

    /// For a new client, whose time starts at zero.
    void begin() noexcept {
        has_client = true;
        status = earlier_ = {};
        earlier_at_ = {};
        events.clear();
    }

    void post(const takt::net::client_status& latest, std::chrono::nanoseconds now) noexcept {
        status = latest;
        const double span = std::chrono::duration<double>(now - earlier_at_).count();
        if (span < 1) return;
        bytes_up_a_second = static_cast<double>(status.bytes_sent - earlier_.bytes_sent) / span;
        bytes_down_a_second = static_cast<double>(status.bytes_received - earlier_.bytes_received) / span;
        earlier_ = status;
        earlier_at_ = now;
    }

    bool has_client = false;
    takt::net::client_status status;
    double bytes_up_a_second = 0;
    double bytes_down_a_second = 0;
    std::deque<takt::net::client_event> events;

private:
    takt::net::client_status earlier_;
    std::chrono::nanoseconds earlier_at_{};
};

} // namespace takt::detail::net
