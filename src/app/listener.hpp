#pragma once

#include <takt/base/type_info.hpp>

#include <memory>
#include <string_view>
#include <vector>

// The one way to follow an app from outside its systems.
// Replays, rollback, the self-check, drawing and the inspector are all listeners.
namespace takt::detail {

class listener_list;

/// Every call comes on the thread that steps the app. Nothing may depend on the order of listeners.
class app_listener {
public:
    app_listener() = default;
    app_listener(const app_listener&) = delete;
    app_listener& operator=(const app_listener&) = delete;
    virtual ~app_listener() { detach(); }

    /// False once the app is gone.
    [[nodiscard]] bool attached() const noexcept { return list_ != nullptr; }
    /// Also from inside one of its calls.
    void detach() noexcept;

    /// Null, or what decides the app's ticks, such as "a replay". Inspectors then only look.
    [[nodiscard]] virtual const char* driver() const noexcept { return nullptr; }

    /// Before the start-up systems that are due. This and `system_ran` may look at components, but not change them.
    virtual void tick_begins() {}
    /// While any listener says so, start-up and tick systems run one by one and `system_ran` is called.
    [[nodiscard]] virtual bool follows_each_system() const noexcept { return false; }
    /// After a system, and again after its commands.
    virtual void system_ran(std::string_view /*system*/, bool /*after_commands*/) {}
    /// A reset has cleared the world.
    virtual void level_ended() {}
    /// The clock has moved on, and the effects have yet to be delivered.
    virtual void tick_ended() {}
    /// The tick's effects have been delivered. It may take a snapshot.
    virtual void after_tick() {}

    /// After the frame systems and their commands, unless one threw.
    virtual void frame_recorded() {}
    /// After that, whether or not anything threw.
    virtual void frame_ended() noexcept {}
    /// The app is idle, so it may do anything.
    virtual void after_frame() {}

private:
    friend listener_list;
    listener_list* list_ = nullptr;
};

/// For what runs an app's ticks itself: it tells when the app is gone, and keeps inspectors from interfering.
class app_driver final : public app_listener {
public:
    explicit app_driver(const char* called) noexcept : name(called) {}
    [[nodiscard]] const char* driver() const noexcept override { return name; }

    const char* name; ///< Null while it leaves the app alone.
};

class listener_list {
public:
    listener_list() = default;
    listener_list(const listener_list&) = delete;
    listener_list& operator=(const listener_list&) = delete;
    ~listener_list();

    void attach(app_listener& listener);
    /// Attaches a listener that lives as long as the list, and that `find_owned` gives for `type`.
    app_listener& adopt(const type_info& type, std::unique_ptr<app_listener> listener);
    [[nodiscard]] app_listener* find_owned(const type_info& type) const noexcept;

    /// Until it is called with null, `listener` is the only one that hears anything. It need not be attached.
    void set_only(app_listener* listener) noexcept { only_ = listener; }

    /// Calls `visit(app_listener&)` for each. Listeners may come and go meanwhile.
    template <class Visit>
    void for_each(Visit&& visit) const {
        if (only_ != nullptr) return visit(*only_);
        for (std::size_t i = 0; i != attached_.size(); ++i) // NOLINT(modernize-loop-convert): it may grow
            if (attached_[i] != nullptr) visit(*attached_[i]);
    }

private:
    friend app_listener;

    app_listener* only_ = nullptr;
    std::vector<app_listener*> attached_; ///< Null where one has left, so that a walk keeps its place.
    std::vector<std::pair<const type_info*, std::unique_ptr<app_listener>>> owned_;
};

} // namespace takt::detail
