// error: take R&, or the change is lost
#include <takt/ecs/commands.hpp>

struct debt {
    int coins = 0;
};
TAKT_DESCRIBE(debt, coins);
TAKT_TRAITS(debt, takt::trait::many_targets);

void repay(takt::commands commands, takt::entity from, takt::entity to) {
#ifdef MISTAKE
    commands.edit_link<debt>(from, to, [](debt d) { --d.coins; });
#else
    commands.edit_link<debt>(from, to, [](debt& d) { --d.coins; });
#endif
}
