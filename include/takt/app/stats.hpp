#pragma once

#include <takt/base/function_ref.hpp>

#include <cstdint>
#include <string_view>

namespace takt {

/// An optional service: named counters that any thread may change, inside `par_each` too. They are not state.
/// Only the first use of a name allocates.
class stats {
public:
    stats();
    /// The source is left empty.
    stats(stats&& other); // NOLINT(performance-noexcept-move-constructor)
    stats& operator=(stats&&) = delete;
    ~stats();

    void count(std::string_view name, std::int64_t amount = 1);
    void set(std::string_view name, std::int64_t to);
    /// Sets every counter to zero.
    void reset() noexcept;

    /// Zero for a name that was never used.
    [[nodiscard]] std::int64_t value(std::string_view name) const noexcept;
    /// Visits the counters in the order of their names.
    void for_each(function_ref<void(std::string_view name, std::int64_t value)> visit) const;

private:
    struct table;
    table* table_;
};

} // namespace takt
