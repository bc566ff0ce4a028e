#pragma once

#include <takt/app/detail/parameter.hpp>

#include <string_view>
#include <type_traits>

namespace takt {

/// \cond
namespace detail {

template <class T>
class value_handle {
public:
    value_handle(const store& world, value_slot& slot) : world_(&world), slot_(&slot) {
        if (slot.value == nullptr) fail_absent(slot);
    }

    /// For a non-const `T` these count as a write, which a `par_each` body may not do.
    T& operator*() const {
        if constexpr (!std::is_const_v<T>) {
            check_write(*world_, type_of<T>());
            slot_->mark_dirty();
        }
        return *static_cast<T*>(slot_->value);
    }
    T* operator->() const { return __builtin_addressof(**this); }

    /// Reads, also inside `par_each`.
    [[nodiscard]] const T& read() const noexcept { return *static_cast<const T*>(slot_->value); }

private:
    const store* world_;
    value_slot* slot_;
};

/// A string literal as a template argument.
template <std::size_t Size>
struct local_name {
    constexpr local_name(const char (&literal)[Size]) noexcept {
        for (std::size_t i = 0; i != Size; ++i) letters[i] = literal[i];
    }
    [[nodiscard]] constexpr std::string_view text() const noexcept { return {letters, Size - 1}; }
    /// It follows the system's name and a slash in a save, where an unnamed local has its number.
    [[nodiscard]] constexpr bool is_valid() const noexcept {
        for (const char letter : text())
            if (letter == '/' || static_cast<unsigned char>(letter) < ' ') return false;
        return letters[0] < '0' || letters[0] > '9';
    }

    char letters[Size]{};
};

} // namespace detail
/// \endcond

/// System parameter: the world's one value of type `T`, used like a pointer. `resource<const T>` only reads; a
/// writable one is read inside `par_each` through `read()`. If `world::set_resource` has not set it, a tick system
/// gives it its default value.
template <class T>
class resource : public detail::value_handle<T> {
public:
    /// \cond
    using detail::value_handle<T>::value_handle;
    /// \endcond
};

/// System parameter: a value that this system alone keeps between runs, used like a `resource`. It starts as `T{}`.
/// A tick system's is state. A save knows `local<int, "wave">` by that name, and an unnamed one by its position.
template <class T, detail::local_name Name = "">
class local : public detail::value_handle<T> {
public:
    /// \cond
    using detail::value_handle<T>::value_handle;
    /// \endcond
};

/// System parameter: like a `resource`, for data that is rebuilt from state, such as a spatial grid. It is not state,
/// and a restore resets it to `T{}`. A vector or a `spatial_index` keeps its capacity, and so do the vectors inside a
/// described type.
template <class T>
class scratch : public detail::value_handle<T> {
public:
    /// \cond
    using detail::value_handle<T>::value_handle;
    /// \endcond
};

/// \cond
namespace detail {

template <class Handle>
struct value_parameter {
    [[nodiscard]] Handle get() const { return Handle(world, slot); }

    const store& world;
    value_slot& slot;
};

template <class T, class Runtime>
struct parameter<resource<T>, Runtime> : value_parameter<resource<T>> {
    static constexpr unsigned use = std::is_const_v<T> ? only_reads : changes_state;

    explicit parameter(binder& bind)
        : value_parameter<resource<T>>{bind.world(), bind.use_slot(type_of<T>(), slot_kind::resource, use != 0)} {
        check_component<std::remove_const_t<T>>();
    }
};

template <class T, class Runtime>
struct parameter<scratch<T>, Runtime> : value_parameter<scratch<T>> {
    static_assert(std::is_default_constructible_v<T>, "a scratch<T> starts as T{}, so T needs a default constructor");
    static constexpr unsigned use = std::is_const_v<T> ? only_reads : changes_state;

    explicit parameter(binder& bind)
        : value_parameter<scratch<T>>{bind.world(), bind.use_slot(type_of<T>(), slot_kind::scratch, use != 0)} {
        // A derived type inherits the promise, unless it adds members.
        if constexpr (requires { requires sizeof(typename T::takt_resets_by_assignment) == sizeof(T); })
            this->slot.keeps_memory = true;
    }
};

template <class T, auto Name, class Runtime>
struct parameter<local<T, Name>, Runtime> : value_parameter<local<T, Name>> {
    static_assert(Name.is_valid(), "a local's name cannot start with a digit, or hold a slash or a control character");
    static_assert(std::is_default_constructible_v<T>, "a local<T> starts as T{}, so T needs a default constructor");
    static constexpr unsigned use = changes_something;

    explicit parameter(binder& bind)
        : value_parameter<local<T, Name>>{bind.world(), bind.add_local(type_of<T>(), Name.text())} {}
};

} // namespace detail
/// \endcond
} // namespace takt
