#pragma once

// Lua compares strings and reads and writes numbers through the C library, which follows the locale.
// The sandbox holds one of these while a script runs.

#include <clocale>
#include <string>
#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace takt::detail::scripting {

/// Gives the calling thread the "C" locale while it lives. Other threads keep theirs.
class c_locale_scope {
public:
    c_locale_scope(const c_locale_scope&) = delete;
    c_locale_scope& operator=(const c_locale_scope&) = delete;

#ifdef _WIN32
    c_locale_scope() : mode_(_configthreadlocale(_ENABLE_PER_THREAD_LOCALE)), outer_(std::setlocale(LC_ALL, nullptr)) {
        if (outer_ != "C") std::setlocale(LC_ALL, "C");
    }
    ~c_locale_scope() {
        if (outer_ != "C") std::setlocale(LC_ALL, outer_.c_str());
        if (mode_ != -1) _configthreadlocale(mode_);
    }

private:
    int mode_;
    std::string outer_;
#else
    c_locale_scope() : outer_(uselocale(plain())) {}
    ~c_locale_scope() { uselocale(outer_); }

private:
    static locale_t plain() {
        static auto* const made = newlocale(LC_ALL_MASK, "C", locale_t{});
        return made;
    }

    locale_t outer_;
#endif
};

} // namespace takt::detail::scripting
