#include "saved_number.hpp"

#include <cmath>
#include <limits>

namespace takt::detail::saves {

saved_number::saved_number(const saved_type& type, const char* bytes) noexcept
    : is_float_(type.kind == type_kind::floating) {
    if (is_float_) {
        real_ = type.size == 4 ? static_cast<double>(number_at<float>(bytes)) : number_at<double>(bytes);
        return;
    }
    const std::int64_t value = integer_at(type.kind, static_cast<std::size_t>(type.size), bytes);
    negative_ = type.kind == type_kind::signed_integer && value < 0;
    bits_ = static_cast<std::uint64_t>(value);
}

bool saved_number::store_float(std::size_t size, void* to) const noexcept {
    double wide = real_;
    if (!is_float_) {
        const std::uint64_t magnitude = negative_ ? 0 - bits_ : bits_;
        if (magnitude != 0 && magnitude >> std::countr_zero(magnitude) >> 53 != 0) return false;
        wide = negative_ ? -static_cast<double>(magnitude) : static_cast<double>(magnitude);
    }
    if (size == sizeof wide) {
        std::memcpy(to, &wide, sizeof wide);
        return true;
    }
    if (std::isfinite(wide) && std::abs(wide) > static_cast<double>(std::numeric_limits<float>::max())) return false;
    const auto narrow = static_cast<float>(wide);
    if (static_cast<double>(narrow) != wide && !std::isnan(wide)) return false;
    std::memcpy(to, &narrow, sizeof narrow);
    return true;
}

bool saved_number::store(const type_info& as, void* to) const noexcept {
    if (as.kind == type_kind::floating) return store_float(as.size, to);
    std::uint64_t bits = bits_;
    bool negative = negative_;
    if (is_float_) {
        if (!(real_ >= -0x1p63 && real_ < 0x1p64) || std::trunc(real_) != real_) return false;
        negative = real_ < 0;
        bits = negative ? 0 - static_cast<std::uint64_t>(-real_) : static_cast<std::uint64_t>(real_);
    }
    const bool is_signed = as.kind == type_kind::signed_integer;
    const unsigned digits = as.kind == type_kind::boolean ? 1 : as.size * 8 - (is_signed ? 1 : 0);
    if ((negative && !is_signed) || (digits != 64 && (negative ? ~bits : bits) >> digits != 0)) return false;
    std::memcpy(to, &bits, as.size);
    return true;
}

} // namespace takt::detail::saves
