#include <takt/ext/explorer/explorer.hpp>

#include "mailbox.hpp"
#include "rpc/service.hpp"
#include "server.hpp"
#include "token.hpp"

#include <takt/base/detail/scope_guard.hpp>

#include <cstdio>

namespace takt {
namespace detail::explore {

/// Decides when the app's thread answers. A *turn* is a frame's end or a `poll`: there the program expects anything.
class host final : public app_listener {
public:
    host(app_ref app, explorer_options options) : app_(app), service_(app, std::move(options)) {
        status = listen(service_.options);
        if (!service_.options.quiet) {
            const std::string line = status ? "explorer at " + url : "no explorer: " + status.error().message();
            std::FILE* const out = status ? stdout : stderr;
            static_cast<void>(std::fprintf(out, "%s\n", line.c_str()));
            static_cast<void>(std::fflush(out));
        }
        if (!status) return;
        app_view(app).attach(*this);
        if (service_.options.record_unwatched) service_.watch();
    }
    host(const host&) = delete;
    host& operator=(const host&) = delete;
    ~host() override {
        if (attached()) service_.leave();
    }

    void poll() {
        if (!attached()) return;
        require(app_view(app_).idle() && world_view(app_.world()).has_it_alone(),
                "explorer::poll is called between ticks, not from a system, a loop or an effect's handler");
        after_frame();
    }

    result<> status;
    std::string url;

private:
    static constexpr std::uint16_t usual_port = 7420;
    /// How long a request waits for a turn before it is answered after a tick.
    static constexpr std::chrono::milliseconds wait_for_turn{100};
    /// How long a paused app is held without a request. A browser may slow a hidden page to one request a minute.
    static constexpr std::chrono::minutes longest_hold{2};

    result<> listen(const explorer_options& options) {
        if (!options.token.empty() && !is_token(options.token))
            return error{{}, {}, "a token has 8 to 128 letters, digits, '-' and '_'"};
        result<std::uint16_t> port = server_.take_port(options.port.value_or(usual_port));
        if (!port && !options.port) port = server_.take_port(0);
        if (!port) return port.error();
        const std::string token = options.token.empty() ? token_for(*port) : options.token;
        url = "http://127.0.0.1:" + std::to_string(*port) + "/?token=" + token;
        server_.start(token);
        return {};
    }

    void after_frame() override {
        has_turns_ = true;
        waiting_since_.reset();
        if (!mail_.empty() && !serving_) serve(false);
    }

    void after_tick() override {
        service_.tick_ran();
        if (serving_ || (mail_.empty() && !service_.has_paused()) || app_view(app_).followed()) return;
        if (has_turns_ || app_.loop().running()) {
            if (mail_.empty()) return;
            const auto now = std::chrono::steady_clock::now();
            if (!waiting_since_) waiting_since_ = now;
            if (now - *waiting_since_ >= wait_for_turn) serve(false);
            return;
        }
        // This loop does nothing but step. Only by staying here can it be paused, and still be asked.
        for (serve(true); service_.has_paused(); serve(true))
            if (!mail_.wait(longest_hold)) app_.loop().resume();
    }

    void serve(bool holding) {
        serving_ = true;
        const scope_guard done{[&] { serving_ = false; }};
        service_.holds_the_loop = holding;
        mail_.serve(service_);
    }

    app_ref app_;
    service service_;
    mailbox mail_;
    server server_{mail_};
    std::optional<std::chrono::steady_clock::time_point> waiting_since_;
    bool has_turns_ = false;
    bool serving_ = false; ///< An answer may itself run ticks.
};

} // namespace detail::explore

explorer::explorer(app_ref app, explorer_options options) {
    detail::require(detail::app_view(app).idle(), "an explorer is made between ticks and frames");
    host_ = std::make_unique<detail::explore::host>(app, std::move(options));
}

explorer::~explorer() = default;

result<> explorer::status() const { return host_->status; }
const std::string& explorer::url() const noexcept { return host_->url; }
void explorer::poll() { host_->poll(); }

} // namespace takt
