#pragma once

// What a client asks of the app, with no socket in sight: a JSON-RPC 2.0 body, or a save.
// The server reads one on its own thread, and has the app's thread work on it.

#include <takt/base/result.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace takt::detail::explore {

class service;

/// One call or a batch.
class rpc_request {
public:
    explicit rpc_request(std::string_view body);
    rpc_request(const rpc_request&) = delete;
    rpc_request& operator=(const rpc_request&) = delete;
    ~rpc_request();

    /// A body that is refused as a whole is done at once.
    [[nodiscard]] bool done() const noexcept;
    /// Returns `done`. Otherwise a `step` waits for ticks of the program's own loop: call it again after them.
    bool work_on(service& app);
    /// Empty if there were only notifications.
    [[nodiscard]] std::string answer() const;

private:
    struct parts;
    std::unique_ptr<parts> parts_;
};

struct save_request {
    /// Always true.
    bool work_on(service& app);

    result<std::string> bytes = std::string();
    std::uint64_t tick = 0;
};

} // namespace takt::detail::explore
