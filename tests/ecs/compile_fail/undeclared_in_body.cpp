// error: component_is_not_declared_in_the_query.*velocity
#include <takt/ecs/query.hpp>

struct position {
    float x;
};
struct velocity {
    float x;
};

void move(takt::query<position> all) {
#ifdef MISTAKE
    all.par_each([](position& p, const velocity& v) { p.x += v.x; });
#else
    all.par_each([](position& p) { p.x += 1; });
#endif
}
