#pragma once

#include <takt/base/describe.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace takt {

/// Specialise this to say how two values of your type, or of another library's, are mixed. It overrides the defaults.
///
///     template <> struct takt::interpolator<glm::quat> {
///         static glm::quat blend(glm::quat a, glm::quat b, float weight) { return glm::slerp(a, b, weight); }
///     };
///
/// `weight` is never exactly 0 or 1, and lies outside them where a curve overshoots.
template <class T>
struct interpolator {};

namespace detail {

template <class T>
concept has_interpolator = requires(const T& value) { T(interpolator<T>::blend(value, value, 0.5F)); };

template <class T>
concept counted_duration = requires(const T& span) {
    T::period::den;
    T(span.count());
};

/// Arithmetic that a type has only from its base would drop the fields that it adds.
template <class Result, class T>
concept whole_of = !std::is_base_of_v<Result, T> || sizeof(Result) == sizeof(T);

template <class T>
concept linear_space = std::is_class_v<T> && requires(const T& value) {
    T(value + (value - value) * 0.5F);
    { value + (value - value) * 0.5F } -> whole_of<T>;
};

template <class T>
concept fixed_run = std::is_bounded_array_v<T> || requires(T& run) { run.fill(run[run.size()]); };

} // namespace detail

/// A number, a `std::chrono` duration, a type with an `interpolator`, one for which `a + (b - a) * 0.5f` works, a
/// described struct, or a `std::array`.
template <class T>
concept interpolable = detail::has_interpolator<T> || (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) ||
                       detail::counted_duration<T> || detail::linear_space<T> || (std::is_class_v<T> && described<T>) ||
                       detail::fixed_run<T>;

namespace detail {

/// `from + (to - from) * weight` to the nearest whole number, kept within [0, highest].
[[nodiscard]] std::uint64_t blend_whole(std::uint64_t from, std::uint64_t to, float weight,
                                        std::uint64_t highest) noexcept;

template <class T>
void blend_into(T& value, const T& end, float weight);

template <class T, auto... Members>
void blend_fields(T& value, const T& end, [[maybe_unused]] float weight, const description<Members...>& /*fields*/) {
    (detail::blend_into(value.*Members, end.*Members, weight), ...);
}

/// Moves `value` towards `end`. What cannot be interpolated is left as it is.
template <class T>
void blend_into([[maybe_unused]] T& value, [[maybe_unused]] const T& end, [[maybe_unused]] float weight) {
    if constexpr (!interpolable<T>) {
        return;
    } else if constexpr (has_interpolator<T>) {
        value = T(interpolator<T>::blend(value, end, weight));
    } else if constexpr (std::is_floating_point_v<T>) {
        value += (end - value) * static_cast<T>(weight);
    } else if constexpr (std::is_integral_v<T>) {
        using bits = std::make_unsigned_t<T>;
        constexpr auto bias = static_cast<bits>((std::numeric_limits<T>::min)());
        const auto biased = [](T number) { return static_cast<bits>(static_cast<bits>(number) ^ bias); };
        value = static_cast<T>(blend_whole(biased(value), biased(end), weight, static_cast<bits>(-1)) ^ bias);
    } else if constexpr (counted_duration<T>) {
        auto count = value.count();
        detail::blend_into(count, end.count(), weight);
        value = T(count);
    } else if constexpr (linear_space<T>) {
        value = T(value + (end - value) * weight);
    } else if constexpr (described<T>) {
        detail::blend_fields(value, end, weight, description_of<T>);
    } else {
        std::size_t index = 0;
        for (auto& element : value) detail::blend_into(element, end[index++], weight);
    }
}

} // namespace detail

/// Exactly `start` at weight 0 and exactly `end` at weight 1.
///
/// Integers round to the nearest, halves away from `start`, and stop at the limits of their type. A described struct is
/// mixed field by field; a field that cannot be, such as a flag or a name, keeps its start value until the weight is 1.
template <class T>
[[nodiscard]] T interpolate(const T& start, const T& end, float weight) {
    static_assert(interpolable<T>,
                  "this type cannot be interpolated: specialise takt::interpolator for it, or give it a TAKT_DESCRIBE");
    if (weight == 1) return end;
    T value = start;
    if (weight != 0) detail::blend_into(value, end, weight);
    return value;
}

} // namespace takt
