#pragma once

// The explorer's HTTP server: it guards the door, hands out the page, and posts requests to the app's thread.
// Only server.cpp sees cpp-httplib.

#include "mailbox.hpp"

#include <takt/base/result.hpp>

#include <cstdint>
#include <string>

namespace takt::detail::explore {

struct server_limits {
    std::size_t body_bytes = std::size_t{1} << 20U;
    double requests_a_second = 200;
    double burst = 400;
    std::chrono::milliseconds patience{5000}; ///< For the app's thread to begin an answer.
};

class server {
public:
    /// `requests` outlives it.
    explicit server(mailbox& requests, const server_limits& limits = {});
    server(const server&) = delete;
    server& operator=(const server&) = delete;
    /// Closes the mailbox.
    ~server();

    /// Takes a port of 127.0.0.1, or with zero a free one. It may be tried again after an error.
    result<std::uint16_t> take_port(std::uint16_t port);
    /// Starts to answer on that port.
    void start(std::string token);

private:
    class parts;
    std::unique_ptr<parts> parts_;
};

} // namespace takt::detail::explore
