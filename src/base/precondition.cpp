#include <takt/base/detail/violation_scope.hpp>
#include <takt/base/precondition.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

namespace takt {
namespace {

std::atomic<violation_handler> installed_handler{nullptr};
std::atomic<const char* (*)() noexcept> running_system{nullptr};
constinit thread_local violation_handler scoped_handler = nullptr;

} // namespace

violation_handler set_violation_handler(violation_handler handler) noexcept {
    return installed_handler.exchange(handler);
}

detail::violation_scope::violation_scope(violation_handler handler) noexcept
    : outer_(std::exchange(scoped_handler, handler)) {}

detail::violation_scope::~violation_scope() { scoped_handler = outer_; }

void detail::name_systems_in_violations(const char* (*running)() noexcept) noexcept { running_system = running; }

void detail::fail(std::string_view rule, std::source_location where) {
    std::string in_system;
    if (const auto running = running_system.load(); running != nullptr && running() != nullptr)
        rule = in_system.append("in system '").append(running()).append("': ").append(rule);
    if (const violation_handler handler = scoped_handler != nullptr ? scoped_handler : installed_handler.load())
        handler(violation{rule, where});
    std::fprintf(stderr, "%s:%u: takt: broken precondition: %.*s\n", where.file_name(),
                 static_cast<unsigned>(where.line()), static_cast<int>(rule.size()), rule.data());
    std::abort();
}

} // namespace takt
