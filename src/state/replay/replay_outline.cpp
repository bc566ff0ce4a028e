#include "replay_file.hpp"

#include <takt/app/check_floats.hpp>
#include <takt/base/detail/bytes.hpp>

#include <algorithm>

namespace takt::detail {

replay_outline outline_of(const replay_content& content) {
    replay_outline outline;
    if (content.float_faults != 0) outline.float_faults = name_float_faults(content.float_faults);
    for (const replay_content::input_type& type : content.input_types) outline.inputs.push_back({type.name});
    std::uint64_t position = 0;
    for (const auto& [kind, payload] : content.steps) {
        byte_reader in(payload);
        if (kind == replay_record::tick) {
            ++position;
        } else if (kind == replay_record::input) {
            std::size_t& most = outline.inputs[static_cast<std::size_t>(in.leb128())].players;
            std::size_t players = 0;
            for (; !in.rest().empty(); ++players) in.take(in.leb128());
            most = std::max(most, players);
        } else {
            outline.last_hash = in.fixed(8);
            if (kind == replay_record::hash) ++outline.hashes;
            if (kind == replay_record::state) outline.states.push_back({position, outline.last_hash, in.rest()});
        }
    }
    return outline;
}

} // namespace takt::detail
