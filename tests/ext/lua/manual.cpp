// Runs each lua block of docs/lua.md for two ticks, in the world that the page describes. It must print the text block
// that directly follows it, or nothing.

#include "host.hpp"

#include <takt/base/detail/file.hpp>

namespace lua_test::manual {

/// Of the block whose first line `rest` starts with.
std::string take_block(std::string_view& rest) {
    rest.remove_prefix(rest.find('\n') + 1);
    const std::string_view block = rest.substr(0, rest.find("\n```"));
    rest.remove_prefix(block.size() + 4);
    return std::string(block);
}

TEST(lua_manual, every_script_runs_and_prints_what_the_page_says) {
    const std::string page = *takt::detail::read_file(LUA_MANUAL, 1 << 20);
    int scripts = 0;
    for (std::string_view rest = page; rest.find("```lua\n") != std::string_view::npos; ++scripts) {
        rest.remove_prefix(rest.find("```lua\n"));
        const std::string source = take_block(rest);
        const bool prints = rest.starts_with("\n\n```text\n");
        rest.remove_prefix(prints ? 2 : 0);
        host game;
        game.world().spawn(takt::name{"Ada"}, position{}, velocity{60, 0}, health{}, colonist{});
        game.app.set_input(controls{true});
        EXPECT_EQ(game.play(source, 2), prints ? take_block(rest) : "") << source;
    }
    EXPECT_GE(scripts, 8);
}

} // namespace lua_test::manual
