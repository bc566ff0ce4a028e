// The track that files/track.xml and files/track.json hold.
#pragma once

#include <takt/assets/track_file.hpp>

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace timeline {
struct kilometres {
    double value;
};
} // namespace timeline

template <>
struct takt::stored_as<timeline::kilometres> {
    using type = double;
    static takt::unit_info unit() { return {{1}, 1000, 1}; }
};

namespace timeline {

using namespace std::chrono_literals;

enum class mood : std::int16_t { sad = -300, glad = 7 };
TAKT_DESCRIBE_ENUM(mood, sad, glad);
enum class nameless : std::uint8_t {};

struct widths {
    std::int8_t i8;
    std::int16_t i16;
    std::int32_t i32;
    std::int64_t i64;
    std::uint8_t u8;
    std::uint16_t u16;
    std::uint32_t u32;
    std::uint64_t u64;
    float f32;
    double f64;
};
TAKT_DESCRIBE(widths, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64);

struct cue {
    std::string label;
    bool loud = false;
    mood feeling = mood::glad;
    nameless code{};
    kilometres reach{};
    std::chrono::seconds fade{};
    std::optional<widths> sizes;
    std::array<std::int16_t, 2> pair{};
    std::vector<std::optional<std::string>> notes;
    std::vector<cue> inner;
    std::int8_t at = 0;
};
TAKT_DESCRIBE(cue, label, loud, feeling, code, reach, fade, sizes, pair, notes, inner, at);

template <class T>
struct pace {
    static constexpr bool per_direction = true;
    T beats{};
};
template <class T>
TAKT_DESCRIBE(pace<T>, beats);

struct beat {
    static constexpr bool is_point = true;
};
TAKT_DESCRIBE_AS(beat, "timeline.beat");

using track = takt::track<std::chrono::milliseconds>;

inline track make() {
    track line;
    const widths ends{INT8_MIN,   INT16_MIN,  INT32_MIN,  INT64_MIN, UINT8_MAX,
                      UINT16_MAX, UINT32_MAX, UINT64_MAX, 0.1F,      -0.0};
    line.properties<cue>().add(-20ms, {});
    line.properties<cue>().add(1500ms, {"<a & \"\xC3\xA4\">\n\a",
                                        true,
                                        mood::sad,
                                        nameless{9},
                                        {2.5},
                                        3s,
                                        ends,
                                        {-1, 2},
                                        {"007", std::nullopt, ""},
                                        {{.label = " x "}},
                                        -3});
    line.properties<pace<double>>().forward().assign({{0ms, {120}}, {0ms, {1e-300}}, {1min, {90.5}}});
    line.properties<pace<double>>().backward().assign({{10ms, {1}}, {90s, {2}}});
    line.properties<beat>().add(5ms, {});
    return line;
}

} // namespace timeline
