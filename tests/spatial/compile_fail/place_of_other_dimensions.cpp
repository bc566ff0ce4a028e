// error: with as many dimensions as the index
#include <takt/spatial/spatial_index.hpp>

struct position {
    float x, y, z;
};

void chart(takt::spatial_index<3>& index, takt::query<const position> bodies) {
#ifdef MISTAKE
    index.rebuild(bodies, [](const position& p) { return std::array{p.x, p.y}; });
#else
    index.rebuild(bodies, [](const position& p) { return std::array{p.x, p.y, p.z}; });
#endif
}
