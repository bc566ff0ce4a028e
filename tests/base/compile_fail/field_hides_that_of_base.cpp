// error: constant expression|never produces|two_fields_have_one_name
#include <takt/base/type_of.hpp>

struct unit {
    int hp;
};
TAKT_DESCRIBE(unit, hp);

struct archer : unit {
    int hp, arrows;
};
#ifdef MISTAKE
TAKT_DESCRIBE(archer, TAKT_BASE(unit), hp);
#else
TAKT_DESCRIBE(archer, TAKT_BASE(unit), arrows);
#endif

static_assert(takt::type_of<archer>().fields.size() == 2);
