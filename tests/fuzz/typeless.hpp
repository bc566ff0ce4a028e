#pragma once

// What both save fuzzers ask of a load without C++ types.

#include "fuzz.hpp"

#include <takt/state/hash.hpp>
#include <takt/state/open_save.hpp>
#include <takt/state/save.hpp>

namespace fuzz {

inline void open_without_types(std::string_view bytes, std::size_t memory_limit) {
    takt::result<takt::opened_save> opened = takt::open_save_bytes(bytes, memory_limit);
    if (!opened) return expect_clear(opened.error());
    takt::world& state = opened->state;
    const std::uint64_t hash = takt::hash(state);
    for (const takt::save_part& part : opened->parts)
        if (part.view.value != nullptr) static_cast<void>(takt::to_text(part.view));

    takt::world copy;
    copy.restore(state.snapshot());
    expect(takt::hash(copy) == hash, "a snapshot copies what was opened");
    if (const takt::result<std::string> again = takt::save_bytes(state)) {
        const takt::result<takt::opened_save> twice = takt::open_save_bytes(*again);
        expect(twice && takt::hash(twice->state) == hash, "what was opened and saved opens to the same state");
    }
    state.clear();
}

} // namespace fuzz
