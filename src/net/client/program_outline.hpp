#pragma once

// What a client tells the relay of its program, as hashes, so that another program is refused before it can desync.
// The relay compares them and understands none.

#include "net/wire/messages.hpp"

#include <takt/app/app_ref.hpp>
#include <takt/state/save_schema.hpp>

#include <map>

namespace takt::detail::net {

struct program_outline {
    program_outline(const app_ref& app, const save_schema& schema, const type_info& input, const type_info& order);

    program_facts facts;
    std::string types;                          ///< As they travel.
    std::map<std::uint64_t, std::string> names; ///< By their hash, to word a refusal.
};

} // namespace takt::detail::net
