#include <takt/base/precondition.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace takt {
namespace {

std::atomic<violation_handler> installed_handler{nullptr};

} // namespace

violation_handler set_violation_handler(violation_handler handler) noexcept {
    return installed_handler.exchange(handler);
}

void detail::fail(std::string_view rule, std::source_location where) {
    if (const violation_handler handler = installed_handler.load()) handler(violation{rule, where});
    std::fprintf(stderr, "%s:%u: takt: broken precondition: %.*s\n", where.file_name(),
                 static_cast<unsigned>(where.line()), static_cast<int>(rule.size()), rule.data());
    std::abort();
}

} // namespace takt
