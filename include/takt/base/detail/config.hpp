#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define TAKT_DETAIL_INLINE [[gnu::always_inline]] inline
#define TAKT_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define TAKT_DETAIL_NOINLINE [[gnu::noinline]]
#define TAKT_DETAIL_COLD [[gnu::cold]]
#define TAKT_DETAIL_LIKELY(...) __builtin_expect(__VA_ARGS__, true)
#define TAKT_DETAIL_FUNCTION_NAME __PRETTY_FUNCTION__
#else
#define TAKT_DETAIL_INLINE __forceinline
#define TAKT_DETAIL_INLINE_LAMBDA
#define TAKT_DETAIL_NOINLINE __declspec(noinline)
#define TAKT_DETAIL_COLD
#define TAKT_DETAIL_LIKELY(...) (__VA_ARGS__)
#define TAKT_DETAIL_FUNCTION_NAME __FUNCSIG__
#endif

// For a step that many templates share. Without an optimiser, a copy in each would only lengthen the build.
#if defined(__OPTIMIZE__) || !defined(__GNUC__)
#define TAKT_DETAIL_INLINE_IF_OPTIMISED TAKT_DETAIL_INLINE
#else
#define TAKT_DETAIL_INLINE_IF_OPTIMISED inline
#endif

// One copy per shared library or program, whatever visibility it is built with.
#if defined(__GNUC__) && !defined(_WIN32)
#define TAKT_DETAIL_MODULE_LOCAL [[gnu::visibility("hidden")]]
#else
#define TAKT_DETAIL_MODULE_LOCAL
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TAKT_DETAIL_EXCEPTIONS 1
#else
#define TAKT_DETAIL_EXCEPTIONS 0
#endif

namespace takt::detail {

/// For a `static_assert` that fires only when its template is instantiated.
template <class...>
inline constexpr bool always_false = false;

// These are asked of every component. Some standard libraries instantiate half a dozen templates for each answer.
template <class T>
inline constexpr bool is_copied_as_bytes = __is_trivially_copyable(T);
template <class T>
inline constexpr bool is_trivial_and_empty = __is_empty(T) && __is_trivial(T);

template <class...>
struct type_list {};

} // namespace takt::detail
