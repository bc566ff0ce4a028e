#include <takt/base/result.hpp>

namespace takt {

std::string error::message() const {
    std::string text;
    if (!file.empty()) text += file + ": ";
    if (!place.empty()) text += place + ": ";
    return text + cause;
}

void detail::fail_no_value(const error& failure, std::source_location where) {
    fail("a result must be tested before its value is used; this one failed with: " + failure.message(), where);
}

} // namespace takt
