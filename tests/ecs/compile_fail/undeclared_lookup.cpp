// error: component_is_not_declared_in_the_query.*velocity
#include <takt/ecs/query.hpp>

struct position {
    float x;
};
struct velocity {
    float x;
};

bool look(takt::query<position, takt::with<velocity>> all, takt::entity e) {
#ifdef MISTAKE
    return all.get<const velocity>(e) != nullptr;
#else
    return all.get<const position>(e) != nullptr;
#endif
}
