// error: component_is_const_in_the_query.*position
#include <takt/ecs/query.hpp>

struct position {
    float x;
};

void move(takt::query<const position> all) {
#ifdef MISTAKE
    all.each([](position& p) { p.x = 1; });
#else
    all.each([](const position&) {});
#endif
}
