// takt::uv watches a Winsock socket, and its header survives the macros of the real windows.h.

#ifdef _WIN32
#include <winsock2.h>

#include <takt/ext/uv/event_loop.hpp>

#include <cstdio>
#include <string>

int main() {
    takt::result<takt::uv::event_loop> events = takt::uv::event_loop::create(); // libuv starts Winsock
    const SOCKET mailbox = socket(AF_INET, SOCK_DGRAM, 0);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* const place = reinterpret_cast<sockaddr*>(&address);
    int size = sizeof address;
    if (!events || bind(mailbox, place, size) != 0 || getsockname(mailbox, place, &size) != 0) return 2;

    takt::result<takt::uv::descriptor_watch> watch = events->watch_socket(mailbox, takt::uv::interest::write);
    if (!watch) return std::puts(watch.error().message().c_str()), 1;
    std::string heard;
    watch->writable().connect([&](int from) {
        sendto(static_cast<SOCKET>(from), "hello", 5, 0, place, size);
        watch->set_interest(takt::uv::interest::read);
    });
    watch->readable().connect([&](int from) {
        char letters[16];
        if (const int count = recv(static_cast<SOCKET>(from), letters, sizeof letters, 0); count > 0)
            heard.assign(letters, static_cast<std::size_t>(count));
        events->quit();
    });
    events->run();
    std::printf("heard \"%s\"\n", heard.c_str());
    return heard == "hello" && !events->watch_socket(INVALID_SOCKET) ? 0 : 1;
}
#endif
