// error: kept per direction
#include <takt/track/track.hpp>

struct limit {
    static constexpr bool per_direction = true;
    double speed;
};

const limit* look(const takt::track<double>& line) {
#ifdef MISTAKE
    return line.properties<limit>().at(5);
#else
    return line.properties<limit>().backward().at(5);
#endif
}
