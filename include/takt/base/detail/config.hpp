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

template <class...>
struct type_list {};

} // namespace takt::detail
