#include "painter.hpp"

#include <algorithm>
#include <cmath>

namespace takt::sdl2::detail {
namespace {

/// Convex. Four cuts add at most four corners to a quad; the rest is room for rounding.
struct polygon {
    std::array<SDL_Vertex, 12> corners;
    std::size_t size = 0;

    void add(const SDL_Vertex& corner) noexcept {
        if (size < corners.size()) corners[size++] = corner;
    }
};

/// Keeps the part where `side * (position.*axis - limit)` is not negative.
polygon cut(const polygon& shape, float SDL_FPoint::* axis, float limit, double side) noexcept {
    polygon kept;
    for (std::size_t i = 0; i < shape.size; ++i) {
        const SDL_Vertex& a = shape.corners[i];
        const SDL_Vertex& b = shape.corners[(i + 1) % shape.size];
        const double depth_a = side * (double{a.position.*axis} - limit);
        const double depth_b = side * (double{b.position.*axis} - limit);
        if (depth_a >= 0) kept.add(a);
        if ((depth_a >= 0) == (depth_b >= 0)) continue;
        const auto between = [t = depth_a / (depth_a - depth_b)](SDL_FPoint p, SDL_FPoint q) {
            return SDL_FPoint{static_cast<float>(std::lerp(double{p.x}, double{q.x}, t)),
                              static_cast<float>(std::lerp(double{p.y}, double{q.y}, t))};
        };
        SDL_Vertex crossing{between(a.position, b.position), a.color, between(a.tex_coord, b.tex_coord)};
        crossing.position.*axis = limit;
        kept.add(crossing);
    }
    return kept;
}

bool holds(const SDL_FRect& area, SDL_FPoint p) noexcept {
    return p.x >= area.x && p.y >= area.y && p.x <= area.x + area.w && p.y <= area.y + area.h;
}

/// The first pixel whose centre is not before `edge`, which is the rule of graphics cards.
int first_pixel(float edge) noexcept { return static_cast<int>(std::ceil(edge - 0.5f)); }

bool is_software(SDL_Renderer* renderer) noexcept {
    SDL_RendererInfo info{};
    return SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

} // namespace

painter::painter(SDL_Renderer* renderer) noexcept : renderer_(renderer), software_(is_software(renderer)) {}

void painter::check(bool succeeded) {
    if (!succeeded && !failure_) failure_ = last_error("SDL could not draw");
}

void painter::reset_state() {
    check(SDL_SetRenderTarget(renderer_, nullptr) == 0 && SDL_RenderSetScale(renderer_, 1, 1) == 0 &&
          SDL_RenderSetViewport(renderer_, nullptr) == 0 && SDL_RenderSetClipRect(renderer_, nullptr) == 0);
}

void painter::begin(color background, pixel_size screen) {
    constexpr float margin = 2048;
    guard_band_ = {-margin, -margin, static_cast<float>(screen.w) + 2 * margin,
                   static_cast<float>(screen.h) + 2 * margin};
    failure_.reset();
    reset_state();
    check(SDL_SetRenderDrawColor(renderer_, background.r, background.g, background.b, background.a) == 0 &&
          SDL_RenderClear(renderer_) == 0);
}

void painter::draw(const draw_batch& quads, stored_texture* image) {
    image_ = image;
    blend_ = quads.blend == blend_mode::additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    check(SDL_SetRenderDrawBlendMode(renderer_, blend_) == 0);
    for (const quad& shape : quads.quads)
        if (!software_ || !copy_if_upright(shape)) add_triangles(shape);
    flush_triangles();
    // Whoever draws with the native texture next finds it as it was made.
    blend_ = SDL_BLENDMODE_BLEND;
    if (image_ != nullptr) prepare({}, {});
}

SDL_Texture* painter::prepare(orientation turn, color tint) {
    SDL_Texture* texture = image_->get(renderer_, turn);
    check(texture != nullptr && SDL_SetTextureBlendMode(texture, blend_) == 0 &&
          SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b) == 0 && SDL_SetTextureAlphaMod(texture, tint.a) == 0);
    return texture;
}

bool painter::copy_if_upright(const quad& shape) {
    const auto flat = [](float a, float b) { return std::abs(a) + std::abs(b) < 0.01f; };
    const bool swapped = !flat(shape.across.y, shape.down.x);
    if (swapped && !flat(shape.across.x, shape.down.y)) return false;
    const SDL_FPoint from{shape.origin.x, shape.origin.y};
    const SDL_FPoint to{from.x + (swapped ? shape.down : shape.across).x,
                        from.y + (swapped ? shape.across : shape.down).y};
    if (!holds(guard_band_, from) || !holds(guard_band_, to)) return false;

    SDL_Rect target{first_pixel(std::min(from.x, to.x)), first_pixel(std::min(from.y, to.y)), 0, 0};
    target.w = first_pixel(std::max(from.x, to.x)) - target.x;
    target.h = first_pixel(std::max(from.y, to.y)) - target.y;
    if (target.w == 0 || target.h == 0) return true;

    flush_triangles();
    const color tint = shape.tint;
    const orientation turn{swapped, to.x < from.x, to.y < from.y};
    if (image_ == nullptr) {
        check(SDL_SetRenderDrawColor(renderer_, tint.r, tint.g, tint.b, tint.a) == 0 &&
              SDL_RenderFillRect(renderer_, &target) == 0);
    } else if (SDL_Texture* texture = prepare(turn, tint)) {
        const SDL_Rect source = image_->locate(shape.source, turn);
        check(SDL_RenderCopy(renderer_, texture, &source, &target) == 0);
    }
    return true;
}

void painter::add_triangles(const quad& shape) {
    const pixel_size size = image_ != nullptr ? image_->size() : pixel_size{1, 1};
    // SDL fails a whole call for one coordinate outside the texture.
    const auto fraction = [](int texel, int length) {
        return std::min(static_cast<float>(texel) / static_cast<float>(length), 1.0f);
    };
    const float left = fraction(shape.source.x, size.w);
    const float right = fraction(shape.source.x + shape.source.w, size.w);
    const float top = fraction(shape.source.y, size.h);
    const float bottom = fraction(shape.source.y + shape.source.h, size.h);
    const SDL_Color tint{shape.tint.r, shape.tint.g, shape.tint.b, shape.tint.a};
    const vec2 o = shape.origin;

    polygon outline;
    outline.add({{o.x, o.y}, tint, {left, top}});
    outline.add({{o.x + shape.across.x, o.y + shape.across.y}, tint, {right, top}});
    outline.add({{o.x + shape.across.x + shape.down.x, o.y + shape.across.y + shape.down.y}, tint, {right, bottom}});
    outline.add({{o.x + shape.down.x, o.y + shape.down.y}, tint, {left, bottom}});
    if (!std::all_of(outline.corners.data(), outline.corners.data() + 4,
                     [&](const SDL_Vertex& corner) { return holds(guard_band_, corner.position); })) {
        outline = cut(outline, &SDL_FPoint::x, guard_band_.x, 1);
        outline = cut(outline, &SDL_FPoint::y, guard_band_.y, 1);
        outline = cut(outline, &SDL_FPoint::x, guard_band_.x + guard_band_.w, -1);
        outline = cut(outline, &SDL_FPoint::y, guard_band_.y + guard_band_.h, -1);
    }

    const auto first = static_cast<int>(vertices_.size());
    vertices_.insert(vertices_.end(), outline.corners.data(), outline.corners.data() + outline.size);
    for (int i = 2; i < static_cast<int>(outline.size); ++i)
        indices_.insert(indices_.end(), {first, first + i - 1, first + i});
    constexpr std::size_t most_vertices = std::size_t{1} << 20U;
    if (vertices_.size() >= most_vertices) flush_triangles();
}

void painter::flush_triangles() {
    if (!indices_.empty()) {
        SDL_Texture* texture = image_ != nullptr ? prepare({}, {}) : nullptr;
        if (image_ == nullptr || texture != nullptr)
            check(SDL_RenderGeometry(renderer_, texture, vertices_.data(), static_cast<int>(vertices_.size()),
                                     indices_.data(), static_cast<int>(indices_.size())) == 0);
    }
    vertices_.clear();
    indices_.clear();
}

} // namespace takt::sdl2::detail
