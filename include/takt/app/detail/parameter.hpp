#pragma once

#include <takt/ecs/detail/journal.hpp>
#include <takt/ecs/detail/terms.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace takt {
class main_loop;
class world;
} // namespace takt

// How a type becomes a system parameter: it declares its access to a binder when the system is added.
// Each parameter's header specialises `parameter`.
namespace takt::detail {

class engine;
struct send_time;
struct subscription;
struct system_record;
struct event_channel_record;
enum class system_part : std::uint8_t;

/// A service as code that does not know the app's type asks for it.
struct service_request {
    const char* signature;
    /// Calls `thrower(object)` and catches a pointer to the interface. Null without exceptions.
    void* (*catch_interface)(void (*thrower)(void*), void* object);
    bool writes;
    bool optional;
};

/// Collects what a system's parameters need. Nothing changes state until the whole system has been accepted.
class binder {
public:
    binder(engine& app, system_record& system) noexcept : engine_(app), system_(system) {}

    /// The simulation's world, or the cosmetic one between `use_cosmetic(true)` and `use_cosmetic(false)`.
    [[nodiscard]] store& world() const noexcept;
    void use_cosmetic(bool on) noexcept { cosmetic_ = on; }
    [[nodiscard]] engine& app() const noexcept { return engine_; }
    /// A number made from the system's name.
    [[nodiscard]] std::uint64_t stream() const noexcept;

    void note_float_faults(unsigned faults) noexcept;

    /// Orders this system against others that name the same `key`, unless all of them only read.
    void declare(const void* key, std::string_view what, bool writes);
    /// `marks` is filled in when the system is accepted.
    void use_query(std::span<const term> terms, page_table** marks);
    /// Declares a read of a component. The flag says, once the system is bound, that it may change the world directly.
    const bool& use_indexed(const type_info& component);
    value_slot& use_slot(const type_info& type, slot_kind kind, bool writes);
    /// `name` may be empty.
    value_slot& add_local(const type_info& type, std::string_view name);
    const journal& use_commands();
    /// A journal that this system alone records into. The parameter reads and clears it.
    journal& open_journal();
    takt::world& use_whole_world(bool writes);
    /// Pins the system.
    main_loop& use_loop(bool writes);

    const event_channel_record& write_events(const type_info& event);
    value_slot& read_events(const type_info& event, const type_info& inbox_type);
    value_slot& read_removals(const type_info& component);

    /// By its place in the app's list, where the clock is first.
    void* use_service(std::size_t index, bool writes);
    /// Null if an optional one is absent.
    void* use_service(const service_request& request);

private:
    value_slot& add_own_slot(system_part part, const type_info& type, std::string_view name = {});

    engine& engine_;
    system_record& system_;
    bool cosmetic_ = false;
};

/// What a parameter does, for the compile-time rules.
enum parameter_use : std::uint8_t {
    only_reads = 0,
    changes_something = 1, ///< Not in a run condition.
    changes_state = 3,     ///< Nor in a frame system.
    frames_only = 4,
};

/// Specialise this to make `P` a system parameter. One object is built when the system is added, and has:
///
///     static constexpr unsigned use;  // parameter_use flags
///     explicit parameter(binder&);    // declares the access
///     P get();                        // before each run
///
/// and any of these, called in this order once the system has returned and its journals can be read:
///
///     void consume();                 // if it did not throw
///     void publish();                 // likewise; the system's declared access still holds
///     void discard() noexcept;        // always
///     void restored(const send_time& now) noexcept; // in a frame system, after each restore
///
/// `Runtime` lists the app's services, or is void behind an `app_ref`.
template <class P, class Runtime>
struct parameter {
    using unsupported = void;
};

[[noreturn]] TAKT_DETAIL_COLD void fail_absent(const value_slot& slot);

} // namespace takt::detail
