// error: an event handler takes
#include <takt/events/event_bus.hpp>

struct hit {};
struct miss {};

int main() {
    takt::event_bus bus;
#ifdef MISTAKE
    bus.subscribe<hit>([](const miss&) {});
#else
    bus.subscribe<hit>([](const hit&) {});
#endif
}
