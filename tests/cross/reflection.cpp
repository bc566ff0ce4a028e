// Types that are described by reflection hash and save as those whose fields are listed. It needs C++26.

#include <takt/ecs/reflect.hpp>
#include <takt/ecs/world.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <cstdio>
#include <map>

#define CROSS_TYPES                                                                                                    \
    enum class mood { calm, angry = 7 };                                                                               \
    struct flag {};                                                                                                    \
    template <class T>                                                                                                 \
    struct range {                                                                                                     \
        T low, high;                                                                                                   \
    };                                                                                                                 \
    struct unit {                                                                                                      \
        std::string title = "guard";                                                                                   \
    };                                                                                                                 \
    struct archer : unit {                                                                                             \
        range<float> reach{1, 9.5F};                                                                                   \
        mood temper = mood::angry;                                                                                     \
        std::map<std::string, int> quiver{{"oak", 3}};                                                                 \
    }

namespace listed {
CROSS_TYPES;
class purse {
    int coins = 4;
    friend TAKT_DESCRIBE(purse, coins);
};
TAKT_DESCRIBE_ENUM(mood, calm, angry);
TAKT_DESCRIBE(flag);
template <class T>
TAKT_DESCRIBE(range<T>, low, high);
TAKT_DESCRIBE(unit, title);
TAKT_DESCRIBE(archer, TAKT_BASE(unit), reach, temper, quiver);
} // namespace listed

#ifdef __cpp_impl_reflection
namespace reflected {
CROSS_TYPES;
class purse {
    [[maybe_unused]] int coins = 4;
};
TAKT_DESCRIBE_ALL(purse);
TAKT_DESCRIBE_ALL(mood);
TAKT_DESCRIBE_ALL(flag);
template <class T>
TAKT_DESCRIBE_ALL(range<T>);
TAKT_DESCRIBE_ALL(unit);
TAKT_DESCRIBE_ALL(archer);
} // namespace reflected

int main() {
    takt::world a;
    takt::world b;
    a.spawn(listed::archer{}, listed::flag{}, listed::purse{});
    const takt::entity e = b.spawn(reflected::archer{}, reflected::flag{}, reflected::purse{});
    if (takt::hash(a) == takt::hash(b) && takt::save_bytes(a).value() == takt::save_bytes(b).value() &&
        takt::read_field(b, e, "archer.temper").value() == "angry")
        return 0;
    std::puts("reflected types differ from listed ones");
    return 1;
}
#endif
