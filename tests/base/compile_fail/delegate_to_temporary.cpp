// error: cannot be a temporary
#include <takt/base/delegate.hpp>

struct door {
    void knock() const {}
};

int main() {
    const door front;
#ifdef MISTAKE
    takt::make_delegate<&door::knock>(door{})();
#else
    takt::make_delegate<&door::knock>(front)();
#endif
}
