// The flag `--explore PORT`, for the games. They build without takt::explorer too, and then refuse it.
#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/state/save_schema.hpp>

#include <functional>
#include <string>

namespace programs {

/// Owns an explorer. A loop that runs no frames calls it to answer requests.
using explorer = std::function<void()>;

/// Prints the line "explorer at URL".
takt::result<explorer> explore(takt::app_ref app, std::uint64_t port, std::string title, takt::save_schema schema);

/// Calls `tick` at the app's tick rate, unless that is paused, until `done` or an interrupt.
void run_in_real_time(takt::app_ref app, takt::function_ref<void()> tick, takt::function_ref<bool()> done);

} // namespace programs
