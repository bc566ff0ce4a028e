#include "saved_number.hpp"

#include <charconv>
#include <cmath>
#include <limits>

namespace takt::detail::saves {

saved_number::saved_number(const saved_type& type, const char* bytes) noexcept
    : is_float_(type.kind == type_kind::floating), is_narrow_(type.size < 8) {
    if (is_float_) {
        real_ = is_narrow_ ? static_cast<double>(number_at<float>(bytes)) : number_at<double>(bytes);
        return;
    }
    negative_ =
        type.kind == type_kind::signed_integer && (static_cast<unsigned char>(bytes[type.size - 1]) & 0x80) != 0;
    bits_ = negative_ ? ~std::uint64_t{0} : 0;
    std::memcpy(&bits_, bytes, static_cast<std::size_t>(type.size));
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

std::string saved_number::text() const {
    if (!is_float_) return negative_ ? std::to_string(bits()) : std::to_string(bits_);
    if (std::isnan(real_)) return "nan";
    char digits[32];
    char* const end = digits + sizeof digits;
    return {digits, is_narrow_ ? std::to_chars(digits, end, static_cast<float>(real_)).ptr
                               : std::to_chars(digits, end, real_).ptr};
}

} // namespace takt::detail::saves
