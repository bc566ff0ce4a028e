#pragma once

// Puts a new version of a script in place of the old one, all or nothing.
// Whatever could fail is first rehearsed on a stand-in for the app.

#include "program.hpp"

namespace takt::detail::scripting {

/// `old` is what the last version declared. After an error the app is unchanged.
result<> install_program(app_ref app, program& next, const declarations& old);

} // namespace takt::detail::scripting
