#pragma once

#include <takt/base/type_info.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace takt::detail {

/// Where the described numbers of a type lie, in the order described. Packed in that order, little-endian, with each
/// NaN replaced by one quiet NaN, they are the type's canonical bytes.
struct flat_layout {
    struct run {
        std::uint32_t offset;
        std::uint32_t size;
    };

    /// Nothing for a type that holds a string, vector or optional. `sample` is any value of the type.
    static std::optional<flat_layout> of(const type_info& type, const void* sample);

    /// Writes the canonical bytes of one value.
    void pack(const void* value, std::byte* out) const noexcept;
    /// Whether `count` values in a row are canonical as they stand. It may say no when they are.
    [[nodiscard]] bool is_canonical(const void* values, std::size_t count) const noexcept;

    std::vector<run> runs;
    std::vector<run> floats; ///< Their places in the packed bytes.
    std::uint32_t packed_size = 0;
    bool dense = false; ///< The value is its packed bytes, NaNs aside.
};

/// Appends the canonical bytes of any described value. A run of variable length starts with its count, in 64 bits.
void append_canonical(const type_info& type, const void* value, std::vector<std::byte>& out);

} // namespace takt::detail
