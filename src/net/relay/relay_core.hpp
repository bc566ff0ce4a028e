#pragma once

// What is behind `takt::net::relay`: the connections with their limits, and the matches that they join.
// Tests look at a match's stream through it.

#include "match.hpp"

#include <map>

namespace takt::detail::net {

class relay_core {
public:
    relay_core(transport& link, time_source& time, takt::net::relay_options options);
    relay_core(const relay_core&) = delete;
    relay_core& operator=(const relay_core&) = delete;
    ~relay_core();

    nanoseconds update();

    std::list<match> matches;
    std::map<connection_id, caller> callers;

private:
    void accept(const transport_event& event);
    void receive(caller& line, channel on, std::string_view bytes);
    void join(caller& line, const join_message& request);
    void found_match(caller& line, const join_message& request);
    void close_the_dead();

    transport& link_;
    time_source& time_;
    const takt::net::relay_options options_;
    nanoseconds now_{};
};

} // namespace takt::detail::net
