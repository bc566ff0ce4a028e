#pragma once

#include <takt/base/detail/config.hpp>

// For work that has another way to go on if it fails. It builds with and without exceptions.
namespace takt::detail {

/// False if `work` threw.
template <class Work>
bool without_throwing(Work&& work) noexcept {
#if TAKT_DETAIL_EXCEPTIONS
    try {
        work();
    } catch (...) {
        return false;
    }
#else
    work();
#endif
    return true;
}

} // namespace takt::detail
