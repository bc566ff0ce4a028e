#include "server.hpp"

#include "page_files.hpp"
#include "rpc/request.hpp"
#include "token.hpp"

#include <httplib.h>

#include <charconv>
#include <thread>

namespace takt::detail::explore {
namespace {

using httplib::Request;
using httplib::Response;

constexpr std::size_t thread_count = 8;
constexpr const char* loopback = "127.0.0.1";

httplib::Headers safety_headers() {
    return {{"Content-Security-Policy",
             "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
             "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
            {"X-Content-Type-Options", "nosniff"},
            {"Referrer-Policy", "no-referrer"},
            {"Cross-Origin-Resource-Policy", "same-origin"},
            {"Cross-Origin-Opener-Policy", "same-origin"},
            {"Cache-Control", "no-store"}};
}

const char* media_type(std::string_view name) noexcept {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".js") ? "text/javascript; charset=utf-8" : "image/svg+xml";
}

/// Always false, for a guard to return.
bool refuse(Response& response, int status, const std::string& why) {
    response.status = status;
    response.set_content(why + '\n', "text/plain; charset=utf-8");
    return false;
}

/// The library's default lets a second program take the same port, and with it some of the requests.
void claim_port(socket_t socket) {
#ifdef _WIN32
    constexpr int option = SO_EXCLUSIVEADDRUSE;
#else
    constexpr int option = SO_REUSEADDR;
#endif
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, option, reinterpret_cast<const char*>(&on), sizeof on);
}

} // namespace

class server::parts {
public:
    parts(mailbox& requests, const server_limits& limits) : mail_(requests), limits_(limits), allowance_(limits.burst) {
        http_.new_task_queue = [] { return new httplib::ThreadPool(thread_count); };
        http_.set_socket_options([this](socket_t socket) { claim_port(socket_ = socket); });
        http_.set_tcp_nodelay(true).set_default_headers(safety_headers());
        // One request to a connection: no thread waits on an idle one, and an unread body is never taken for a request.
        http_.set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_read_timeout(2).set_write_timeout(2);
        http_.set_pre_routing_handler([this](const Request& request, Response& response) {
            return answer_at_once(request, response) ? httplib::Server::HandlerResponse::Handled
                                                     : httplib::Server::HandlerResponse::Unhandled;
        });
        http_.Post("/rpc", [this](const Request& request, Response& response, const httplib::ContentReader& read) {
            answer_calls(request, response, read);
        });
    }
    parts(const parts&) = delete;
    parts& operator=(const parts&) = delete;
    ~parts() {
        mail_.close();
        if (!listener_.joinable()) return;
        while (!http_.is_running() && !stopped_) std::this_thread::yield(); // before that, `stop` does nothing
        http_.stop();
        listener_.join();
    }

    result<std::uint16_t> take_port(std::uint16_t port) {
        const int taken = port == 0 ? http_.bind_to_any_port(loopback) : http_.bind_to_port(loopback, port) ? port : -1;
        if (taken < 0) {
            http_.stop(); // Until then, later versions of the library refuse every other port too.
            return error{
                {}, {}, "cannot listen on 127.0.0.1:" + std::to_string(port) + ": it is in use, or not allowed"};
        }
        ::listen(socket_, SOMAXCONN); // The library's backlog is shorter than a browser's first requests.
        port_ = std::to_string(taken);
        return static_cast<std::uint16_t>(taken);
    }

    void start(std::string token) {
        token_ = std::move(token);
        listener_ = std::thread([this] {
            http_.listen_after_bind();
            stopped_ = true;
        });
    }

private:
    /// False for a call, whose body is still to be read.
    bool answer_at_once(const Request& request, Response& response) {
        // Compressing an answer would take longer than loopback takes to carry it, and none is served in ranges.
        const_cast<Request&>(request).headers.erase("Accept-Encoding");
        const_cast<Request&>(request).ranges.clear();
        const bool is_call = request.path == "/rpc";
        if (is_call && request.method == "POST") return !check_body(request, response);
        if (!check_site(request, response)) return true;
        if (is_call || (request.method != "GET" && request.method != "HEAD")) {
            response.set_header("Allow", is_call ? "POST" : "GET, HEAD");
            refuse(response, 405, is_call ? "/rpc takes POST" : "only /rpc takes more than GET");
        } else if (request.path == "/save") {
            if (check_token(request, response) && check_rate(response)) answer_save(response);
        } else {
            answer_file(request, response);
        }
        return true;
    }

    bool check_body(const Request& request, Response& response) const {
        const std::string length = request.get_header_value("Content-Length");
        std::size_t bytes = 0;
        const auto [end, fault] = std::from_chars(length.data(), length.data() + length.size(), bytes);
        if (request.get_header_value_count("Content-Length") != 1 || request.has_header("Transfer-Encoding") ||
            fault == std::errc::invalid_argument || end != length.data() + length.size())
            return refuse(response, 411, "a request needs one Content-Length");
        if (fault != std::errc{} || bytes > limits_.body_bytes)
            return refuse(response, 413, "a request has at most " + std::to_string(limits_.body_bytes) + " bytes");
        if (request.has_header("Content-Encoding") || request.is_multipart_form_data())
            return refuse(response, 415, "a request is plain JSON");
        return true;
    }

    /// A page of another site can reach loopback, also under a name of its own that it has pointed there.
    bool check_site(const Request& request, Response& response) const {
        const std::string host = request.get_header_value("Host");
        if (request.get_header_value_count("Host") != 1 ||
            (host != std::string(loopback) + ':' + port_ && host != "localhost:" + port_))
            return refuse(response, 403, "the Host must be 127.0.0.1:" + port_ + " or localhost:" + port_);
        const std::size_t origins = request.get_header_value_count("Origin");
        if (origins > 1 || (origins == 1 && request.get_header_value("Origin") != "http://" + host))
            return refuse(response, 403, "only the explorer's own page may call it");
        return true;
    }

    bool check_token(const Request& request, Response& response) const {
        if (same_token(request.get_header_value("Authorization"), "Bearer " + token_) ||
            same_token(request.get_param_value("token"), token_))
            return true;
        response.set_header("WWW-Authenticate", "Bearer");
        return refuse(response, 401, "the token is missing or wrong: use the URL that the program printed");
    }

    /// Only requests with the token count, so that no stranger can use the allowance up.
    bool check_rate(Response& response) {
        const std::lock_guard lock(rate_mutex_);
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double> idle = now - std::exchange(last_request_, now);
        allowance_ = (std::min)(allowance_ + idle.count() * limits_.requests_a_second, limits_.burst);
        if (allowance_ >= 1) {
            allowance_ -= 1;
            return true;
        }
        response.set_header("Retry-After", "1");
        return refuse(response, 429, "too many requests: send fewer, or several calls as one batch");
    }

    bool run_on_app(mailbox::task work, Response& response) {
        const mailbox::outcome outcome = mail_.submit(std::move(work), limits_.patience);
        if (outcome == mailbox::outcome::done) return true;
        return refuse(response, 503,
                      outcome == mailbox::outcome::closed
                          ? "the program is ending"
                          : "the app's thread is busy, or its loop neither runs nor calls explorer::poll");
    }

    void answer_file(const Request& request, Response& response) const {
        const std::string path = request.path == "/" ? "/index.html" : request.path;
        for (const page_file& file : page_files()) {
            if (path != std::string("/") + file.name) continue;
            if (path.ends_with(".html") && !check_token(request, response)) return;
            response.status = 200;
            return response.set_content(reinterpret_cast<const char*>(file.bytes), file.size, media_type(path));
        }
        refuse(response, 404, "there is no such file");
    }

    void answer_save(Response& response) {
        const auto asked = std::make_shared<save_request>();
        if (!run_on_app([asked](service& app) { return asked->work_on(app); }, response)) return;
        if (!asked->bytes) return void(refuse(response, 409, asked->bytes.error().message()));
        response.status = 200;
        response.set_header("Content-Disposition",
                            "attachment; filename=\"tick-" + std::to_string(asked->tick) + ".save\"");
        response.set_header("Content-Type", "application/octet-stream");
        response.body = *std::move(asked->bytes);
    }

    // The body is read before a refusal too: a client that is cut off while it sends never sees the reason.
    void answer_calls(const Request& request, Response& response, const httplib::ContentReader& read) {
        std::string body;
        const auto deadline = std::chrono::steady_clock::now() + limits_.patience;
        const bool whole = read([&](const char* bytes, std::size_t count) {
            body.append(bytes, count);
            return body.size() <= limits_.body_bytes && std::chrono::steady_clock::now() < deadline;
        });
        if (!whole) return void(refuse(response, 400, "the request's body did not arrive"));
        if (!check_site(request, response) || !check_token(request, response) || !check_rate(response)) return;
        const auto calls = std::make_shared<rpc_request>(body);
        if (!calls->done() && !run_on_app([calls](service& app) { return calls->work_on(app); }, response)) return;
        const std::string answer = calls->answer();
        response.status = answer.empty() ? 204 : 200;
        if (!answer.empty()) response.set_content(answer, "application/json");
    }

    mailbox& mail_;
    const server_limits limits_;
    std::string port_;
    std::string token_;

    std::mutex rate_mutex_;
    double allowance_;
    std::chrono::steady_clock::time_point last_request_ = std::chrono::steady_clock::now();

    httplib::Server http_;
    socket_t socket_{};
    std::thread listener_;
    std::atomic<bool> stopped_{false};
};

server::server(mailbox& requests, const server_limits& limits) : parts_(std::make_unique<parts>(requests, limits)) {}
server::~server() = default;

result<std::uint16_t> server::take_port(std::uint16_t port) { return parts_->take_port(port); }
void server::start(std::string token) { parts_->start(std::move(token)); }

} // namespace takt::detail::explore
