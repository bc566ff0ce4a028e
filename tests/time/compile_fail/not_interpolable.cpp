// error: cannot be interpolated: specialise takt::interpolator
#include <takt/time/tween.hpp>

struct colour {
    float red, green, blue;
};
#ifndef MISTAKE
TAKT_DESCRIBE(colour, red, green, blue);
#endif

colour first(const takt::tween<colour>& fade) { return fade.at({}); }
