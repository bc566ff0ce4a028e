#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/state/save_schema.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace takt {

/// \cond
namespace detail::explore {
class host;
} // namespace detail::explore
/// \endcond

struct explorer_options {
    /// On 127.0.0.1. Zero picks a free one. Without a port it takes 7420, or a free one if that is in use.
    std::optional<std::uint16_t> port = {};
    std::string title = "Takt"; ///< For the page to show.
    /// 8 to 128 letters, digits, `-` and `_`. Without one it is random, and kept for the port in a file that only this
    /// user can read, so that an open page finds a restarted program.
    std::string token = {};
    std::size_t history_ticks = 600;                      ///< How far back the timeline goes.
    std::size_t history_memory = std::size_t{512} << 20U; ///< Fewer ticks are kept if they would need more bytes.
    bool record_unwatched = false;                        ///< So that the history is there when a browser first comes.
    bool read_only = false;             ///< No edits, pausing or going back. A match or a replay needs no telling.
    bool quiet = false;                 ///< Prints neither the URL nor a failure to listen.
    save_schema schema = save_schema(); ///< For the saves that it hands out.
};

/// Serves a web page that shows a running app, edits it between ticks and goes back through its recent ticks.
///
///     takt::explorer explorer{app};   // prints "explorer at http://127.0.0.1:7420/?token=..."
///     app.run();
///
/// Requests are answered on the thread that runs the app: after a frame, in `poll`, and after a tick if neither has
/// come lately. An answer may do what that thread could: edit, step or restore. So keep no reference to a component
/// across those calls. Make and destroy the explorer on that thread, outside systems. It may outlive the app.
class explorer {
public:
    /// If it cannot listen, `status` says why, and the app runs without it.
    explicit explorer(app_ref app, explorer_options options = {});
    explorer(const explorer&) = delete;
    explorer& operator=(const explorer&) = delete;
    /// Refuses the requests that are waiting, and ends its threads.
    ~explorer();

    [[nodiscard]] result<> status() const;
    /// With the token. Empty if it is not listening.
    [[nodiscard]] const std::string& url() const noexcept;

    /// Answers the requests that are waiting. It is for a loop of your own that runs no frames, and must be called
    /// while that is paused too. Not from inside a system or an effect's handler.
    void poll();

private:
    std::unique_ptr<detail::explore::host> host_;
};

} // namespace takt
