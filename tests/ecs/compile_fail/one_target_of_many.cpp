// error: this relation has many targets
#include <takt/ecs/entities.hpp>

struct sees {};
TAKT_DESCRIBE(sees);
TAKT_TRAITS(sees, takt::trait::many_targets);

bool sees_any(takt::entities all, takt::entity e) {
#ifdef MISTAKE
    return static_cast<bool>(all.target<sees>(e));
#else
    return !all.targets<sees>(e).empty();
#endif
}
