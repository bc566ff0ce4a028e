// error: move_only_inplace_function
#include <takt/base/inplace_function.hpp>

struct unique {
    unique() = default;
    unique(unique&&) = default;
    void operator()() const {}
};

int main() {
#ifdef MISTAKE
    const takt::inplace_function<void()> stored = unique{};
#else
    const takt::move_only_inplace_function<void()> stored = unique{};
#endif
}
