#include <takt/base/slot_map.hpp>

#include <stdexcept>

namespace takt {

void detail::throw_stale_key() {
    const char* const rule = "slot_map::at needs a valid key, and this one is stale";
#if TAKT_DETAIL_EXCEPTIONS
    throw std::out_of_range(rule);
#else
    fail(rule);
#endif
}

} // namespace takt
