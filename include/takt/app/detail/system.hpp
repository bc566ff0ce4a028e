#pragma once

#include <takt/app/detail/float_probe.hpp>
#include <takt/app/detail/world_parameters.hpp>

#include <string_view>
#include <type_traits>
#include <utility>

// Turns a function, lambda or struct into a system that the schedule can run, and checks its parameters.
// The `on_start`, `on_tick` and `on_frame` of an app use it.
namespace takt {

/// When a system runs.
enum class phase : std::uint8_t {
    start, ///< Once, before the next tick.
    tick,
    frame,
};

} // namespace takt

// Turns a function, a lambda or a struct with `update` into something that the schedule can run.
namespace takt::detail {

class system_base {
public:
    system_base() = default;
    system_base(const system_base&) = delete;
    system_base& operator=(const system_base&) = delete;
    virtual ~system_base() = default;

    /// A run condition's answer; true for a system.
    virtual bool run() = 0;
    virtual void finish() = 0;
    virtual void discard() noexcept = 0;
    virtual void restored(const send_time& now) noexcept = 0;
};

using system_maker = function_ref<system_base*(binder&)>;

/// `caller` is `this_thread` as the system's own module sees it.
system_record& add_system(engine& app, phase when, std::string_view name, const thread_state& caller,
                          system_maker make);
void add_condition(engine& app, system_record& system, system_maker make);

template <class R, class... A>
type_list<A...> system_parameters(R (*)(A...));
template <class R, class C, class... A>
type_list<A...> system_parameters(R (C::*)(A...) const);
template <class R, class C, class... A>
type_list<A...> system_parameters(R (C::*)(A...) const&);

template <class S, class Runtime>
constexpr auto entry_point() noexcept {
    if constexpr (std::is_pointer_v<S>)
        return S{};
    else if constexpr (requires { &S::template update<Runtime>; })
        return &S::template update<Runtime>;
    else if constexpr (requires { &S::update; })
        return &S::update;
    else if constexpr (requires { &S::operator(); })
        return &S::operator();
    else
        return nullptr;
}

/// Parameters are handles, except these two, which are taken by reference.
template <class P, class Bare = std::remove_cvref_t<P>>
using parameter_key = std::conditional_t<std::is_same_v<Bare, world> || std::is_same_v<Bare, main_loop>, P, Bare>;

template <class P, class Runtime, phase When, bool Condition>
constexpr bool parameter_fits() noexcept {
    using binding = parameter<P, Runtime>;
    if constexpr (requires { typename binding::unsupported; }) {
        TAKT_DETAIL_MISTAKE(not_a_system_parameter_use_query_commands_resource_or_service, P,
                            "a system takes components through takt::query<...>, one value through takt::resource<T> "
                            "and the outside world through takt::service<T>");
        return false;
    } else if constexpr (Condition && (binding::use & changes_something) != 0) {
        TAKT_DETAIL_MISTAKE(run_condition_can_only_read, P, "a run condition takes only parameters that read");
        return false;
    } else if constexpr (When == phase::frame && (binding::use & changes_state) == changes_state) {
        TAKT_DETAIL_MISTAKE(frame_system_cannot_write_state_make_it_const_or_use_on_tick, P,
                            "a frame system only reads state; what it changes belongs in takt::cosmetic<...>");
        return false;
    } else if constexpr (When != phase::frame && (binding::use & frames_only) != 0) {
        TAKT_DETAIL_MISTAKE(parameter_is_for_frame_systems_only, P, "add this system with on_frame");
        return false;
    } else {
        return true;
    }
}

/// Base classes are built in order with every compiler, which the elements of a tuple are not.
template <std::size_t Index, class Binding>
struct binding_slot {
    explicit binding_slot(binder& bind) : bound(bind) {}

    void consume() {
        if constexpr (requires { bound.consume(); }) bound.consume();
    }
    void publish() {
        if constexpr (requires { bound.publish(); }) bound.publish();
    }
    void drop() noexcept {
        if constexpr (requires { bound.discard(); }) bound.discard();
    }
    void rewind([[maybe_unused]] const send_time& now) noexcept {
        if constexpr (requires { bound.restored(now); }) bound.restored(now);
    }

    Binding bound;
};

template <class S, class Runtime, bool Condition, class Indices, class... P>
class bound_system;

template <class S, class Runtime, bool Condition, std::size_t... I, class... P>
class bound_system<S, Runtime, Condition, std::index_sequence<I...>, P...> final
    : public system_base,
      binding_slot<I, parameter<parameter_key<P>, Runtime>>... {
    template <std::size_t Index, class Q>
    using slot = binding_slot<Index, parameter<parameter_key<Q>, Runtime>>;

public:
    bound_system(S&& code, [[maybe_unused]] binder& bind) : slot<I, P>(bind)..., code_(std::move(code)) {}

    bool run() override {
        if constexpr (Condition) {
            static_assert(!std::is_void_v<decltype(call(slot<I, P>::bound.get()...))>, "a run condition returns bool");
            return static_cast<bool>(call(slot<I, P>::bound.get()...));
        } else {
            call(slot<I, P>::bound.get()...);
            return true;
        }
    }
    void finish() override {
        (slot<I, P>::consume(), ...);
        (slot<I, P>::publish(), ...);
    }
    void discard() noexcept override { (slot<I, P>::drop(), ...); }
    void restored([[maybe_unused]] const send_time& now) noexcept override { (slot<I, P>::rewind(now), ...); }

private:
    auto call(parameter_key<P>... arguments) const {
        constexpr auto entry = entry_point<S, Runtime>();
        if constexpr (std::is_pointer_v<S>)
            return code_(static_cast<P&&>(arguments)...);
        else if constexpr (std::is_pointer_v<decltype(entry)>)
            return entry(static_cast<P&&>(arguments)...);
        else
            return (code_.*entry)(static_cast<P&&>(arguments)...);
    }

    S code_;
};

template <class Runtime, phase When, bool Condition, class S, class... P>
system_base* bind_parameters([[maybe_unused]] S& code, [[maybe_unused]] binder& bind, type_list<P...>) {
    if constexpr ((parameter_fits<parameter_key<P>, Runtime, When, Condition>() && ...))
        return new bound_system<S, Runtime, Condition, std::index_sequence_for<P...>, P...>(std::move(code), bind);
    else
        return nullptr;
}

template <class Runtime, phase When, bool Condition, class S>
system_base* bind_system(S& code, binder& bind) {
    if constexpr (std::is_pointer_v<S>) require(code != nullptr, "a system cannot be a null function pointer");
    if constexpr (When != phase::frame) bind.note_float_faults(float_faults_here());
    if constexpr (requires { system_parameters(entry_point<S, Runtime>()); }) {
        return bind_parameters<Runtime, When, Condition>(code, bind,
                                                         decltype(system_parameters(entry_point<S, Runtime>())){});
    } else {
        static_assert(always_false<S>,
                      "a system is a function, a lambda or a struct with update; it is called as const (keep what it "
                      "remembers in a takt::local), and its parameters have written types, not auto");
        return nullptr;
    }
}

} // namespace takt::detail
