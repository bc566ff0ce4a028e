#include <takt/gfx/sprite_player.hpp>

#include <algorithm>
#include <cmath>

namespace takt {

// GCC sees a local's address stored in the player, and a path on which the destructor leaves it there. On that path the
// player has been destroyed, or assigned to, which replaced its list.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif

/// Lets `advance` find the player again after a slot has moved it, or learn that it is gone.
class sprite_player::call {
public:
    explicit call(sprite_player& of) noexcept : player(&of), outer(of.calls_) { of.calls_ = this; }
    call(const call&) = delete;
    call& operator=(const call&) = delete;
    ~call() {
        if (player != nullptr) player->calls_ = outer;
    }

    sprite_player* player;
    call* outer;
};

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic pop
#endif

sprite_player::sprite_player(sprite_player&& other) noexcept : sheet_(other.sheet_) { take(other); }

sprite_player& sprite_player::operator=(sprite_player&& other) noexcept {
    if (this != &other) take(other);
    return *this;
}

sprite_player::~sprite_player() { point_calls_at(nullptr); }

void sprite_player::point_calls_at(sprite_player* player) noexcept {
    for (call* each = calls_; each != nullptr; each = each->outer) each->player = player;
}

void sprite_player::take(sprite_player& other) noexcept {
    point_calls_at(nullptr);
    calls_ = std::exchange(other.calls_, nullptr);
    point_calls_at(this);
    sheet_ = other.sheet_;
    playback_ = other.playback_;
    starts_ = other.starts_;
    paused_ = other.paused_;
    frame_changed = std::move(other.frame_changed);
    looped = std::move(other.looped);
    finished = std::move(other.finished);
}

result<> sprite_player::play(std::string_view animation) {
    const result<std::uint32_t> index = sheet_->find_animation(animation);
    if (!index) return index.error();
    return play(animation, sheet_->animations()[*index].repeat);
}

result<> sprite_player::play(std::string_view animation, std::uint32_t repeat) {
    const result<std::uint32_t> index = sheet_->find_animation(animation);
    if (!index) return index.error();
    if (playback_.playing && playback_.animation == *index) {
        playback_.repeat = repeat;
        paused_ = false;
    } else {
        begin(*index, repeat);
    }
    return {};
}

void sprite_player::restart() {
    if (starts_ != 0) begin(playback_.animation, playback_.repeat);
}

void sprite_player::begin(std::uint32_t animation, std::uint32_t repeat) {
    const sprite_playback before = std::exchange(playback_, sprite_playback::start(*sheet_, animation));
    playback_.speed = before.speed;
    playback_.repeat = repeat;
    paused_ = false;
    if (++starts_ == 1 || playback_.frame != before.frame) frame_changed(*this);
}

void sprite_player::set_speed(float speed) {
    detail::require(speed >= 0 && std::isfinite(speed), "a sprite's speed must be finite and not negative");
    playback_.speed = speed;
}

void sprite_player::advance(std::chrono::nanoseconds time) {
    constexpr int most_single_steps = 10'000;
    std::int64_t left = playback_.scaled(time);
    const call self{*this};
    for (int steps = 0; left > 0 && self.player != nullptr && self.player->playing(); ++steps) {
        sprite_playback& playback = self.player->playback_;
        const std::int64_t part = steps < most_single_steps
                                      ? std::min<std::int64_t>(left, (playback.frame_end - playback.elapsed).count())
                                      : left;
        left -= part;
        const sprite_progress progress = playback.advance_scaled(*self.player->sheet_, part);

        const std::uint64_t start = self.player->starts_;
        const auto same_run = [&] { return self.player != nullptr && self.player->starts_ == start; };
        if (progress.frame_changed) self.player->frame_changed(*self.player);
        if (progress.loops != 0 && same_run()) self.player->looped(*self.player);
        if (progress.finished && same_run()) self.player->finished(*self.player);
    }
}

const sprite_frame& sprite_player::frame() const {
    detail::require(playback_.frame < sheet_->frames().size(), "a player needs a sheet that has its frame");
    return sheet_->frames()[playback_.frame];
}

std::string_view sprite_player::animation() const {
    const std::span<const sprite_animation> animations = sheet_->animations();
    if (starts_ == 0 || playback_.animation >= animations.size()) return {};
    return animations[playback_.animation].name;
}

} // namespace takt
