#pragma once

// The members of `type_info` and its tables that are called. Those of a C++ type are plain functions, and those of a
// type made at run time need to know which type they serve.

#include <takt/base/detail/config.hpp>

#include <cstddef>
#include <type_traits>

namespace takt::detail {

[[noreturn]] TAKT_DETAIL_COLD void refuse_plain_pointer();

/// Used like a function pointer, and made from one. It converts back to one unless it has a context.
template <bool NoThrow, class Result, class... Args>
class basic_operation {
public:
    using pointer = Result (*)(Args...) noexcept(NoThrow);
    using bound_pointer = Result (*)(const void* context, Args...) noexcept(NoThrow);

    constexpr basic_operation() noexcept : plain_(nullptr) {}
    constexpr basic_operation(pointer function) noexcept : plain_(function) {}
    template <class Lambda>
        requires(std::is_empty_v<Lambda> && std::is_convertible_v<Lambda, pointer>)
    constexpr basic_operation(Lambda function) noexcept : plain_(function) {}
    /// `context` is not null.
    constexpr basic_operation(bound_pointer function, const void* context) noexcept
        : bound_(function), context_(context) {}

    TAKT_DETAIL_INLINE constexpr Result operator()(Args... arguments) const noexcept(NoThrow) {
        if (context_ == nullptr) [[likely]]
            return plain_(arguments...);
        return bound_(context_, arguments...);
    }

    constexpr explicit operator bool() const noexcept { return context_ != nullptr || plain_ != nullptr; }
    constexpr operator pointer() const {
        if (context_ != nullptr) refuse_plain_pointer();
        return plain_;
    }

    constexpr bool operator==(std::nullptr_t) const noexcept { return context_ == nullptr && plain_ == nullptr; }
    constexpr bool operator==(pointer other) const noexcept { return context_ == nullptr && plain_ == other; }
    constexpr bool operator==(const basic_operation& other) const noexcept {
        return context_ == other.context_ && (context_ == nullptr ? plain_ == other.plain_ : bound_ == other.bound_);
    }

private:
    union {
        pointer plain_;
        bound_pointer bound_;
    };
    const void* context_ = nullptr;
};

template <class Result, class... Args>
using operation = basic_operation<false, Result, Args...>;
template <class Result, class... Args>
using nothrow_operation = basic_operation<true, Result, Args...>;

} // namespace takt::detail
