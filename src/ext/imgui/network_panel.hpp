#pragma once

// The figures and latest events of the app's multiplayer client.
// The inspector shows it while the app has one.

#include "net/status_board.hpp"

namespace takt::detail::inspector {

void show_network(const net::status_board& board);

} // namespace takt::detail::inspector
