// error: key is an integer, an enum
#include <takt/events/event_bus.hpp>

int main() {
    takt::event_bus bus;
#ifdef MISTAKE
    bus.channel("red").publish(1);
#else
    bus.channel(7).publish(1);
#endif
}
