// What takt-state prints. Text from a file cannot upset a terminal: control characters are escaped.
#pragma once

#include <takt/ecs/dynamic_query.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/open_save.hpp>
#include <takt/state/replay.hpp>

#include <ostream>

namespace state_tool {

/// With `\xNN` for control characters and for bytes that are not UTF-8.
[[nodiscard]] std::string printable(std::string_view text);

void print_save(std::ostream& out, const takt::opened_save& save);
void print_types(std::ostream& out, const takt::opened_save& save);
void print_replay(std::ostream& out, const takt::replay_player& replay);
/// A line for each of the first `limit` matches, and then their count. It shows all their components unless a
/// term asks for values.
void print_matches(std::ostream& out, const takt::world& state, const takt::dynamic_query& query, std::size_t limit);
/// `found` has one more than `limit` if there are more.
void print_differences(std::ostream& out, const std::vector<takt::difference>& found, std::size_t limit);

} // namespace state_tool
