#pragma once

#include <takt/base/precondition.hpp>

#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace takt {

/// Why a file or some bytes could not be used.
struct error {
    std::string file;  ///< UTF-8. Empty when the input had no name.
    std::string place; ///< Such as "line 12", "byte 4096" or "frames[3].duration". Empty for the whole input.
    std::string cause;

    /// "file: place: cause", without the empty parts.
    [[nodiscard]] std::string message() const;
};

template <class T = void>
class result;

/// \cond
namespace detail {

[[noreturn]] TAKT_DETAIL_COLD void fail_no_value(const error& failure, std::source_location where);

inline bool same_error(const error& a, const error& b) noexcept {
    return a.file == b.file && a.place == b.place && a.cause == b.cause;
}

/// Calls `next` with the value of a result that has one, or with nothing for a `result<void>`.
template <class Result, class Next>
auto call_with_value(Result&& from, Next&& next) {
    if constexpr (std::is_void_v<typename std::remove_cvref_t<Result>::value_type>)
        return std::forward<Next>(next)();
    else
        return std::forward<Next>(next)(*std::forward<Result>(from));
}

template <class Result, class Next>
auto and_then(Result&& from, Next&& next) {
    using made = decltype(detail::call_with_value(std::forward<Result>(from), std::forward<Next>(next)));
    return from ? detail::call_with_value(std::forward<Result>(from), std::forward<Next>(next)) : made{from.error()};
}

template <class Result, class Change>
auto transform(Result&& from, Change&& change) {
    using value = decltype(detail::call_with_value(std::forward<Result>(from), std::forward<Change>(change)));
    if (!from) return result<value>{from.error()};
    if constexpr (std::is_void_v<value>) {
        detail::call_with_value(std::forward<Result>(from), std::forward<Change>(change));
        return result<value>{};
    } else {
        return result<value>{detail::call_with_value(std::forward<Result>(from), std::forward<Change>(change))};
    }
}

/// `recover` gives a result or an error.
template <class Result, class Recover>
std::remove_cvref_t<Result> or_else(Result&& from, Recover&& recover) {
    if (from) return std::forward<Result>(from);
    return std::forward<Recover>(recover)(from.error());
}

} // namespace detail
/// \endcond

/// A value, or the error that stands in its place. Asking for the one that is absent is a broken precondition.
/// Its members are those of `std::expected<T, takt::error>`, and it is made from an error without `std::unexpected`.
template <class T>
class [[nodiscard]] result {
public:
    using value_type = T;
    using error_type = takt::error;
    template <class Other>
    using rebind = result<Other>;

    result(T value) : value_(std::move(value)) {}
    result(takt::error failure) : error_(std::move(failure)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }
    [[nodiscard]] bool has_value() const noexcept { return value_.has_value(); }

    T& operator*() & { return const_cast<T&>(checked()); }
    const T& operator*() const& { return checked(); }
    T operator*() && { return std::move(**this); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &checked(); }

    T& value() & { return **this; }
    const T& value() const& { return **this; } // NOLINT(modernize-use-nodiscard): it also serves as a check
    T value() && { return std::move(**this); }

    [[nodiscard]] const takt::error& error() const {
        detail::require(!value_, "result::error() needs a result that failed");
        return error_;
    }
    [[nodiscard]] takt::error& error() { return const_cast<takt::error&>(std::as_const(*this).error()); }

    template <class Other = T>
    [[nodiscard]] T value_or(Other&& other) const& {
        return value_.value_or(std::forward<Other>(other));
    }
    template <class Other = T>
    [[nodiscard]] T value_or(Other&& other) && {
        return std::move(value_).value_or(std::forward<Other>(other));
    }
    [[nodiscard]] takt::error error_or(const takt::error& other) const { return value_ ? other : error_; }

    /// `next(value)`, which gives a result; or this error.
    template <class Next>
    auto and_then(Next&& next) & {
        return detail::and_then(*this, std::forward<Next>(next));
    }
    template <class Next>
    auto and_then(Next&& next) const& {
        return detail::and_then(*this, std::forward<Next>(next));
    }
    template <class Next>
    auto and_then(Next&& next) && {
        return detail::and_then(std::move(*this), std::forward<Next>(next));
    }

    /// A result that holds `change(value)`; or this error.
    template <class Change>
    auto transform(Change&& change) & {
        return detail::transform(*this, std::forward<Change>(change));
    }
    template <class Change>
    auto transform(Change&& change) const& {
        return detail::transform(*this, std::forward<Change>(change));
    }
    template <class Change>
    auto transform(Change&& change) && {
        return detail::transform(std::move(*this), std::forward<Change>(change));
    }

    /// This value; or `recover(error)`, which gives a result.
    template <class Recover>
    result or_else(Recover&& recover) const& {
        return detail::or_else(*this, std::forward<Recover>(recover));
    }
    template <class Recover>
    result or_else(Recover&& recover) && {
        return detail::or_else(std::move(*this), std::forward<Recover>(recover));
    }

    /// This value; or `change(error)`, which gives another `takt::error`.
    template <class Change>
    result transform_error(Change&& change) const& {
        return or_else(std::forward<Change>(change));
    }
    template <class Change>
    result transform_error(Change&& change) && {
        return std::move(*this).or_else(std::forward<Change>(change));
    }

    template <class... Arguments>
    T& emplace(Arguments&&... arguments) {
        return value_.emplace(std::forward<Arguments>(arguments)...);
    }
    void swap(result& other) noexcept(std::is_nothrow_swappable_v<std::optional<T>>) { std::swap(*this, other); }

    bool operator==(const result& other) const
        requires requires(const T& one) { one == one; }
    {
        return value_ == other.value_ && (value_ || detail::same_error(error_, other.error_));
    }

private:
    const T& checked(std::source_location where = std::source_location::current()) const {
        if (!value_) detail::fail_no_value(error_, where);
        return *value_;
    }

    std::optional<T> value_;
    takt::error error_;
};

/// Success, or an error.
template <>
class [[nodiscard]] result<void> {
public:
    using value_type = void;
    using error_type = takt::error;
    template <class Other>
    using rebind = result<Other>;

    result() = default;
    result(takt::error failure) : error_(std::move(failure)), failed_(true) {}

    explicit operator bool() const noexcept { return !failed_; }
    [[nodiscard]] bool has_value() const noexcept { return !failed_; }

    /// After an error this is a broken precondition, whose message is the error's.
    void value(std::source_location where = std::source_location::current()) const {
        if (failed_) detail::fail_no_value(error_, where);
    }
    void operator*() const { value(); }

    [[nodiscard]] const takt::error& error() const {
        detail::require(failed_, "result::error() needs a result that failed");
        return error_;
    }
    [[nodiscard]] takt::error& error() { return const_cast<takt::error&>(std::as_const(*this).error()); }
    [[nodiscard]] takt::error error_or(const takt::error& other) const { return failed_ ? error_ : other; }

    template <class Next>
    auto and_then(Next&& next) const {
        return detail::and_then(*this, std::forward<Next>(next));
    }
    template <class Change>
    auto transform(Change&& change) const {
        return detail::transform(*this, std::forward<Change>(change));
    }
    template <class Recover>
    result or_else(Recover&& recover) const {
        return detail::or_else(*this, std::forward<Recover>(recover));
    }
    template <class Change>
    result transform_error(Change&& change) const {
        return or_else(std::forward<Change>(change));
    }

    void emplace() noexcept { failed_ = false; }
    void swap(result& other) noexcept { std::swap(*this, other); }

    bool operator==(const result& other) const noexcept {
        return failed_ == other.failed_ && (!failed_ || detail::same_error(error_, other.error_));
    }

private:
    takt::error error_;
    bool failed_ = false;
};

} // namespace takt
