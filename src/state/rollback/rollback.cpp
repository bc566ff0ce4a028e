#include "rollback_core.hpp"
#include <takt/base/detail/bytes.hpp>

#include <takt/state/rollback.hpp>

#include <algorithm>

namespace takt {

rollback_peer::rollback_peer(app_ref app, const rollback_options& options, const type_info& vector_type)
    : core_(std::make_unique<detail::rollback_core>(app, options, vector_type)) {}
rollback_peer::rollback_peer(rollback_peer&& other) noexcept = default;
rollback_peer& rollback_peer::operator=(rollback_peer&& other) noexcept = default;
rollback_peer::~rollback_peer() = default;

detail::rollback_core& rollback_peer::core() const {
    detail::require(core_ != nullptr, "a session that was moved from cannot be used");
    return *core_;
}

bool rollback_peer::advance(const void* input) { return core().advance(input); }
void rollback_peer::settle() { core().settle(); }
void rollback_peer::set_predictor(std::function<void(void*)> change) { core().set_predictor(std::move(change)); }

std::span<const std::byte> rollback_peer::message_for(unsigned player) {
    return detail::as_bytes(core().message_for(player));
}

result<> rollback_peer::receive(unsigned player, std::span<const std::byte> message) {
    return core().receive(player, detail::as_text(message));
}

std::uint64_t rollback_peer::confirmed_tick() const { return core().simulation.origin + core().confirmed; }
bool rollback_peer::waits_for(unsigned player) const {
    core().require_remote(player);
    return core().waits_for(player);
}
std::optional<desync> rollback_peer::first_desync() const { return core().first_desync; }
rollback_counts rollback_peer::counts() const { return core().simulation.counts; }

std::uint64_t rollback_peer::verified_tick() const {
    const detail::rollback_core& session = core();
    std::uint64_t hashes = session.confirmed_hashes();
    for (const auto& other : session.links)
        if (session.is_remote(other)) hashes = std::min(hashes, other.hashes_equal);
    return session.simulation.origin + hashes * session.options.hash_period;
}

std::int64_t rollback_peer::ticks_ahead() const {
    const detail::rollback_core& session = core();
    std::optional<std::int64_t> most;
    for (const auto& other : session.links) {
        if (!session.is_remote(other)) continue;
        // Each side sees the other one trip late, so half the difference of the two leads is free of latency.
        const auto mine = static_cast<std::int64_t>(session.tick - other.tick);
        const auto theirs = static_cast<std::int64_t>(other.tick - other.tick_heard);
        const std::int64_t ahead = (mine - theirs) / 2;
        most = std::max(most.value_or(ahead), ahead);
    }
    return most.value_or(0);
}

} // namespace takt
