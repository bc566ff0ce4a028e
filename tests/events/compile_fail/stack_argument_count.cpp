// error: number of arguments differs
#include <takt/events/event_stack.hpp>

enum class door { opened, knocked, count };

int main() {
    const takt::event_stack<door, void(), void(int)> events;
#ifdef MISTAKE
    events.execute<door::knocked>();
#else
    events.execute<door::knocked>(3);
#endif
}
