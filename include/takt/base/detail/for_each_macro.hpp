#pragma once

// TAKT_DETAIL_EACH(m, a, b) gives `m(a) m(b)`, for up to 80 arguments.
#define TAKT_DETAIL_EACH(m, ...) __VA_OPT__(TAKT_DETAIL_RESCAN(TAKT_DETAIL_EACH_STEP(m, __VA_ARGS__)))
#define TAKT_DETAIL_EACH_STEP(m, first, ...)                                                                           \
    m(first) __VA_OPT__(TAKT_DETAIL_EACH_AGAIN TAKT_DETAIL_PARENTHESES(m, __VA_ARGS__))
#define TAKT_DETAIL_EACH_AGAIN() TAKT_DETAIL_EACH_STEP
#define TAKT_DETAIL_PARENTHESES ()
#define TAKT_DETAIL_RESCAN(...) TAKT_DETAIL_BY16(TAKT_DETAIL_BY16(TAKT_DETAIL_BY16(TAKT_DETAIL_BY16(__VA_ARGS__))))
#define TAKT_DETAIL_BY16(...) TAKT_DETAIL_BY4(TAKT_DETAIL_BY4(TAKT_DETAIL_BY4(TAKT_DETAIL_BY4(__VA_ARGS__))))
#define TAKT_DETAIL_BY4(...) TAKT_DETAIL_BY1(TAKT_DETAIL_BY1(TAKT_DETAIL_BY1(TAKT_DETAIL_BY1(__VA_ARGS__))))
#define TAKT_DETAIL_BY1(...) __VA_ARGS__

// TAKT_DETAIL_IF_ENCLOSED(x, yes, no) gives `yes` if x starts with parentheses.
#define TAKT_DETAIL_IF_ENCLOSED(x, yes, no) TAKT_DETAIL_THIRD(TAKT_DETAIL_COMMA x, yes, no, )
#define TAKT_DETAIL_COMMA(...) ,
#define TAKT_DETAIL_THIRD(...) TAKT_DETAIL_THIRD_OF(__VA_ARGS__)
#define TAKT_DETAIL_THIRD_OF(first, second, third, ...) third

// TAKT_DETAIL_BARE(x) gives x without its enclosing parentheses, if it has any.
#define TAKT_DETAIL_BARE(x) TAKT_DETAIL_BARE_JOIN(TAKT_DETAIL_BARE_OPEN x)
#define TAKT_DETAIL_BARE_OPEN(...) TAKT_DETAIL_BARE_OPEN __VA_ARGS__
#define TAKT_DETAIL_BARE_JOIN(...) TAKT_DETAIL_BARE_PASTE(__VA_ARGS__)
#define TAKT_DETAIL_BARE_PASTE(...) TAKT_DETAIL_DROP_##__VA_ARGS__
#define TAKT_DETAIL_DROP_TAKT_DETAIL_BARE_OPEN
