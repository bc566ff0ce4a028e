#pragma once

#include <takt/app/profiler.hpp>

// A scope that an app's profiler hears of, if there is one. The engine and its listeners open them.
namespace takt::detail {

class zone {
public:
    zone(profiler* hooks, std::string_view name) noexcept : hooks_(hooks) {
        if (hooks_ != nullptr) hooks_->begin_zone(name);
    }
    zone(const zone&) = delete;
    zone& operator=(const zone&) = delete;
    ~zone() {
        if (hooks_ != nullptr) hooks_->end_zone();
    }

private:
    profiler* hooks_;
};

} // namespace takt::detail
