// error: type_needs_TAKT_TRAITS_tracked<health>
#include <takt/app/app_ref.hpp>

struct health {};
#ifndef MISTAKE
TAKT_TRAITS(health, takt::trait::tracked);
#endif

void install(takt::app_ref app) {
    app.on_tick("watch", [](takt::query<takt::changed<health>>) {});
}
