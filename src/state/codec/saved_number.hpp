#pragma once

#include "type_table.hpp"

namespace takt::detail::saves {

/// A saved bool, integer or float of any width.
class saved_number {
public:
    saved_number(const saved_type& type, const char* bytes) noexcept;

    /// Writes it as another kind of number, unless that would change its value.
    [[nodiscard]] bool store(const type_info& as, void* to) const noexcept;

private:
    [[nodiscard]] bool store_float(std::size_t size, void* to) const noexcept;

    std::uint64_t bits_ = 0;
    double real_ = 0;
    bool negative_ = false; ///< Of an integer.
    bool is_float_;
};

} // namespace takt::detail::saves
