#pragma once

#include "type_table.hpp"

namespace takt::detail::saves {

/// A saved bool, integer or float of any width.
class saved_number {
public:
    saved_number(const saved_type& type, const char* bytes) noexcept;

    /// Writes it as another kind of number, unless that would change its value.
    [[nodiscard]] bool store(const type_info& as, void* to) const noexcept;
    /// The shortest text that reads back as the same number, or "nan", "inf" or "-inf".
    [[nodiscard]] std::string text() const;

    /// Of an integer: extended to 64 bits.
    [[nodiscard]] std::int64_t bits() const noexcept { return static_cast<std::int64_t>(bits_); }

private:
    [[nodiscard]] bool store_float(std::size_t size, void* to) const noexcept;

    std::uint64_t bits_ = 0;
    double real_ = 0;
    bool negative_ = false; ///< Of an integer.
    bool is_float_;
    bool is_narrow_;
};

} // namespace takt::detail::saves
