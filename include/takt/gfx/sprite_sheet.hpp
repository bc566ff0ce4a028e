#pragma once

#include <takt/base/result.hpp>
#include <takt/gfx/geometry.hpp>

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace takt {

/// One picture file of a sheet.
struct sprite_image {
    std::string path{}; ///< UTF-8, ready to open. The file need not exist.
    pixel_size size{};  ///< Zero when the sheet does not say.
    float scale = 1;    ///< By how much the packer scaled the art. Drawing does not undo it.
};

struct sprite_frame {
    std::string name{};
    std::uint32_t image = 0;
    pixel_rect area{};        ///< Its corner in the image, and its size when upright.
    bool rotated = false;     ///< It is stored turned 90° clockwise, and so covers `area.h` by `area.w`.
    pixel_point offset{};     ///< Where `area` lies in the untrimmed frame.
    pixel_size source_size{}; ///< Of the untrimmed frame. Zero stands for the size of `area`.
    vec2 pivot{0.5f, 0.5f};   ///< As a fraction of `source_size`.
    std::chrono::nanoseconds duration = std::chrono::milliseconds{100}; ///< From a microsecond to an hour.
};

enum class sprite_direction : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

struct sprite_animation {
    std::string name{};
    std::vector<std::uint32_t> frames{}; ///< Indices into the sheet's frames, as if played forward.
    sprite_direction direction = sprite_direction::forward;
    std::uint32_t repeat = 0; ///< How many times it plays; 0 is forever. Each leg of a ping-pong counts.
};

/// A named rectangle in the untrimmed frames, such as a hit box.
struct sprite_slice {
    /// Holds from its frame until the next key's.
    struct key {
        std::uint32_t frame = 0;
        pixel_rect bounds{};
        std::optional<pixel_rect> center{}; ///< Of a nine-patch, relative to `bounds`.
        std::optional<pixel_point> pivot{}; ///< Relative to `bounds`.
    };

    std::string name{};
    std::vector<key> keys{};
};

/// What a sheet is made from.
struct sprite_sheet_parts {
    std::vector<sprite_image> images{};
    std::vector<sprite_frame> frames{};
    std::vector<sprite_animation> animations{};
    std::vector<sprite_slice> slices{};
    std::string file{};            ///< Names the sheet in errors.
    std::vector<error> warnings{}; ///< What its reader had to choose or could not find.
};

namespace detail {

/// One period of an animation: frames in the order shown, and when each one ends.
struct sprite_cycle {
    std::vector<std::uint32_t> frames;
    std::vector<std::int64_t> ends;
};

inline constexpr std::size_t longest_animation = 1'000'000;
inline constexpr std::chrono::nanoseconds shortest_frame = std::chrono::microseconds{1};
inline constexpr std::chrono::nanoseconds longest_frame = std::chrono::hours{1};

struct sprite_sheet_access;

} // namespace detail

/// Frames and animations, without pixels. It never changes, so threads may share it and tick systems may read it
/// as a service. `takt::read_sprite_sheet`, in `takt::assets`, makes one from a file.
class sprite_sheet {
public:
    sprite_sheet() = default;
    /// An index out of range, a duration out of range, an empty animation or two animations of one name are broken
    /// preconditions.
    explicit sprite_sheet(sprite_sheet_parts parts);

    [[nodiscard]] std::span<const sprite_image> images() const noexcept { return parts_.images; }
    [[nodiscard]] std::span<const sprite_frame> frames() const noexcept { return parts_.frames; }
    [[nodiscard]] std::span<const sprite_animation> animations() const noexcept { return parts_.animations; }
    [[nodiscard]] std::span<const sprite_slice> slices() const noexcept { return parts_.slices; }
    [[nodiscard]] std::span<const error> warnings() const noexcept { return parts_.warnings; }
    [[nodiscard]] const std::string& file() const noexcept { return parts_.file; }

    /// The index for a name, or an error that lists the known names. Of frames that share a name, the first.
    /// Takes logarithmic time.
    result<std::uint32_t> find_frame(std::string_view name) const;
    result<std::uint32_t> find_animation(std::string_view name) const;

    /// The frames of one period in the order shown: 0 1 2 1 for a ping-pong over 0 to 2.
    [[nodiscard]] std::span<const std::uint32_t> cycle(std::uint32_t animation) const;

private:
    friend detail::sprite_sheet_access;

    sprite_sheet_parts parts_;
    std::vector<detail::sprite_cycle> cycles_;
    std::vector<std::uint32_t> frames_by_name_;
    std::vector<std::uint32_t> animations_by_name_;
};

} // namespace takt
