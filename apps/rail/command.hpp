#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rail {

struct command_result {
    int status = 0; ///< 1 for a bad file or a failed run, 2 for bad arguments.
    std::string out;
    std::string messages;
};

/// The whole program. `arguments` are those after its name.
command_result run_command(std::span<const std::string_view> arguments);

} // namespace rail
