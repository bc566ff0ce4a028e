// Loads a plugin, and lets it add a system.
#include "height.hpp"

#include <takt/app/app.hpp>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <cstdio>

// The library is never closed: it must outlive the app and its snapshots.
void* find_entry(const char* file, const char* name) {
#ifdef _WIN32
    const HMODULE library = LoadLibraryA(file);
    return library != nullptr ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
#else
    void* library = dlopen(file, RTLD_NOW);
    return library != nullptr ? dlsym(library, name) : nullptr;
#endif
}

int main() {
    void* entry = find_entry(GRAVITY_PLUGIN, "install");
    if (entry == nullptr) return 1;

    takt::app app;
    const takt::entity ball = app.world().spawn(height{10});
    app.install(reinterpret_cast<void (*)(takt::app_ref&)>(entry));
    app.step(3);
    std::printf("the ball is at %d m\n", app.world().get<const height>(ball)->metres);
}
