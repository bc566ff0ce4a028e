#pragma once

#include <takt/app/detail/float_probe.hpp>
#include <takt/app/detail/world_parameters.hpp>

#include <cstddef>
#include <new>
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

/// A `parameter` at run time. A step that it does not have is null.
struct parameter_steps {
    std::size_t size;
    std::size_t alignment;
    void (*bind)(void* at, binder& to);
    void (*destroy)(void* bound) noexcept = nullptr;
    void (*consume)(void* bound) = nullptr;
    void (*publish)(void* bound) = nullptr;
    void (*discard)(void* bound) noexcept = nullptr;
    void (*restored)(void* bound, const send_time& now) noexcept = nullptr;
};

/// The type of a system at run time. The library makes a `system_base` of it, so a system compiles little but `run`.
struct system_recipe {
    const parameter_steps* const* parameters; ///< Then null.
    bool (*run)(const void* code, void* const* bound);
    std::size_t size;
    std::size_t alignment;
    void (*move)(void* at, void* from) = nullptr; ///< This and `destroy` are null if the bytes can be copied.
    void (*destroy)(void* code) noexcept = nullptr;
};

/// A system that is about to be added.
struct system_code {
    const system_recipe* recipe;
    void* object; ///< It is moved from. Null for a null function pointer.
    unsigned float_faults;
};

system_record& add_system(engine& app, phase when, std::string_view name, const thread_state& caller,
                          const system_code& code);
void add_condition(engine& app, system_record& system, const system_code& code);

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

template <class Binding>
void bind_parameter(void* at, binder& to) {
    ::new (at) Binding(to);
}

template <class T>
void destroy_object(void* object) noexcept {
    static_cast<T*>(object)->~T();
}

template <class Binding>
constexpr parameter_steps make_steps() noexcept {
    parameter_steps steps{sizeof(Binding), alignof(Binding), &bind_parameter<Binding>};
    if constexpr (!is_copied_as_bytes<Binding>) steps.destroy = &destroy_object<Binding>;
    if constexpr (requires(Binding& bound) { bound.consume(); })
        steps.consume = [](void* bound) { static_cast<Binding*>(bound)->consume(); };
    if constexpr (requires(Binding& bound) { bound.publish(); })
        steps.publish = [](void* bound) { static_cast<Binding*>(bound)->publish(); };
    if constexpr (requires(Binding& bound) { bound.discard(); })
        steps.discard = [](void* bound) noexcept { static_cast<Binding*>(bound)->discard(); };
    if constexpr (requires(Binding& bound, const send_time& now) { bound.restored(now); })
        steps.restored = [](void* bound, const send_time& now) noexcept {
            static_cast<Binding*>(bound)->restored(now);
        };
    return steps;
}

template <class Binding>
inline constexpr parameter_steps steps_of = make_steps<Binding>();

template <class Runtime, class... P>
inline constexpr const parameter_steps* steps_of_all[] = {&steps_of<parameter<parameter_key<P>, Runtime>>..., nullptr};

template <class S, class Runtime, class... P>
TAKT_DETAIL_INLINE auto call_system([[maybe_unused]] const S& code, parameter_key<P>... arguments) {
    constexpr auto entry = entry_point<S, Runtime>();
    if constexpr (std::is_pointer_v<S>)
        return code(static_cast<P&&>(arguments)...);
    else if constexpr (std::is_pointer_v<decltype(entry)>)
        return entry(static_cast<P&&>(arguments)...);
    else
        return (code.*entry)(static_cast<P&&>(arguments)...);
}

template <class S, class Runtime, class Indices, class... P>
struct system_caller;

template <class S, class Runtime, std::size_t... I, class... P>
struct system_caller<S, Runtime, std::index_sequence<I...>, P...> {
    template <class Q>
    using binding = parameter<parameter_key<Q>, Runtime>;

    static bool run(const void* code, [[maybe_unused]] void* const* bound) {
        call_system<S, Runtime, P...>(*static_cast<const S*>(code), static_cast<binding<P>*>(bound[I])->get()...);
        return true;
    }

    static bool ask(const void* code, [[maybe_unused]] void* const* bound) {
        static_assert(!std::is_void_v<decltype(call_system<S, Runtime, P...>(std::declval<const S&>(),
                                                                             std::declval<binding<P>&>().get()...))>,
                      "a run condition returns bool");
        return static_cast<bool>(
            call_system<S, Runtime, P...>(*static_cast<const S*>(code), static_cast<binding<P>*>(bound[I])->get()...));
    }
};

template <class S, class Runtime, phase When, bool Condition, class... P>
constexpr system_recipe recipe_with(type_list<P...> /*parameters*/) noexcept {
    system_recipe recipe{nullptr, nullptr, sizeof(S), alignof(S)};
    if constexpr ((parameter_fits<parameter_key<P>, Runtime, When, Condition>() && ...)) {
        using caller = system_caller<S, Runtime, std::index_sequence_for<P...>, P...>;
        recipe.parameters = steps_of_all<Runtime, P...>;
        if constexpr (Condition)
            recipe.run = &caller::ask;
        else
            recipe.run = &caller::run;
    }
    if constexpr (!is_copied_as_bytes<S>) {
        recipe.move = [](void* at, void* from) { ::new (at) S(std::move(*static_cast<S*>(from))); };
        recipe.destroy = &destroy_object<S>;
    }
    return recipe;
}

template <class S, class Runtime, phase When, bool Condition>
constexpr system_recipe make_recipe() noexcept {
    if constexpr (requires { system_parameters(entry_point<S, Runtime>()); }) {
        return recipe_with<S, Runtime, When, Condition>(decltype(system_parameters(entry_point<S, Runtime>())){});
    } else {
        static_assert(always_false<S>,
                      "a system is a function, a lambda or a struct with update; it is called as const (keep what it "
                      "remembers in a takt::local), and its parameters have written types, not auto");
        return {};
    }
}

template <class S, class Runtime, phase When, bool Condition>
inline constexpr system_recipe recipe_of = make_recipe<S, Runtime, When, Condition>();

template <class Runtime, phase When, bool Condition = false, class S>
TAKT_DETAIL_INLINE system_code code_of(S& system) noexcept {
    system_code code{&recipe_of<S, Runtime, When, Condition>, __builtin_addressof(system),
                     When == phase::frame ? 0 : float_faults_here()};
    if constexpr (std::is_pointer_v<S>)
        if (system == nullptr) code.object = nullptr;
    return code;
}

} // namespace takt::detail
