// An event-driven program without an app: a timer writes to a pipe, and a worker thread reports back.
#include <takt/ext/uv/event_loop.hpp>

#include <unistd.h>

#include <cstdio>
#include <thread>

using namespace std::chrono_literals;

int main() {
    takt::uv::event_loop events = *takt::uv::event_loop::create();
    int ends[2];
    if (pipe(ends) != 0) return 1;

    events.timers().after(1ms, [&] {
        if (write(ends[1], "ping", 4) != 4) std::perror("write");
        close(ends[1]);
    });

    std::thread worker;
    takt::uv::descriptor_watch incoming = *events.watch(ends[0]);
    incoming.readable().connect([&](int descriptor) {
        char text[16];
        const ssize_t size = read(descriptor, text, sizeof text);
        if (size > 0) std::printf("read %.*s\n", static_cast<int>(size), text);
        if (size != 0) return;

        std::puts("end of stream");
        incoming.stop();
        close(descriptor);
        worker = std::thread{[&events, remote = events.remote()] {
            remote.post([&events, answer = 6 * 7] { // runs on the loop's thread
                std::printf("the worker says %d\n", answer);
                events.quit();
            });
        }};
    });

    events.run();
    worker.join();
}
