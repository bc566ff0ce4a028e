#pragma once

#include <takt/base/precondition.hpp>

#include <optional>
#include <string>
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

namespace detail {
[[noreturn]] TAKT_DETAIL_COLD void fail_no_value(const error& failure, std::source_location where);
} // namespace detail

/// A value, or the error that stands in its place. Asking for the one that is absent is a broken precondition.
template <class T = void>
class [[nodiscard]] result {
public:
    result(T value) : value_(std::move(value)) {}
    result(takt::error failure) : error_(std::move(failure)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }

    T& operator*() & { return const_cast<T&>(checked()); }
    const T& operator*() const& { return checked(); }
    T operator*() && { return std::move(**this); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &checked(); }

    [[nodiscard]] const takt::error& error() const {
        detail::require(!value_, "result::error() needs a result that failed");
        return error_;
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
    result() = default;
    result(takt::error failure) : error_(std::move(failure)), failed_(true) {}

    explicit operator bool() const noexcept { return !failed_; }

    [[nodiscard]] const takt::error& error() const {
        detail::require(failed_, "result::error() needs a result that failed");
        return error_;
    }

private:
    takt::error error_;
    bool failed_ = false;
};

} // namespace takt
