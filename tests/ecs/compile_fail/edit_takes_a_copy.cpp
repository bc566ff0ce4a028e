// error: take C&, or the change is lost
#include <takt/ecs/commands.hpp>

struct health {
    int points;
};

void hurt(takt::commands commands, takt::entity e) {
#ifdef MISTAKE
    commands.edit<health>(e, [](health h) { --h.points; });
#else
    commands.edit<health>(e, [](health& h) { --h.points; });
#endif
}
