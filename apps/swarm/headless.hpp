#pragma once

#include "session.hpp"

#include <takt/base/function_ref.hpp>

namespace swarm {

/// Lets the script play in an app that has no systems yet, and prints progress, times and the hash. At the end it
/// rewinds a second and plays it again, unless it plays a replay. It calls `draw` for each state of the last second.
/// In a match it prints what happens there instead, until the match ends or the program is interrupted.
takt::result<> run_headless(takt::app_ref app, flags given, takt::function_ref<void(const session&)> draw);

} // namespace swarm
