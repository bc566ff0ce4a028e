#pragma once

#include <takt/base/detail/values/value.hpp>
#include <takt/base/result.hpp>
#include <takt/ecs/reflect.hpp>
#include <takt/ext/c/takt.h>

#include <span>
#include <string>
#include <string_view>

// What every function of the C API does at the border: it checks its arguments, and turns whatever goes wrong into a
// status and a message. Inside, failures travel as exceptions.
namespace takt::detail::c {

/// Runs the body of the function `name`. Nothing is thrown past it, and a broken precondition does not abort.
takt_status guarded(const char* name, function_ref<void()> body) noexcept;

[[noreturn]] void raise(takt_status status, const std::string& message);
/// Runs a function of the user's, which `what` and `name` describe, and raises unless it returns 0.
void call_back(const char* what, std::string_view name, function_ref<int()> function);

template <class T>
T accepted(result<T> outcome) {
    if (!outcome) raise(TAKT_REFUSED, outcome.error().message());
    if constexpr (!std::is_void_v<T>) return *std::move(outcome);
}

/// `what` is the name of the parameter.
template <class T>
T& given(T* pointer, const char* what) {
    if (pointer == nullptr) raise(TAKT_MISUSE, std::string(what) + " is null");
    return *pointer;
}

template <class T>
std::span<T> given(T* first, std::size_t count, const char* what) {
    return {count != 0 ? &given(first, what) : nullptr, count};
}

inline std::string_view text_of(const char* text, const char* what) { return &given(text, what); }
inline std::string_view text_or_empty(const char* text) noexcept { return text != nullptr ? text : ""; }

inline const type_info& info_of(const takt_type* type) {
    return reinterpret_cast<const type_info&>(given(type, "the type"));
}
inline const takt_type* handle_of(const type_info& type) noexcept { return reinterpret_cast<const takt_type*>(&type); }

/// A copy for the caller to free.
[[nodiscard]] takt_bytes bytes_from(std::string_view text);

/// Raises, and changes nothing, if the text is wrong.
void set_text(mutable_value value, std::string_view text);

/// The value that a `takt_value` stands for. Without `data` and `text` it has no address, unless it is `always` made.
class made_value {
public:
    explicit made_value(const takt_value* from, bool always = false);

    [[nodiscard]] value_view view() const noexcept { return view_; }

private:
    value_view view_;
    std::optional<temporary_value> made_;
};

} // namespace takt::detail::c

// A `takt_type` is a `type_info`.
struct takt_type {};
