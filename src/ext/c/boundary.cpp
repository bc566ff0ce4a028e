#include "boundary.hpp"

#include "ecs/reflect/value_text.hpp"
#include "ecs/storage/values.hpp"

#include <takt/base/detail/violation_scope.hpp>

#include <cstring>
#include <exception>
#include <new>
#include <stdexcept>

namespace takt::detail::c {
namespace {

class failure : public std::runtime_error {
public:
    failure(takt_status code, const std::string& message) : runtime_error(message), status(code) {}

    takt_status status;
};

struct last_failure {
    std::string text;
    const char* message = "";
    std::uint64_t count = 0;
};
thread_local last_failure last;

takt_status keep_failure(takt_status status, const char* name, const char* cause) noexcept {
    ++last.count;
    try {
        last.text = std::string(name) + ": " + cause;
        last.message = last.text.c_str();
    } catch (const std::bad_alloc&) {
        last.message = "out of memory";
    }
    return status;
}

} // namespace

void raise(takt_status status, const std::string& message) { throw failure(status, message); }

takt_status guarded(const char* name, function_ref<void()> body) noexcept {
    const violation_scope rules([](const violation& broken) { raise(TAKT_MISUSE, std::string(broken.rule)); });
    try {
        body();
        return TAKT_OK;
    } catch (const failure& raised) {
        return keep_failure(raised.status, name, raised.what());
    } catch (const std::bad_alloc&) {
        return keep_failure(TAKT_OUT_OF_MEMORY, name, "out of memory");
    } catch (const std::exception& other) {
        return keep_failure(TAKT_FAILED, name, other.what());
    } catch (...) {
        return keep_failure(TAKT_FAILED, name, "a function of yours threw an exception");
    }
}

void call_back(const char* what, std::string_view name, function_ref<int()> function) {
    const std::uint64_t failures = last.count;
    const int code = function();
    if (code == 0) return;
    // It ran on this thread, where the caller of the API could not see the message.
    raise(TAKT_CALLBACK_FAILED, what + (name.empty() ? "" : " '" + std::string(name) + "'") + " returned " +
                                    std::to_string(code) +
                                    (last.count != failures ? std::string(", after ") + last.message : ""));
}

takt_bytes bytes_from(std::string_view text) {
    char* const copy = new char[text.size() + 1];
    copy[text.copy(copy, text.size())] = '\0';
    return {copy, text.size()};
}

made_value::made_value(const takt_value* from, bool always) {
    const auto [handle, data, text] = given(from, "the value");
    const type_info& type = info_of(handle);
    view_ = {&type, data};
    if (data != nullptr && !type.life.trivial)
        raise(TAKT_MISUSE, "'" + type.display_name() + "' is not plain, so give its value as text");
    if (text == nullptr && (data != nullptr || !always)) return;
    if (data == nullptr && type.life.construct == nullptr)
        raise(TAKT_MISUSE, "'" + type.display_name() + "' has no default value");
    made_.emplace(type);
    const mutable_value made =
        data != nullptr ? made_->make([&](void* at) { copy_construct(type, at, view_.value); }) : made_->make_default();
    view_.value = made.address;
    if (text != nullptr) set_text(made, text);
}

void set_text(mutable_value value, std::string_view text) {
    if (const std::string cause = set_from_text(value, text); !cause.empty())
        raise(TAKT_REFUSED, value.type->display_name() + ": " + cause);
}

} // namespace takt::detail::c

const char* takt_error_message() { return takt::detail::c::last.message; }

void takt_bytes_free(takt_bytes* bytes) {
    if (bytes != nullptr) delete[] std::exchange(*bytes, {}).data;
}
