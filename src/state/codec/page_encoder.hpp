#pragma once

// Encodes the values of a column, a page at a time, in slot order.
// Hashes and saves each keep one for a column.

#include "value_encoder.hpp"

#include "ecs/storage/column.hpp"

#include <takt/base/detail/prefetch.hpp>

namespace takt::detail {

template <class Encoding>
class page_encoder {
public:
    /// `page` is any page of the column that has a value.
    page_encoder(const column& values, const cell& page) noexcept
        : values_(values), packer_({&values.type, values.at(page, lowest_bit(page.mask))}, page_slots),
          packs_(packs<Encoding>(packer_.layout)), in_blocks_(packs_ && !values.boxed && !values.tag) {}

    /// Whether a page's own memory, of `page_size` bytes, is its encoding.
    [[nodiscard]] bool is_encoded(const cell& page) const noexcept {
        return in_blocks_ && page.mask == all_bits && packer_.is_canonical(page.data, page_slots);
    }
    [[nodiscard]] std::size_t page_size() const noexcept { return packer_.layout.packed_size() * page_slots; }

    /// False if the encoding cannot hold a value.
    template <class Sink>
    bool write(const cell& page, Sink& out) const {
        if (is_encoded(page)) {
            out.append(page.data, page_size());
        } else if (packs_) {
            const auto count = static_cast<std::size_t>(std::popcount(page.mask));
            pack(page, count, out.extend(count * packer_.layout.packed_size()));
        } else {
            value_encoder<Encoding, Sink> encoder(out);
            std::uint64_t ahead = values_.type.life.trivial ? 0 : page.mask;
            const auto look_ahead = [&] {
                if (ahead == 0) return;
                prefetch_pointees(values_.at(page, lowest_bit(ahead)), values_.type.size);
                ahead &= ahead - 1;
            };
            for (unsigned i = 0; i != values_ahead; ++i) look_ahead();
            for (std::uint64_t rest = page.mask; rest != 0; rest &= rest - 1) {
                look_ahead();
                if (!encoder.write({&values_.type, values_.at(page, lowest_bit(rest))})) return false;
            }
        }
        return true;
    }

private:
    static constexpr unsigned values_ahead = 3;

    /// The strings and containers of a value lie all over the heap, and waiting for each in turn is most of the time
    /// that encoding takes. Any word may be a pointer to one, and asking for a wrong address does no harm.
    TAKT_DETAIL_INLINE static void prefetch_pointees(const void* value, std::size_t size) noexcept {
        constexpr std::size_t most_bytes = 256;
        for (std::size_t at = 0; at + sizeof(void*) <= std::min(size, most_bytes); at += sizeof(void*))
            prefetch(number_at<const void*>(static_cast<const std::byte*>(value) + at));
    }

    void pack(const cell& page, std::size_t count, std::byte* const start) const noexcept {
        const packed_layout& layout = packer_.layout;
        const std::size_t size = layout.packed_size();
        std::byte* to = start;
        if (in_blocks_ && (layout.is_dense() || page.mask == all_bits)) {
            for_each_bit_run(page.mask, [&](unsigned first, unsigned slots) {
                layout.pack(static_cast<const std::byte*>(page.data) + first * std::size_t{values_.type.size}, slots,
                            to);
                to += slots * size;
            });
        } else {
            for_each_bit(page.mask, [&](unsigned slot) {
                layout.pack(values_.at(page, slot), to);
                to += size;
            });
        }
        packer_.replace_nans(start, count);
    }

    const column& values_;
    canonical_packer packer_;
    bool packs_;
    bool in_blocks_; ///< It packs, and a page's values lie in a row.
};

} // namespace takt::detail
