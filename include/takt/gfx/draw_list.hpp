#pragma once

#include <takt/app/detail/runtime.hpp>
#include <takt/gfx/detail/draw_command.hpp>
#include <takt/gfx/renderer.hpp>

#include <new>
#include <string_view>

namespace takt {

class sprite_font;

/// Frame system parameter: records what to draw, inside `par_each` too. The app needs a `takt::renderer` service.
///
///     void draw_ships(takt::query<const ship> ships, takt::service<const takt::sprite_atlas> art, takt::draw_list
///     draw) {
///         ships.par_each([&](const ship& s) { draw.sprite((*art)[s.frame], {.position = {s.x, s.y}, .layer = 2}); });
///     }
///
/// When the frame's systems have run, the app shows the picture on the thread that called `frame`. Lower layers are
/// drawn first, and one layer in the order that a single thread would have recorded it in. What is off the screen or
/// not finite is dropped.
class draw_list {
public:
    /// \cond
    draw_list(const detail::journal& to, const renderer& out) noexcept : journal_(&to), renderer_(&out) {}
    /// \endcond

    TAKT_DETAIL_INLINE void sprite(const texture_region& region, const sprite_options& how = {}) const {
        if (region.texture_id == 0) return;
        std::byte* const at = journal_->append(sizeof(detail::draw_command));
        ::new (at) detail::draw_command(detail::sprite_command(region, how));
    }

    /// UTF-8, in which '\n' starts a new line.
    void text(const sprite_font& font, std::string_view words, const sprite_options& how = {}) const;

    /// It has square ends, at its two points.
    void line(vec2 from, vec2 to, float width, const shape_options& how = {}) const;
    void fill(rect area, const shape_options& how = {}) const;
    /// The border lies inside `area`, and covers no pixel twice.
    void outline(rect area, float width, const shape_options& how = {}) const;

    /// In pixels, for laying things out `on_screen`.
    [[nodiscard]] pixel_size screen_size() const { return renderer_->size(); }

private:
    void record(const quad& shape, const shape_options& how) const;

    const detail::journal* journal_;
    const renderer* renderer_;
};

/// \cond
namespace detail {

class presenter;

/// A journal that the app's presenter knows of for as long as this lives.
class enrolled_journal {
public:
    enrolled_journal(binder& bind, renderer* out);
    enrolled_journal(const enrolled_journal&) = delete;
    enrolled_journal& operator=(const enrolled_journal&) = delete;
    ~enrolled_journal();

    [[nodiscard]] draw_list get() const noexcept { return {recorded_, *out_}; }

private:
    renderer* out_;
    journal& recorded_;
    presenter& presenter_;
};

template <class Runtime>
struct parameter<draw_list, Runtime> : enrolled_journal {
    static constexpr unsigned use = frames_only | changes_something;

    explicit parameter(binder& bind) : enrolled_journal(bind, find_renderer(bind)) {}

    // It must not be const, yet it is declared as read: the picture is shown after all systems, so they can overlap.
    static renderer* find_renderer(binder& bind) {
        if constexpr (std::is_void_v<Runtime>) {
            return static_cast<renderer*>(
                bind.use_service({signature_of<renderer>(), &catch_interface<renderer>, false, false}));
        } else {
            using found = decltype(resolve_service<renderer, false>(Runtime{}));
            if constexpr (std::is_same_v<typename found::type, no_service>)
                return nullptr;
            else
                return static_cast<typename found::type*>(bind.use_service(found::index, false));
        }
    }
};

} // namespace detail
/// \endcond
} // namespace takt
