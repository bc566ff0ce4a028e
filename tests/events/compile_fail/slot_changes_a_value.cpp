// error: reaches it as const
#include <takt/events/signal.hpp>

int main() {
    takt::signal<void(int)> changed;
#ifdef MISTAKE
    changed.connect([](int& value) { ++value; });
#else
    changed.connect([](const int&) {});
#endif
}
