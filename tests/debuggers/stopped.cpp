// A program for GDB to stop in. commands.gdb says what to print there, and printed.txt what must come out.

#include <takt/app/app.hpp>

#include <thread>

namespace debugged {

struct place {
    float x, y;
};
struct hunter {
    takt::entity prey;
};
struct rare {
    int worth;
};
TAKT_TRAITS(rare, takt::trait::boxed);
struct frozen {};

void stop_here(takt::entity /*unused*/) {}

} // namespace debugged

int main() {
    using namespace debugged;
    takt::app app{takt::options{.threads = 1}};
    takt::world& world = app.world();
    world.spawn(place{0, 0}, rare{1});
    const takt::entity hare = world.spawn(place{1, 2}, rare{7});
    const takt::entity gone = world.spawn(place{});
    world.destroy(gone);
    world.add(world.spawn(place{3, 4}, hunter{hare}), frozen{});
    app.on_tick("hunt", [](takt::query<const hunter> hunters) {
        hunters.each([](takt::entity fox, const hunter&) { stop_here(fox); });
    });
    app.step();
    std::thread([hare] { stop_here(hare); }).join();
}
