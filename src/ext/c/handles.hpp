#pragma once

#include "boundary.hpp"

#include <takt/app/app.hpp>
#include <takt/app/dynamic_system.hpp>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

// What the opaque handles of the C API point to.
// A `takt_world` is a bare world, an app's world, or one system's view of that.
namespace takt::detail::c {

/// What a world's handles share. Queries keep it, so they can tell that the world has ended.
struct world_status {
    bool ended = false;
    std::atomic<bool> stepping{false};
    std::atomic<int> loops{0}; ///< Parallel loops over queries of its own.
};

/// The stand-ins that one run of a system has given out for the entities that it will spawn.
class stand_ins {
public:
    void begin_run() noexcept;
    /// Any thread of the run may call these two.
    [[nodiscard]] takt_entity add(pending spawned);
    [[nodiscard]] dynamic_commands::target resolve(takt_entity entity_or_stand_in);

private:
    std::mutex mutex_;
    std::vector<pending> spawned_;
    std::uint32_t run_ = 0;
};

struct running_system {
    std::optional<system_context> context; ///< From its first run on.
    stand_ins spawned;
};

} // namespace takt::detail::c

struct takt_world {
    takt::world* world = nullptr;
    std::shared_ptr<takt::detail::c::world_status> status;
    std::unique_ptr<takt::world> owned = nullptr;
    takt_app* app = nullptr;
    takt::detail::c::running_system* system = nullptr;
};

struct takt_app {
    explicit takt_app(const takt::options& settings);

    takt::app<> app;
    takt_world world;
    /// For each system: makes it run after another.
    std::map<std::string, std::function<void(std::string_view)>, std::less<>> orders;
};

struct takt_query {
    std::optional<takt::dynamic_query> query;
    std::shared_ptr<takt::detail::c::world_status> status; ///< Null for a system's.
};

struct takt_snapshot {
    takt::snapshot state;
};

namespace takt::detail::c {

/// Null if the handle is no system's, and `whole` is then the way in.
[[nodiscard]] const system_context* context_of(takt_world* world);
/// Raises unless the handle is a system's.
[[nodiscard]] const system_context& system_of(takt_world* world);
/// Raises if the handle is a system's, or systems are running.
[[nodiscard]] takt::world& whole(takt_world* world);
/// For what needs no declaration: who lives, links and the names of types.
[[nodiscard]] const takt::world& outline_of(takt_world* world);
/// Raises while the app's systems are running.
[[nodiscard]] takt::app<>& idle(takt_app* app);

} // namespace takt::detail::c
