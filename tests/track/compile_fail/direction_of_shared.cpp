// error: shared by both directions
#include <takt/track/track.hpp>

struct gradient {
    double slope;
};

void build(takt::track<double>& line) {
#ifdef MISTAKE
    line.properties<gradient>().forward().add(0, {1});
#else
    line.properties<gradient>().add(0, {1});
#endif
}
