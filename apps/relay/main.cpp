// takt-relay: a relay on a UDP port, for any Takt game.

#include <common/command_line.hpp>

#include <takt/ext/enet/host.hpp>
#include <takt/net/relay.hpp>

#include <csignal>
#include <cstdio>

namespace {

constexpr const char* usage = R"(Usage: takt-relay [OPTION...]

Holds the matches of any Takt game, until it is interrupted.

  --port N                     the UDP port; 0 picks a free one (default 7777)
  --address ADDRESS            where to listen; 0.0.0.0 lets other machines in (default 127.0.0.1)
  --matches N                  at most so many matches (default 64)
  --matches-per-address N      of those, begun from one address (default 16)
  --connections N              at most so many connections (default 1024)
  --connections-per-address N  of those, from one address (default 160)
  --save-size N                the largest compressed save, in MiB (default 16)
  --send-rate N                messages a second to each client (default 30)
  --timeout N                  drop a client after so many seconds of silence (default 5)
  --seat-hold N                keep its seats for so many seconds (default 60)
  --quiet                      print nothing after the first line
  --help                       print this text
)";

struct settings {
    takt::enet::listen_options socket{.port = 7777};
    takt::net::relay_options relay;
    bool quiet = false, help = false;
};

takt::result<settings> parse_flags(const std::vector<std::string>& arguments) {
    settings given;
    programs::command_line line;
    const auto number = [&](const std::string& name, std::uint64_t least, std::uint64_t most, auto set) {
        line.options[name] = [=](const std::string& text) -> takt::result<> {
            const takt::result<std::uint64_t> value = programs::read_number(name, text, least, most);
            if (!value) return value.error();
            set(static_cast<unsigned>(*value));
            return {};
        };
    };
    takt::net::relay_options& relay = given.relay;
    number("--port", 0, 65535, [&](unsigned n) { given.socket.port = static_cast<std::uint16_t>(n); });
    number("--matches", 1, 4000, [&](unsigned n) { relay.max_matches = n; });
    number("--matches-per-address", 1, 4000, [&](unsigned n) { relay.max_matches_per_address = n; });
    number("--connections", 1, 4000, [&](unsigned n) { relay.max_connections = n; });
    number("--connections-per-address", 1, 4000, [&](unsigned n) { relay.max_connections_per_address = n; });
    number("--save-size", 1, 256, [&](unsigned n) { relay.max_save_size = std::size_t{n} << 20U; });
    number("--send-rate", 1, 240, [&](unsigned n) { relay.messages_per_second = n; });
    number("--timeout", 1, 3600, [&](unsigned n) { relay.timeout = std::chrono::seconds(n); });
    number("--seat-hold", 0, 86400, [&](unsigned n) { relay.seat_hold = std::chrono::seconds(n); });
    line.options["--address"] = [&](const std::string& text) -> takt::result<> {
        if (text.empty()) return takt::error{{}, "--address", "needs an address"};
        given.socket.address = text;
        return {};
    };
    line.switches = {{"--quiet", &given.quiet}, {"--help", &given.help}, {"-h", &given.help}};
    line.refuse = [](const std::string& argument) {
        return takt::error{{}, argument, "is not an option; --help lists them"};
    };
    if (const takt::result<> parsed = line.parse(arguments); !parsed) return parsed.error();
    // A few more than the relay takes, so that it can tell those that it is full.
    given.socket.max_connections = relay.max_connections + 16;
    given.socket.max_connections_per_address = relay.max_connections_per_address + 4;
    return given;
}

void print_line(std::string_view line) {
    std::puts(std::string(line).c_str());
    std::fflush(stdout);
}

volatile std::sig_atomic_t interrupted = 0;

takt::result<> run(const std::vector<std::string>& arguments) {
    takt::result<settings> given = parse_flags(arguments);
    if (!given) return given.error();
    if (given->help) {
        std::fputs(usage, stdout);
        return {};
    }
    takt::result<takt::enet::host> socket = takt::enet::host::listen(given->socket);
    if (!socket) return socket.error();
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN); // whoever reads the log may go away
#endif
    if (!given->quiet) given->relay.log = print_line;
    takt::real_clock time;
    takt::net::relay relay(*socket, time, given->relay);
    print_line("listening on " + socket->address());
    while (interrupted == 0) {
        // Waking for each datagram would cost more than all else, so those of a millisecond are taken together.
        const std::chrono::nanoseconds idle = relay.update();
        const auto pause = std::min<std::chrono::nanoseconds>(idle, std::chrono::milliseconds(1));
        time.sleep_for(pause);
        socket->wait(idle - pause);
    }
    return {};
}

} // namespace

int main(int count, char** arguments) {
    const takt::result<> outcome = run({arguments + (count > 0 ? 1 : 0), arguments + count});
    if (!outcome) std::fprintf(stderr, "takt-relay: %s\n", outcome.error().message().c_str());
    return outcome ? 0 : 1;
}
