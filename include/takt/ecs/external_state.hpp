#pragma once

#include <takt/base/result.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace takt {

/// \cond
namespace detail {
class external_table;
}
/// \endcond

/// State that another library keeps, such as a physics engine's world. Once given to `app_ref::add_external_state`, it
/// is snapshot, restored, hashed, diffed and saved with the app.
///
/// Its functions are called by the thread that does one of those, one call at a time, and never beside a system that
/// writes. They cannot change the app. It may end before or after the app, and is no longer state from then on.
class external_state {
public:
    external_state() = default;
    external_state(const external_state&) = delete;
    external_state& operator=(const external_state&) = delete;
    virtual ~external_state();

    /// Writes all that later ticks depend on. `bytes` is empty, and keeps its capacity between calls.
    virtual void capture(std::vector<std::byte>& bytes) const = 0;

    /// Goes back, in place, to what `capture` wrote. Bytes from a file may hold anything. After an error or an
    /// exception it is called again with a capture from just before, which it must accept.
    virtual result<> restore(std::span<const std::byte> bytes) = 0;

    /// Without one, the captured bytes are hashed. Give one if that is quicker, or if equal states can differ in their
    /// bytes, as with pointers or padding.
    [[nodiscard]] virtual std::optional<std::uint64_t> hash() const { return std::nullopt; }

private:
    friend detail::external_table;
    detail::external_table* table_ = nullptr;
};

} // namespace takt
