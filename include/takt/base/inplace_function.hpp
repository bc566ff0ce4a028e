#pragma once

#include <takt/base/detail/invoke_prefix.hpp>
#include <takt/base/precondition.hpp>

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace takt {

template <class Signature, std::size_t Capacity = 32, std::size_t Alignment = alignof(std::max_align_t),
          bool Copyable = true>
class inplace_function;

/// An `inplace_function` that cannot be copied, and so can hold a callable that cannot.
template <class Signature, std::size_t Capacity = 32, std::size_t Alignment = alignof(std::max_align_t)>
using move_only_inplace_function = inplace_function<Signature, Capacity, Alignment, false>;

namespace detail {

enum class stored_operation : unsigned char { copy, relocate, destroy };

template <class F, bool Copyable>
void manage_stored(stored_operation operation, void* object, void* to) {
    F& stored = *std::launder(static_cast<F*>(object));
    if (operation == stored_operation::copy) {
        if constexpr (Copyable) ::new (to) F(std::as_const(stored));
        return;
    }
    if (operation == stored_operation::relocate) ::new (to) F(std::move(stored));
    // NOLINTNEXTLINE(bugprone-use-after-move,clang-analyzer-cplusplus.Move): a moved-from object is still destroyed
    stored.~F();
}

// The sizes are template arguments so that every compiler prints them.
template <std::size_t NeededSize, std::size_t Capacity, std::size_t NeededAlignment, std::size_t Alignment>
struct inplace_fit {
    static_assert(NeededSize <= Capacity,
                  "the callable is larger than the Capacity of this takt::inplace_function: raise it or capture less");
    static_assert(NeededAlignment <= Alignment,
                  "the callable needs more than the Alignment of this takt::inplace_function: raise it");
    static constexpr bool value = true;
};

template <class F, class Signature>
inline constexpr bool is_inplace_function = false;
template <class Signature, std::size_t Capacity, std::size_t Alignment, bool Copyable>
inline constexpr bool is_inplace_function<inplace_function<Signature, Capacity, Alignment, Copyable>, Signature> = true;

template <class T>
using forwarded = std::conditional_t<std::is_scalar_v<T>, T, T&&>;

} // namespace detail

/// Owns a callable of up to `Capacity` bytes, inside itself: it never allocates.
///
///     takt::inplace_function<int(int), 16> add = [offset](int x) { return x + offset; };
///
/// A move leaves the source empty and is `noexcept`: if the callable throws while it is moved, the program ends.
template <class R, class... Args, std::size_t Capacity, std::size_t Alignment, bool Copyable>
class inplace_function<R(Args...), Capacity, Alignment, Copyable> {
public:
    using capacity = std::integral_constant<std::size_t, Capacity>;
    using alignment = std::integral_constant<std::size_t, Alignment>;

    inplace_function() noexcept {} // NOLINT(modernize-use-equals-default): `= default` would let `{}` zero the storage
    inplace_function(std::nullptr_t) noexcept {}

    /// A null function pointer or an empty wrapper gives an empty function.
    template <class F, class Stored = std::decay_t<F>>
        requires(!detail::is_inplace_function<Stored, R(Args...)> && detail::callable_with<Stored&, Args...> &&
                 detail::returnable_as<std::invoke_result_t<Stored&, Args...>, R>)
    inplace_function(F&& callable) { // NOLINT(bugprone-forwarding-reference-overload): constrained above
        static_assert(detail::inplace_fit<sizeof(Stored), Capacity, alignof(Stored), Alignment>::value);
        static_assert(!Copyable || std::is_copy_constructible_v<Stored>,
                      "this callable cannot be copied: store it in a takt::move_only_inplace_function");
        if (detail::is_null_callable<Stored>(callable)) return;
        ::new (static_cast<void*>(storage_)) Stored(std::forward<F>(callable));
        call_ = [](void* object, detail::forwarded<Args>... args) -> R {
            return static_cast<R>((*std::launder(static_cast<Stored*>(object)))(std::forward<Args>(args)...));
        };
        // Copying a small buffer whole is quicker than a call that copies the part in use.
        if constexpr (!std::is_trivially_copyable_v<Stored> || Capacity > 64)
            manage_ = &detail::manage_stored<Stored, Copyable>;
    }

    inplace_function(const inplace_function& other)
        requires Copyable
    {
        copy(other);
    }
    inplace_function(inplace_function&& other) noexcept { take(other); }

    /// From a function of no greater capacity and alignment. The callable is taken over, not wrapped.
    template <std::size_t OtherCapacity, std::size_t OtherAlignment>
    inplace_function(const inplace_function<R(Args...), OtherCapacity, OtherAlignment, true>& other) {
        static_assert(detail::inplace_fit<OtherCapacity, Capacity, OtherAlignment, Alignment>::value);
        copy(other);
    }
    template <std::size_t OtherCapacity, std::size_t OtherAlignment, bool OtherCopyable>
        requires(OtherCopyable || !Copyable)
    inplace_function(inplace_function<R(Args...), OtherCapacity, OtherAlignment, OtherCopyable>&& other) noexcept {
        static_assert(detail::inplace_fit<OtherCapacity, Capacity, OtherAlignment, Alignment>::value);
        take(other);
    }

    ~inplace_function() { reset(); }

    /// If copying the new callable throws, the old one stays.
    inplace_function& operator=(inplace_function other) noexcept {
        reset();
        take(other);
        return *this;
    }
    inplace_function& operator=(std::nullptr_t) noexcept {
        reset();
        return *this;
    }

    /// Calling an empty function is a broken precondition.
    R operator()(Args... args) const {
        detail::require(call_ != nullptr, "an empty inplace_function cannot be called");
        return call_(storage_, std::forward<Args>(args)...);
    }

    explicit operator bool() const noexcept { return call_ != nullptr; }
    bool operator==(std::nullptr_t) const noexcept { return call_ == nullptr; }

    void swap(inplace_function& other) noexcept {
        if (this == &other) return;
        inplace_function held(std::move(other));
        other.take(*this); // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move): a move leaves it empty
        take(held);
    }
    friend void swap(inplace_function& a, inplace_function& b) noexcept { a.swap(b); }

private:
    template <class, std::size_t, std::size_t, bool>
    friend class inplace_function;

    template <class Other>
    void transfer(detail::stored_operation operation, const Other& other) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push // The bytes behind the callable are copied too, and never read.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
        if (other.manage_ != nullptr)
            other.manage_(operation, other.storage_, storage_);
        else if (other.call_ != nullptr)
            std::memcpy(storage_, other.storage_, sizeof other.storage_);
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif
        call_ = other.call_;
        manage_ = other.manage_;
    }

    template <class Other>
    void copy(const Other& other) {
        transfer(detail::stored_operation::copy, other);
    }

    template <class Other>
    void take(Other& other) noexcept {
        transfer(detail::stored_operation::relocate, other);
        other.call_ = nullptr;
        other.manage_ = nullptr;
    }

    // Empty before the destructor runs, which may look at this function.
    void reset() noexcept {
        call_ = nullptr;
        if (const auto manage = std::exchange(manage_, nullptr))
            manage(detail::stored_operation::destroy, storage_, nullptr);
    }

    alignas(Alignment) mutable std::byte storage_[Capacity > 0 ? Capacity : 1];
    R (*call_)(void*, detail::forwarded<Args>...) = nullptr;
    void (*manage_)(detail::stored_operation, void*, void*) = nullptr;
};

} // namespace takt
