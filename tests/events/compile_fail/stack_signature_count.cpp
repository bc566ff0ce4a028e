// error: one signature for each enumerator
#include <takt/events/event_stack.hpp>

enum class door { opened, knocked, count };

int main() {
#ifdef MISTAKE
    const takt::event_stack<door, void()> events;
#else
    const takt::event_stack<door, void(), void(int)> events;
#endif
}
