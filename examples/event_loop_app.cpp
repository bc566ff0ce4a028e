// An app on an event loop: bytes from a socket become the simulation's input, and the end of the stream quits.
#include <takt/app/app.hpp>
#include <takt/ext/uv/event_loop.hpp>

#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>

using namespace std::chrono_literals;

struct throttle {
    int notch = 0;
};

void drive(takt::input<throttle> driver, takt::local<int> metres, takt::service<const takt::clock> clock) {
    *metres += driver->notch;
    std::printf("tick %d: %d m\n", static_cast<int>(clock->tick()), *metres);
}

int main() {
    takt::app app{takt::options{.tick_rate = 10}};
    app.on_tick("drive", drive);

    takt::manual_clock time; // leave it out to run in real time
    takt::uv::event_loop events = *takt::uv::event_loop::create(time);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return 1;

    takt::uv::descriptor_watch cab = *events.watch(ends[0]);
    cab.readable().connect([&](int descriptor) {
        char digit = 0;
        const ssize_t size = read(descriptor, &digit, 1);
        if (size > 0) app.set_input(throttle{digit - '0'});
        if (size == 0) events.quit();
    });

    // These stand in for the other end of the line.
    events.timers().after(150ms, [&] {
        if (write(ends[1], "5", 1) != 1) std::perror("write");
    });
    events.timers().after(350ms, [&] { close(ends[1]); });

    app.run(events);
    cab.stop();
    close(ends[0]);
}
