#pragma once

#include "ecs/storage/column.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace takt::detail {

/// Where the described numbers of a type lie, in the order described. Packed in that order, little-endian, with each
/// NaN replaced by one quiet NaN, they are the type's canonical bytes.
class flat_layout {
public:
    /// Nothing for a type that holds a string, vector or optional. `sample` is any value of the type.
    static std::optional<flat_layout> of(const type_info& type, const void* sample);

    [[nodiscard]] std::size_t packed_size() const noexcept { return packed_size_; }

    /// Whether a page's own memory is its canonical bytes.
    [[nodiscard]] bool is_packed(const column& values, const cell& page) const noexcept {
        return dense_ && page.mask == all_bits && !values.boxed &&
               !holds_nan(static_cast<const std::byte*>(page.data), page_slots);
    }

    /// The canonical bytes of a page's values, in slot order: the page's own memory if that will do, or else `scratch`.
    [[nodiscard]] std::span<const std::byte> pack(const column& values, const cell& page,
                                                  std::vector<std::byte>& scratch) const;

private:
    struct run {
        std::uint32_t offset;
        std::uint32_t size;
    };

    bool add_runs(const type_info& type, const std::byte* base, const void* value);
    [[nodiscard]] bool holds_nan(const std::byte* packed, std::size_t count) const noexcept;
    [[nodiscard]] bool any_field_is_nan(const std::byte* packed, std::size_t count) const noexcept;

    std::vector<run> runs_;
    std::vector<run> floats_; ///< Their places in the packed bytes.
    std::uint32_t packed_size_ = 0;
    bool dense_ = false;        ///< The value is its packed bytes, NaNs aside.
    bool narrow_words_ = false; ///< The packed bytes are whole words of four bytes, and each float is one of those.
};

/// Turns any NaN of 4 or 8 bytes into the one that stands for all.
void make_canonical(void* number, std::size_t size) noexcept;

/// Appends the canonical bytes of any described value. A run of variable length starts with its count, in 64 bits.
void append_canonical(const type_info& type, const void* value, std::vector<std::byte>& out);

} // namespace takt::detail
