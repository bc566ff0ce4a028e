// error: larger than the Capacity
#include <takt/base/inplace_function.hpp>

struct large {
    char bytes[72];
    void operator()() const {}
};

int main() {
#ifdef MISTAKE
    const takt::inplace_function<void(), 64> stored = large{};
#else
    const takt::inplace_function<void(), 72> stored = large{};
#endif
}
