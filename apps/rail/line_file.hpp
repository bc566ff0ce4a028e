#pragma once

#include "line.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace rail {

struct line_file {
    rail::line line;                      ///< Has passed `check_line`.
    std::vector<std::string> other_paths; ///< The ids of the file's other paths.
};

/// Reads TTOBench, railtoolkit or Takt's own format, told apart by content. `file` names the bytes in errors.
/// `path_id` picks one of a railtoolkit file's paths; without it, the first is read.
takt::result<line_file> parse_line(std::string_view bytes, std::string_view file = {}, std::string_view path_id = {});

} // namespace rail
