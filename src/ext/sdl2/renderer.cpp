#include "image_files.hpp"
#include "painter.hpp"

#include <takt/ext/sdl2/renderer.hpp>

#include <atomic>
#include <thread>
#include <utility>

namespace takt::sdl2 {

using detail::last_error;
using detail::owned;
using detail::stored_texture;

struct renderer::state {
    state(SDL_Renderer* taken, std::shared_ptr<void> drawn_on) noexcept
        : target(std::move(drawn_on)), native(taken), painter(taken) {}

    // In this order, as textures must go before their renderer, and that before its target.
    std::shared_ptr<void> target;
    owned<SDL_Renderer> native;
    std::vector<std::unique_ptr<stored_texture>> textures; ///< By id less one.
    detail::painter painter;

    std::thread::id thread = std::this_thread::get_id();
    std::atomic<pixel_size> screen{}; ///< A pinned system may poll while others ask.
    bool windowed = false;
    bool smooth = false;
    bool keep_next = false;
    bool shown = false;
    std::optional<result<screenshot>> kept;

    [[nodiscard]] stored_texture* find(std::uint32_t id) const noexcept {
        return id != 0 && id <= textures.size() ? textures[id - 1].get() : nullptr;
    }

    result<texture> add(result<owned<SDL_Surface>> decoded) {
        if (!decoded) return decoded.error();
        auto stored = std::make_unique<stored_texture>(std::move(*decoded), smooth);
        const auto [w, h] = stored->size();
        if (const result<> fits =
                takt::detail::check_texture_size({w, h}, static_cast<std::size_t>(w) * static_cast<std::size_t>(h));
            !fits)
            return fits.error();
        if (stored->get(native.get()) == nullptr) return last_error("cannot be made a texture");
        textures.push_back(std::move(stored));
        return texture{static_cast<std::uint32_t>(textures.size()), static_cast<std::uint16_t>(w),
                       static_cast<std::uint16_t>(h)};
    }

    [[nodiscard]] result<screenshot> read() const {
        const pixel_size size = screen;
        screenshot shot{size, std::vector<color>(static_cast<std::size_t>(size.w) * static_cast<std::size_t>(size.h))};
        // The area is given, as SDL would otherwise fill the buffer for the size that the window has by now.
        const SDL_Rect area{0, 0, size.w, size.h};
        if (SDL_RenderReadPixels(native.get(), &area, SDL_PIXELFORMAT_RGBA32, shot.pixels.data(), size.w * 4) != 0)
            return last_error("the picture cannot be read");
        for (color& pixel : shot.pixels) pixel.a = 255;
        return shot;
    }
};

renderer::renderer(SDL_Renderer* native, std::shared_ptr<void> target, bool windowed, const renderer_options& options)
    : state_(std::make_shared<state>(native, std::move(target))) {
    state_->windowed = windowed;
    state_->smooth = options.smooth;
    refresh(false);
}

result<renderer> renderer::offscreen(pixel_size size, const renderer_options& options) {
    if (size.w < 1 || size.h < 1 || size.w > 16384 || size.h > 16384)
        return error{{}, {}, "the sides of a picture must be from 1 to 16384 pixels"};
    owned<SDL_Surface> surface{SDL_CreateRGBSurfaceWithFormat(0, size.w, size.h, 32, SDL_PIXELFORMAT_RGB888)};
    SDL_Renderer* native = surface ? SDL_CreateSoftwareRenderer(surface.get()) : nullptr;
    if (native == nullptr) return last_error("cannot draw offscreen");
    return renderer{native, std::move(surface), false, options};
}

renderer::state& renderer::own() const {
    detail::require(state_ != nullptr, "a renderer that has been moved from cannot be used");
    detail::require(state_->thread == std::this_thread::get_id(),
                    "an SDL renderer can be used only on the thread that made it");
    return *state_;
}

void renderer::refresh(bool device_was_reset) {
    state& self = own();
    if (pixel_size now; SDL_GetRendererOutputSize(self.native.get(), &now.w, &now.h) == 0) self.screen = now;
    if (!device_was_reset) return;
    for (const std::unique_ptr<stored_texture>& each : self.textures)
        if (each) each->forget_textures();
}

result<texture> renderer::load_texture(std::string_view path) {
    result<texture> loaded = own().add(detail::read_image(path));
    if (!loaded) return error{std::string{path}, {}, loaded.error().cause};
    return loaded;
}

result<texture> renderer::create_texture(pixel_size size, std::span<const color> pixels) {
    if (const result<> fits = takt::detail::check_texture_size(size, pixels.size()); !fits) return fits.error();
    return own().add(detail::copy_image(size, pixels));
}

void renderer::destroy_texture(texture unused) {
    if (state& self = own(); self.find(unused.id) != nullptr) self.textures[unused.id - 1].reset();
}

pixel_size renderer::size() const {
    detail::require(state_ != nullptr, "a renderer that has been moved from cannot be used");
    return state_->screen;
}

void renderer::show(const picture& frame) {
    state& self = own();
    const std::shared_ptr<state> alive = state_; // A slot may destroy this renderer.
    self.painter.begin(frame.background, self.screen);
    for (const draw_batch& each : frame.batches) {
        stored_texture* image = self.find(each.texture_id);
        if (image != nullptr || each.texture_id == 0) self.painter.draw(each, image);
    }
    before_present(self.native.get());
    self.painter.reset_state();
    const std::optional<error> failure = self.painter.failure();
    if (std::exchange(self.keep_next, false) && self.windowed) self.kept = self.read();
    SDL_RenderPresent(self.native.get());
    self.shown = true;
    if (failure && alive.use_count() > 1) failed(*failure);
}

void renderer::keep_next_picture() { own().keep_next = true; }

result<renderer::screenshot> renderer::read_pixels() const {
    const state& self = own();
    if (self.kept) return *self.kept;
    if (self.windowed) return error{{}, {}, "no picture was kept: call keep_next_picture before the frame"};
    if (!self.shown) return error{{}, {}, "no picture has been shown yet"};
    return self.read();
}

result<> renderer::save_png(std::string_view path) const {
    const result<screenshot> shot = read_pixels();
    if (!shot) return error{std::string{path}, {}, shot.error().cause};
    return detail::write_png(path, shot->size, shot->pixels);
}

SDL_Renderer* renderer::native() const { return own().native.get(); }

SDL_Texture* renderer::native(texture of) const {
    stored_texture* image = own().find(of.id);
    return image != nullptr ? image->get(native()) : nullptr;
}

} // namespace takt::sdl2
