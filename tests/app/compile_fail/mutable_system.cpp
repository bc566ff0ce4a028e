// error: it is called as const
#include <takt/app/app.hpp>

void set_up(takt::app<>& app) {
#ifdef MISTAKE
    app.on_tick("count", [count = 0]() mutable { ++count; });
#else
    app.on_tick("count", [](takt::local<int> count) { ++*count; });
#endif
}
