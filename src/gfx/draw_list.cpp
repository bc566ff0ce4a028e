#include <takt/gfx/draw_list.hpp>
#include <takt/gfx/sprite_font.hpp>

#include <algorithm>
#include <cmath>

namespace takt {

void draw_list::record(const quad& shape, const shape_options& how) const {
    journal_->push(detail::draw_command{shape, 0, detail::rank_of(how.layer), how.blend, how.on_screen});
}

void draw_list::line(vec2 from, vec2 to, float width, const shape_options& how) const {
    const vec2 along = to - from;
    const float length = std::sqrt(along.x * along.x + along.y * along.y);
    if (!(length > 0 && width > 0)) return;
    const vec2 side = vec2{-along.y, along.x} / length * width;
    record({from - side / 2, along, side, {}, how.tint}, how);
}

void draw_list::fill(rect area, const shape_options& how) const {
    if (area.w != 0 && area.h != 0) record({{area.x, area.y}, {area.w, 0}, {0, area.h}, {}, how.tint}, how);
}

void draw_list::outline(rect area, float width, const shape_options& how) const {
    if (!(width > 0)) return;
    const rect box{std::min(area.x, area.x + area.w), std::min(area.y, area.y + area.h), std::abs(area.w),
                   std::abs(area.h)};
    if (2 * width >= std::min(box.w, box.h)) {
        fill(box, how);
        return;
    }
    fill({box.x, box.y, box.w, width}, how);
    fill({box.x, box.y + box.h - width, box.w, width}, how);
    fill({box.x, box.y + width, width, box.h - 2 * width}, how);
    fill({box.x + box.w - width, box.y + width, width, box.h - 2 * width}, how);
}

void draw_list::text(const sprite_font& font, std::string_view words, const sprite_options& how) const {
    for (vec2 pen; !words.empty();) {
        if (words.front() == '\n') {
            words.remove_prefix(1);
            pen = {0, pen.y + font.line_height_};
            continue;
        }
        const sprite_font::letter& letter = font.take(words);
        texture_region placed = letter.region;
        placed.origin += pen;
        sprite(placed, how);
        pen.x += letter.width;
    }
}

} // namespace takt
