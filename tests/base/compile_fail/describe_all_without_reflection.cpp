// error: TAKT_DESCRIBE_ALL needs C\+\+26 reflection
#include <takt/base/describe.hpp>

struct place {
    float x, y;
};
#ifdef MISTAKE
TAKT_DESCRIBE_ALL(place);
#else
TAKT_DESCRIBE(place, x, y);
#endif
