#pragma once

#include <takt/ecs/detail/pages.hpp>
#include <takt/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// Copies of eight neighbouring slots of a column, in which every lane holds a value that the body may be called with.
// The loop in simd/loop.hpp loads them, runs the body on each lane, and stores them.
//
// Every kind has `fill_from(value)`, which picks the value for lanes that do not match; `load(slots, bits)`;
// `lane(i)`, whose `value()` is the body's argument; and `store(slots, bits)`, which changes the matching slots alone.
namespace takt::detail {

inline constexpr std::size_t lane_count = 8;

// Vectors are passed by reference throughout: by value, their calling convention would depend on the target.
using word_vector [[gnu::vector_size(32)]] = std::uint32_t;
using signed_vector [[gnu::vector_size(32)]] = std::int32_t;
using float_vector [[gnu::vector_size(32)]] = float; ///< For its shuffles. No arithmetic is done, so any bits are safe.
using half_vector [[gnu::vector_size(16)]] = float;

/// Room for values that are only ever copied as bytes.
template <class T, std::size_t Count = 1>
union raw_values {
    TAKT_DETAIL_INLINE raw_values() noexcept {} // NOLINT(modernize-use-equals-default): T's constructor must not run
    std::remove_const_t<T> values[Count];
};

/// Of values with `Words` words each, laid end to end, the vector that starts at word `First`: takes the words of the
/// values that `bits` names from `matching`, and the rest from `others`.
template <std::uint32_t Words, std::uint32_t First>
TAKT_DETAIL_INLINE void blend(float_vector& out, std::uint32_t bits, const float_vector& matching,
                              const float_vector& others) noexcept {
    const word_vector to_sign = 31 - (word_vector{0, 1, 2, 3, 4, 5, 6, 7} + First) / Words;
    out = reinterpret_cast<signed_vector>((word_vector{} + bits) << to_sign) < 0 ? matching : others;
}

template <class T>
struct lane_in_place {
    T* at;
    TAKT_DETAIL_INLINE T& value() const noexcept { return *at; }
    TAKT_DETAIL_INLINE void put_back() const noexcept {}
};

template <class T>
using words_of = std::make_integer_sequence<std::uint32_t, sizeof(T) / 4>;

/// The values as they lie in memory. It is best for a body that does the same to each field.
template <class T, class Words = words_of<T>>
class struct_lanes;

template <class T, std::uint32_t... Word>
class struct_lanes<T, std::integer_sequence<std::uint32_t, Word...>> {
public:
    TAKT_DETAIL_INLINE void fill_from(const T* value) noexcept {
        for (std::size_t i = 0; i != lane_count; ++i)
            __builtin_memcpy(reinterpret_cast<std::byte*>(filler_) + i * sizeof(T), value, sizeof(T));
    }
    TAKT_DETAIL_INLINE void load(const T* values_at, std::uint32_t bits) noexcept {
        (load_vector<Word>(values_at, bits), ...);
    }
    TAKT_DETAIL_INLINE lane_in_place<T> lane(std::size_t i) noexcept { return {copies_.values + i}; }
    TAKT_DETAIL_INLINE void store([[maybe_unused]] T* values_at, [[maybe_unused]] std::uint32_t bits) const noexcept {
        if constexpr (!std::is_const_v<T>) (store_vector<Word>(values_at, bits), ...);
    }

private:
    template <std::uint32_t Number>
    TAKT_DETAIL_INLINE void load_vector(const T* values_at, std::uint32_t bits) noexcept {
        float_vector part;
        __builtin_memcpy(&part, reinterpret_cast<const std::byte*>(values_at) + Number * sizeof part, sizeof part);
        blend<sizeof...(Word), Number * lane_count>(part, bits, part, filler_[Number]);
        __builtin_memcpy(reinterpret_cast<std::byte*>(&copies_) + Number * sizeof part, &part, sizeof part);
    }
    template <std::uint32_t Number>
    TAKT_DETAIL_INLINE void store_vector(T* values_at, std::uint32_t bits) const noexcept {
        float_vector part;
        float_vector old;
        std::byte* const to = reinterpret_cast<std::byte*>(values_at) + Number * sizeof part;
        __builtin_memcpy(&part, reinterpret_cast<const std::byte*>(&copies_) + Number * sizeof part, sizeof part);
        __builtin_memcpy(&old, to, sizeof old);
        blend<sizeof...(Word), Number * lane_count>(part, bits, part, old);
        __builtin_memcpy(to, &part, sizeof part);
    }

    float_vector filler_[sizeof...(Word)] = {};
    alignas(float_vector) alignas(T) raw_values<T, lane_count> copies_;
};

/// In each half, elements `A` and `B` of `low`, then `C` and `D` of `high`: one instruction.
template <std::uint32_t A, std::uint32_t B, std::uint32_t C, std::uint32_t D>
TAKT_DETAIL_INLINE void shuffle_halves(float_vector& out, const float_vector& low, const float_vector& high) noexcept {
    out = __builtin_shufflevector(low, high, A, B, C + 8, D + 8, A + 4, B + 4, C + 12, D + 12);
}

/// In each half, any four elements of that half of several vectors, numbered on from one vector to the next.
template <std::uint32_t A, std::uint32_t B, std::uint32_t C, std::uint32_t D>
TAKT_DETAIL_INLINE void pick_in_halves(float_vector& out, const float_vector* from) noexcept {
    constexpr bool low_together = A / 4 == B / 4;
    constexpr bool high_together = C / 4 == D / 4;
    float_vector low = from[A / 4];
    float_vector high = from[C / 4];
    if constexpr (!low_together) shuffle_halves<A % 4, A % 4, B % 4, B % 4>(low, low, from[B / 4]);
    if constexpr (!high_together) shuffle_halves<C % 4, C % 4, D % 4, D % 4>(high, high, from[D / 4]);
    shuffle_halves<low_together ? A % 4 : 0, low_together ? B % 4 : 2, high_together ? C % 4 : 0,
                   high_together ? D % 4 : 2>(out, low, high);
}

/// A vector for each word of the type. It is best for a body that mixes fields or branches: compilers take structs
/// apart with shuffles that cross the halves of a vector, which cost several times as much as these.
template <class T, class Words = words_of<T>>
class field_lanes;

template <class T, std::uint32_t... Word>
class field_lanes<T, std::integer_sequence<std::uint32_t, Word...>> {
    static constexpr std::uint32_t words = sizeof...(Word);

public:
    /// One value, put together from the vectors. The compiler sees through it.
    struct assembled {
        TAKT_DETAIL_INLINE assembled(field_lanes& all, std::size_t i) noexcept : lanes(all), number(i) {
            (__builtin_memcpy(reinterpret_cast<std::byte*>(&copy) + sizeof(float) * Word, &lanes.fields_[Word][i], 4),
             ...);
        }
        TAKT_DETAIL_INLINE T& value() noexcept { return copy.values[0]; }
        TAKT_DETAIL_INLINE void put_back() noexcept {
            if constexpr (!std::is_const_v<T>)
                (__builtin_memcpy(&lanes.fields_[Word][number],
                                  reinterpret_cast<std::byte*>(&copy) + sizeof(float) * Word, 4),
                 ...);
        }

        field_lanes& lanes;
        std::size_t number;
        raw_values<T> copy;
    };

    TAKT_DETAIL_INLINE void fill_from(const T* value) noexcept { __builtin_memcpy(filler_, value, sizeof(T)); }
    TAKT_DETAIL_INLINE void load(const T* values_at, std::uint32_t bits) noexcept {
        // The low halves hold the first four values, and the high halves the last four.
        float_vector parts[words];
        (load_halves(parts[Word], reinterpret_cast<const std::byte*>(values_at) + Word * sizeof(half_vector)), ...);
        (pick_in_halves<Word, Word + words, Word + 2 * words, Word + 3 * words>(old_[Word], parts), ...);
        (fill_field(Word, bits), ...);
    }
    TAKT_DETAIL_INLINE assembled lane(std::size_t i) noexcept { return {*this, i}; }
    TAKT_DETAIL_INLINE void store([[maybe_unused]] T* values_at, [[maybe_unused]] std::uint32_t bits) const noexcept {
        if constexpr (!std::is_const_v<T>) {
            float_vector fields[words];
            float_vector parts[words];
            (__builtin_memcpy(&fields[Word], fields_[Word], sizeof(float_vector)), ...);
            (blend<1, 0>(fields[Word], bits, fields[Word], old_[Word]), ...);
            (pick_in_halves<source(4 * Word), source(4 * Word + 1), source(4 * Word + 2), source(4 * Word + 3)>(
                 parts[Word], fields),
             ...);
            (store_halves(parts[Word], reinterpret_cast<std::byte*>(values_at) + Word * sizeof(half_vector)), ...);
        }
    }

private:
    /// Where a word of four values that lie end to end is among the fields.
    static constexpr std::uint32_t source(std::uint32_t word) noexcept { return word % words * 4 + word / words; }

    TAKT_DETAIL_INLINE static void load_halves(float_vector& out, const std::byte* from) noexcept {
        half_vector low;
        half_vector high;
        __builtin_memcpy(&low, from, sizeof low);
        __builtin_memcpy(&high, from + 4 * sizeof(T), sizeof high);
        out = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
    }
    TAKT_DETAIL_INLINE static void store_halves(const float_vector& part, std::byte* to) noexcept {
        const half_vector low = __builtin_shufflevector(part, part, 0, 1, 2, 3);
        const half_vector high = __builtin_shufflevector(part, part, 4, 5, 6, 7);
        __builtin_memcpy(to, &low, sizeof low);
        __builtin_memcpy(to + 4 * sizeof(T), &high, sizeof high);
    }
    TAKT_DETAIL_INLINE void fill_field(std::uint32_t word, std::uint32_t bits) noexcept {
        auto field = reinterpret_cast<float_vector>(word_vector{} + filler_[word]);
        blend<1, 0>(field, bits, old_[word], field);
        __builtin_memcpy(fields_[word], &field, sizeof field);
    }

    std::uint32_t filler_[words] = {};
    float_vector old_[words];
    alignas(float_vector) float fields_[words][lane_count];
};

/// For a type that is no whole number of words: a copy for each lane, still without a branch.
template <class T>
class byte_lanes {
public:
    TAKT_DETAIL_INLINE void fill_from(const T* value) noexcept { copy(filler_.values, value); }
    TAKT_DETAIL_INLINE void load(const T* values_at, std::uint32_t bits) noexcept {
        for (std::size_t i = 0; i != lane_count; ++i)
            copy(copies_.values + i, (bits >> i & 1) != 0 ? values_at + i : filler_.values);
    }
    TAKT_DETAIL_INLINE lane_in_place<T> lane(std::size_t i) noexcept { return {copies_.values + i}; }
    TAKT_DETAIL_INLINE void store([[maybe_unused]] T* values_at, [[maybe_unused]] std::uint32_t bits) noexcept {
        if constexpr (!std::is_const_v<T>)
            for (std::size_t i = 0; i != lane_count; ++i)
                copy((bits >> i & 1) != 0 ? values_at + i : discarded_.values, copies_.values + i);
    }

private:
    /// Through `void*`, since GCC warns of a `memcpy` to a class that has a constructor or a const member.
    TAKT_DETAIL_INLINE static void copy(void* to, const T* from) noexcept { __builtin_memcpy(to, from, sizeof(T)); }

    raw_values<T> filler_;
    raw_values<T> discarded_;
    raw_values<T, lane_count> copies_;
};

/// A tag has nothing to copy.
template <class T>
struct tag_lanes {
    TAKT_DETAIL_INLINE void fill_from(const T* /*value*/) const noexcept {}
    TAKT_DETAIL_INLINE void load(const T* /*values_at*/, std::uint32_t /*bits*/) const noexcept {}
    TAKT_DETAIL_INLINE lane_in_place<T> lane(std::size_t /*i*/) const noexcept { return {value_at<T>(nullptr, 0, 0)}; }
    TAKT_DETAIL_INLINE void store(T* /*values_at*/, std::uint32_t /*bits*/) const noexcept {}
};

} // namespace takt::detail
