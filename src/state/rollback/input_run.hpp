#pragma once

// One player's inputs of consecutive ticks, as a link repeats them until they are no longer needed.
// Peer messages end in such a run, and a relay's client sends one for each of its players.

#include <takt/base/detail/bytes.hpp>

#include <vector>

namespace takt::detail {

/// Stops before the first input that would take `out` past `size_limit`.
inline void put_input_run(std::string& out, std::span<const std::string_view> inputs, std::size_t size_limit) {
    for (std::size_t i = 0; i != inputs.size(); ++i) {
        const std::size_t before = out.size();
        const bool repeats = i != 0 && inputs[i] == inputs[i - 1];
        put_leb128(out, repeats ? 0 : inputs[i].size() + 1);
        if (!repeats) out += inputs[i];
        if (out.size() > size_limit) return out.resize(before);
    }
}

/// Reads all that is left of `in`, which the caller checks afterwards. Gives null, or what is wrong with the run.
inline const char* read_input_run(byte_reader& in, std::size_t most_inputs, std::size_t largest_input,
                                  std::vector<std::string_view>& into) {
    into.clear();
    while (!in.rest().empty()) {
        const std::uint64_t size = in.leb128();
        if (into.size() == most_inputs) return "holds too many inputs";
        if (size > largest_input + 1) return "holds an input that is too large";
        if (size == 0 && into.empty()) return "repeats an input before it has given one";
        into.push_back(size != 0 ? in.take(size - 1) : into.back());
    }
    return nullptr;
}

} // namespace takt::detail
