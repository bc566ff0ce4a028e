#include <takt/base/detail/values/packed_layout.hpp>

#include <takt/base/detail/number_at.hpp>

#include <cstring>

namespace takt::detail {
namespace {

bool same_strided(const std::byte* a, const std::byte* b, std::size_t stride, std::size_t size,
                  std::size_t count) noexcept {
    if (size > 16) {
        for (std::size_t at = 0; at != count * stride; at += stride)
            if (std::memcmp(a + at, b + at, size) != 0) return false;
        return true;
    }
    return with_word_for(size, [&]<class Word>(Word) {
        const auto differ = [&](std::size_t at) {
            return std::uint64_t{number_at<Word>(a + at)} ^ std::uint64_t{number_at<Word>(b + at)};
        };
        std::uint64_t found = 0;
        for (std::size_t at = 0; at != count * stride; at += stride)
            found |= differ(at) | differ(at + size - sizeof(Word));
        return found == 0;
    });
}

} // namespace

void copy_strided(void* to, std::size_t to_stride, const void* from, std::size_t from_stride, std::size_t size,
                  std::size_t count) noexcept {
    const auto each = [=](auto copy) {
        for (std::size_t i = 0; i != count; ++i)
            copy(static_cast<std::byte*>(to) + i * to_stride, static_cast<const std::byte*>(from) + i * from_stride);
    };
    if (size > 16) return each([=](std::byte* out, const std::byte* in) { std::memcpy(out, in, size); });
    with_word_for(size, [=]<class Word>(Word) {
        const std::size_t last = size - sizeof(Word);
        if (last == 0) return each([](std::byte* out, const std::byte* in) { std::memcpy(out, in, sizeof(Word)); });
        each([=](std::byte* out, const std::byte* in) {
            std::memcpy(out, in, sizeof(Word));
            std::memcpy(out + last, in + last, sizeof(Word));
        });
    });
}

packed_layout::packed_layout(const_value sample) noexcept : value_size_(sample.type->size) {
    valid_ = add(sample, static_cast<const std::byte*>(sample.address), 0);
}

bool packed_layout::add(const_value part, const std::byte* base, unsigned depth) noexcept {
    height_ = std::max(height_, depth);
    if (part.type->kind == type_kind::converted) return false; // its stored form has no place in the value
    return walk(part, cases{[&](const_scalar scalar) { return add_scalar(scalar, base); },
                            [&](const_list list) {
                                const std::optional<const_block> all = list.inline_block();
                                return all && add_array(*all, base, depth + 1);
                            },
                            [&](const_record record) {
                                has_empty_record_ = has_empty_record_ || record.size() == 0;
                                return record.for_each(
                                    [&](const char*, const_value field) { return add(field, base, depth + 1); });
                            },
                            [](const_choice) { return false; }, [](const_text) { return false; },
                            [](const_opaque) { return false; }});
}

bool packed_layout::add_scalar(const const_scalar& scalar, const std::byte* base) noexcept {
    const auto offset = static_cast<std::uint32_t>(static_cast<const std::byte*>(scalar.address) - base);
    const std::uint32_t size = scalar.type.size;
    if (run_count_ == 0 || runs_[run_count_ - 1].offset + runs_[run_count_ - 1].size != offset) {
        if (run_count_ == most_runs) return false;
        runs_[run_count_++] = {offset, 0};
    }
    runs_[run_count_ - 1].size += size;
    if (scalar.kind() == type_kind::floating) {
        const float_run* last = float_count_ != 0 ? &floats_[float_count_ - 1] : nullptr;
        if (last == nullptr || last->width != size || last->offset + last->count * size != packed_size_) {
            if (float_count_ == most_runs) return false;
            floats_[float_count_++] = {packed_size_, size, 0};
        }
        ++floats_[float_count_ - 1].count;
    }
    has_entities_ = has_entities_ || scalar.kind() == type_kind::entity;
    packed_size_ += size;
    return true;
}

bool packed_layout::add_array(const const_block& all, const std::byte* base, unsigned depth) noexcept {
    const auto last_floats = [&] { return float_count_ != 0 ? floats_[float_count_ - 1].count : 0; };
    for (std::size_t i = 0; i != all.count; ++i) {
        const std::uint32_t runs_before = run_count_;
        const std::uint32_t float_runs_before = float_count_;
        const std::uint32_t floats_before = last_floats();
        const std::uint32_t size_before = packed_size_;
        if (!add(all[i], base, depth)) return false;
        if (i == 0 || run_count_ != runs_before || float_count_ != float_runs_before) continue;
        // This element only made the last runs longer, and so will each of the others.
        const auto others = static_cast<std::uint32_t>(all.count - 1 - i);
        const std::uint32_t more = others * (packed_size_ - size_before);
        if (more != 0) runs_[run_count_ - 1].size += more;
        if (float_count_ != 0) floats_[float_count_ - 1].count += others * (last_floats() - floats_before);
        packed_size_ += more;
        break;
    }
    return true;
}

void packed_layout::pack_runs(const void* values, std::size_t count, std::byte* to) const noexcept {
    for (const run& each : runs()) {
        copy_strided(to, packed_size_, static_cast<const std::byte*>(values) + each.offset, value_size_, each.size,
                     count);
        to += each.size;
    }
}

bool packed_layout::same_bytes(const void* a, const void* b, std::size_t count) const noexcept {
    if (std::memcmp(a, b, count * value_size_) == 0) return true;
    return !is_dense() && std::all_of(runs().begin(), runs().end(), [&](const run& each) {
        return same_strided(static_cast<const std::byte*>(a) + each.offset,
                            static_cast<const std::byte*>(b) + each.offset, value_size_, each.size, count);
    });
}

} // namespace takt::detail
