#include "devices.hpp"
#include "quad_painter.hpp"

#include <takt/ext/web/canvas.hpp>

#include <emscripten/em_js.h>
#include <emscripten/threading.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>

// What html5.h has no call for. Containment keeps the buffer from deciding the size of an element without a style,
// which would then grow in each frame on a dense display. A captured pointer reports its release also outside the
// element.
// clang-format off
EM_JS_DEPS(takt_web, "$UTF8ToString")
EM_JS(bool, takt_web_claim, (const char* selector), {
    let element = null;
    try { element = document.querySelector(UTF8ToString(selector)); } catch { /* Not a selector. */ }
    if (!(element instanceof HTMLCanvasElement)) return false;
    element.tabIndex = 0;
    element.style.contain = "size";
    element.style.containIntrinsicSize ||= element.width + "px " + element.height + "px";
    element.oncontextmenu = (event) => event.preventDefault();
    element.onpointerdown = (event) => element.setPointerCapture(event.pointerId);
    element.focus({preventScroll: true});
    return true;
})
// clang-format on

namespace takt::web {

struct canvas::state : std::enable_shared_from_this<state> {
    state(const canvas_options& options, EMSCRIPTEN_WEBGL_CONTEXT_HANDLE made)
        : selector(options.selector), context(made), painter(std::in_place, options.smooth),
          input(options.selector, [this](int key) { shared_from_this()->on.key_pressed(key); }) {
        listen(true);
        measure();
    }
    state(const state&) = delete;
    state& operator=(const state&) = delete;
    ~state() {
        listen(false);
        emscripten_webgl_make_context_current(context);
        painter.reset();
        emscripten_webgl_destroy_context(context);
    }

    detail::quad_painter& gl() {
        takt::detail::require(emscripten_is_main_browser_thread(), "a canvas draws only on the browser's main thread");
        emscripten_webgl_make_context_current(context);
        return *painter; // NOLINT(bugprone-unchecked-optional-access): it is empty only in the destructor
    }

    /// The browser gives a context back only if its loss was answered.
    void listen(bool listening) {
        const auto changed = [](int type, const void*, void* to) {
            state& self = *static_cast<state*>(to);
            self.usable = type == EMSCRIPTEN_EVENT_WEBGLCONTEXTRESTORED && self.gl().build();
            return true;
        };
        const em_webgl_context_callback callback = listening ? +changed : nullptr;
        emscripten_set_webglcontextlost_callback(selector.c_str(), this, false, callback);
        emscripten_set_webglcontextrestored_callback(selector.c_str(), this, false, callback);
    }

    void measure() {
        double w = 0;
        double h = 0;
        emscripten_get_element_css_size(selector.c_str(), &w, &h);
        const auto scaled = [&](double by) {
            return pixel_size{static_cast<std::int32_t>(std::max(std::lround(w * by), 1L)),
                              static_cast<std::int32_t>(std::max(std::lround(h * by), 1L))};
        };
        screen = scaled(1);
        wanted_buffer = scaled(emscripten_get_device_pixel_ratio());
    }

    /// The loop owns `handle`, and ends at its first turn after the canvas.
    static bool repaint(double /*time*/, void* handle) {
        auto* const known = static_cast<std::weak_ptr<state>*>(handle);
        const std::shared_ptr<state> self = known->lock();
        if (self == nullptr) {
            delete known;
            return false;
        }
        self->measure();
        self->on.repaint();
        return true;
    }

    result<texture> add(detail::image pixels) {
        const auto [w, h] = pixels.size;
        if (const int most = gl().longest_side(); w > most || h > most)
            return error{{}, {}, "this browser's textures have sides of at most " + std::to_string(most) + " pixels"};
        return texture{gl().add(std::move(pixels)), static_cast<std::uint16_t>(w), static_cast<std::uint16_t>(h)};
    }

    std::string selector;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    std::optional<detail::quad_painter> painter;
    canvas_signals on;
    detail::devices input;
    std::atomic<pixel_size> screen{};
    pixel_size wanted_buffer{}, buffer{};
    bool usable = true;
};

result<canvas> canvas::open(const canvas_options& options) {
    if (!takt_web_claim(options.selector.c_str())) return error{{}, options.selector, "matches no canvas of the page"};
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.depth = wanted.antialias = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(options.selector.c_str(), &wanted);
    if (context == 0) return error{{}, options.selector, "gets no WebGL 2 from this browser"};
    auto made = std::make_shared<state>(options, context);
    if (const result<> built = made->gl().build(); !built) return built.error();
    emscripten_request_animation_frame_loop(state::repaint, new std::weak_ptr{made});
    return canvas{std::move(made)};
}

canvas::state& canvas::own() const {
    takt::detail::require(state_ != nullptr, "a canvas that has been moved from cannot be used");
    return *state_;
}

canvas_signals& canvas::on() const { return own().on; }

input_state canvas::take_input() { return own().input.take(); }

result<texture> canvas::load_texture(std::string_view path) {
    result<detail::image> read = detail::read_image(path, own().gl().longest_side());
    if (!read) return error{std::string{path}, {}, read.error().cause};
    return own().add(*std::move(read));
}

result<texture> canvas::create_texture(pixel_size size, std::span<const color> pixels) {
    if (const result<> fits = takt::detail::check_texture_size(size, pixels.size()); !fits) return fits.error();
    return own().add({size, {pixels.begin(), pixels.end()}});
}

void canvas::destroy_texture(texture unused) { own().gl().remove(unused.id); }

pixel_size canvas::size() const { return own().screen; }

void canvas::show(const picture& frame) {
    state& self = own();
    detail::quad_painter& painter = self.gl();
    if (!self.usable) return;
    // Resizing clears the canvas, so it waits for a new picture.
    if (std::exchange(self.buffer, self.wanted_buffer) != self.wanted_buffer)
        emscripten_set_canvas_element_size(self.selector.c_str(), self.buffer.w, self.buffer.h);
    pixel_size granted;
    emscripten_webgl_get_drawing_buffer_size(self.context, &granted.w, &granted.h);
    painter.paint(frame, self.screen, granted);
}

} // namespace takt::web
