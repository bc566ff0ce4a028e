// error: last enumerator is `count`
#include <takt/events/event_stack.hpp>

enum class door { opened, count };
enum class gate { opened };

int main() {
#ifdef MISTAKE
    const takt::event_stack<gate, void()> events;
#else
    const takt::event_stack<door, void()> events;
#endif
}
