#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/ext/lua/limits.hpp>

#include <functional>
#include <string_view>

/// \cond
namespace takt::detail::scripting {
class script_state;
}
/// \endcond

namespace takt::lua {

/// The handlers are called on the thread that steps the app: after each tick, in the order of the script's systems,
/// and at once for a start-up system. A tick that is run again calls them again. What they throw leaves `step`.
struct options {
    lua::limits limits = {};
    /// Hears of each error that ended a run of a system. Without one, it is printed to standard error.
    std::function<void(const error&)> on_error = nullptr;
    /// Gets each line of `print`. Without one, it goes to standard output.
    std::function<void(std::string_view)> on_print = nullptr;
};

/// A Lua script that adds types and systems to an app. They are scheduled, hashed, rewound and saved like those of C++.
///
///     takt::lua::script mod{app};
///     if (auto loaded = mod.load("mods/wind.lua"); !loaded) report(loaded.error());
///
/// The app owns the script. This is a handle to it, copied freely and valid as long as the app. Use it between ticks.
class script {
public:
    /// It starts empty.
    explicit script(app_ref app, options settings = {});

    /// Runs a file of up to 4 MiB, and puts its types and systems in place of those of the last load. State stays, and
    /// the values of a changed type are migrated. After an error nothing has changed, and the old systems go on.
    /// Add the app's own systems first: the script can name the types that the world knows by then.
    result<> load(std::string_view path);
    /// The same for text. Errors have `name` as their file.
    result<> load_text(std::string_view source, std::string_view name = "script");
    /// Removes its systems. Its types and their values stay.
    void unload();

private:
    detail::scripting::script_state* state_;
};

} // namespace takt::lua
