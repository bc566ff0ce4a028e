// Built once for each set of flags that `check_floats` must notice, with FLAGGED as the namespace.
#include <takt/app/app_ref.hpp>

namespace FLAGGED {

void add_systems(takt::app_ref app, bool in_ticks) {
    if (in_ticks)
        app.on_tick("flagged", [] {});
    else
        app.on_frame("flagged", [] {});
}

bool can_fuse() {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
    return true;
#else
    return false;
#endif
}

} // namespace FLAGGED
