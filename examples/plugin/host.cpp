// Loads a plugin, and lets it add a system.
#include "height.hpp"

#include <takt/app/app.hpp>

#include <dlfcn.h>

#include <cstdio>

int main() {
    void* library = dlopen(GRAVITY_PLUGIN, RTLD_NOW); // never closed: it must outlive the app and its snapshots
    void* entry = library != nullptr ? dlsym(library, "install") : nullptr;
    if (entry == nullptr) return 1;

    takt::app app;
    const takt::entity ball = app.world().spawn(height{10});
    app.install(reinterpret_cast<void (*)(takt::app_ref&)>(entry));
    app.step(3);
    std::printf("the ball is at %d m\n", app.world().get<const height>(ball)->metres);
}
