#pragma once

// Rewrites a script's text before Lua compiles it, to do what stock Lua has no setting for.
// The sandbox runs the result. Every token stays on its line, so messages need no translation.
//
//     a ^ b,  #a,  a .. b     become calls, since Lua's own depend on the C library and on a table's history
//     loops, goto, functions  count a step, which is several times cheaper than a count hook
//     upvalue = ...           first checks that the variable was not declared while the script loaded

#include <string>
#include <string_view>

namespace takt::detail::scripting {

/// The script counts so many steps by itself before it reports them.
inline constexpr int steps_in_a_slice = 1000;

struct rewritten {
    /// A chunk that takes five functions: one that is told of each slice and returns the next count, one that refuses a
    /// write to the named upvalue, and the operators `^`, `#` and `..`. It returns two: one to call before each run
    /// after the first, and the script's top level.
    std::string source;
    std::string refusal; ///< Not empty if the script uses a name that it may not.
    int refused_line = 0;
};

/// `source` is valid Lua 5.4, which also bounds how deeply it nests.
[[nodiscard]] rewritten rewrite(std::string_view source);

} // namespace takt::detail::scripting
