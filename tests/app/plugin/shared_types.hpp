#pragma once

#include <takt/app/app.hpp>

// What the host and the plugin both compile.
namespace shared {

struct fuel {
    int litres;
};
TAKT_DESCRIBE(fuel, litres);
TAKT_TRAITS(fuel, takt::trait::tracked);

struct burnt {
    int litres;
};
TAKT_DESCRIBE(burnt, litres);

struct horn {
    horn() = default;
    horn(const horn&) = delete;
    horn& operator=(const horn&) = delete;
    virtual ~horn() = default;
    virtual void sound() = 0;
};

struct plugin {
    const takt::type_info* fuel_type;
    void (*install)(takt::app_ref app);
    takt::entity (*spawn_tank)(takt::world& in, int litres);
    std::size_t (*count_private)(takt::world& in);
    void (*use_private_service)(takt::app_ref app);
    void (*use_other_layout)(takt::world& in);
};

} // namespace shared
