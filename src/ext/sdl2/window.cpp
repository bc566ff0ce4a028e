#include "devices.hpp"
#include "pixel_scale.hpp"

#include <SDL.h>

#include <thread>
#include <vector>

namespace takt::sdl2 {
namespace detail {

/// SDL counts its users, so a host that has started it too is not disturbed.
class subsystem {
public:
    explicit subsystem(Uint32 flag) noexcept : flag_(SDL_InitSubSystem(flag) == 0 ? flag : 0) {}
    subsystem(const subsystem&) = delete;
    subsystem& operator=(const subsystem&) = delete;
    ~subsystem() {
        if (started()) SDL_QuitSubSystem(flag_);
    }

    [[nodiscard]] bool started() const noexcept { return flag_ != 0; }

private:
    Uint32 flag_;
};

struct native_window {
    native_window() = default;
    native_window(const native_window&) = delete;
    native_window& operator=(const native_window&) = delete;
    ~native_window() {
        if (handle != nullptr) SDL_DestroyWindow(handle);
    }

    subsystem video{SDL_INIT_VIDEO};
    SDL_Window* handle = nullptr;
};

} // namespace detail

using detail::last_error;
using detail::native_window;

namespace {

/// When SDL finds no display it falls back on a driver whose windows nobody sees.
bool fell_back_on_no_display() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* wanted = SDL_GetHint("SDL_VIDEODRIVER");
    return (driver == "offscreen" || driver == "dummy") && (wanted == nullptr || *wanted == '\0');
}

Uint32 window_id_of(const SDL_Event& event) noexcept {
    switch (event.type) {
    case SDL_WINDOWEVENT:
    case SDL_KEYDOWN:
    case SDL_KEYUP:
    case SDL_TEXTEDITING:
    case SDL_TEXTINPUT:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL: return event.window.windowID; // These events all start alike.
    default: return 0;
    }
}

} // namespace

struct window::state : std::enable_shared_from_this<state> {
    state(std::shared_ptr<native_window> opened, sdl2::renderer made)
        : native(std::move(opened)), drawing(std::move(made)) {
        all().push_back(this);
        measure();
    }
    state(const state&) = delete;
    state& operator=(const state&) = delete;
    ~state() { std::erase(all(), this); }

    /// Never destroyed, so that a window may be a static too.
    static std::vector<state*>& all() {
        static auto* const open = new std::vector<state*>;
        return *open;
    }

    /// Null for a window of the host's, or one that has been closed.
    static state* with_id(Uint32 id) {
        for (state* each : all())
            if (SDL_GetWindowID(each->native->handle) == id) return each;
        return nullptr;
    }

    void measure() {
        drawing.refresh(false);
        devices.pixel_scale = detail::pixel_scale(native->handle, drawing.size());
    }

    void handle(const SDL_Event& event) {
        const bool kept = devices.on.raw_event.collect([](bool keeps) { return keeps; }, event);
        if (kept && detail::devices::can_be_kept(event)) return;
        if (event.type == SDL_WINDOWEVENT) {
            handle(event.window);
        } else if (event.type == SDL_QUIT) {
            // Closing the last window sends this as well, and one request should not be two.
            if (!std::exchange(close_reported, false)) devices.on.close_requested();
        } else if (event.type == SDL_RENDER_DEVICE_RESET) {
            for (state* each : all()) each->drawing.refresh(true); // The event does not say whose device it was.
        } else {
            devices.handle(event);
        }
    }

    void handle(const SDL_WindowEvent& event) {
        if (event.event == SDL_WINDOWEVENT_CLOSE) {
            close_reported = true;
            devices.on.close_requested();
        } else if (event.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
            measure();
            devices.on.resized(drawing.size());
        } else if (event.event == SDL_WINDOWEVENT_DISPLAY_CHANGED) {
            const pixel_size before = drawing.size();
            measure();
            if (drawing.size() != before) devices.on.resized(drawing.size());
        } else if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED || event.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            devices.on.focus_changed(event.event == SDL_WINDOWEVENT_FOCUS_GAINED);
        }
    }

    std::shared_ptr<native_window> native;
    detail::subsystem gamepads{SDL_INIT_GAMECONTROLLER}; ///< If it does not start, there are none.
    sdl2::renderer drawing;
    detail::devices devices;
    std::thread::id thread = std::this_thread::get_id();
    bool close_reported = false;
    bool polled = false;
};

result<window> window::open(const window_options& options) {
    if (options.size.w < 1 || options.size.h < 1)
        return error{{}, {}, "cannot open a window: its size must be above zero"};
    SDL_SetMainReady();
    if (options.high_dpi) SDL_SetHintWithPriority("SDL_WINDOWS_DPI_SCALING", "1", SDL_HINT_DEFAULT);
    auto native = std::make_shared<native_window>();
    if (!native->video.started()) return last_error("cannot open a window");
    if (fell_back_on_no_display()) return error{{}, {}, "cannot open a window: there is no display"};

    // These are defaults, which the host and the environment can override. Naming a driver turns SDL's batching off,
    // and a software renderer would otherwise be shown through a graphics driver.
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_DEFAULT);
    if (options.software && std::string_view{SDL_GetCurrentVideoDriver()} == "x11")
        SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);

    native->handle = SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      options.size.w, options.size.h,
                                      (options.resizable ? Uint32{SDL_WINDOW_RESIZABLE} : 0U) |
                                          (options.high_dpi ? Uint32{SDL_WINDOW_ALLOW_HIGHDPI} : 0U));
    if (native->handle == nullptr) return last_error("cannot open a window");
    const Uint32 kind = options.software ? Uint32{SDL_RENDERER_SOFTWARE} : 0U;
    SDL_Renderer* drawing =
        options.vsync ? SDL_CreateRenderer(native->handle, -1, kind | SDL_RENDERER_PRESENTVSYNC) : nullptr;
    if (drawing == nullptr) drawing = SDL_CreateRenderer(native->handle, -1, kind);
    if (drawing == nullptr) return last_error("cannot draw to the window");
    return window{std::make_shared<state>(native, sdl2::renderer{drawing, native, true, options.drawing})};
}

window::state& window::own() const {
    detail::require(state_ != nullptr, "a window that has been moved from cannot be used");
    detail::require(state_->thread == std::this_thread::get_id(),
                    "a window can be used only on the thread that opened it");
    return *state_;
}

void window::poll() {
    const std::shared_ptr<state> self = own().shared_from_this();
    // SDL announces a gamepad once, perhaps to the host before this window was there.
    if (!std::exchange(self->polled, true) && state::all().size() == 1) self->devices.connect_gamepads();
    // When this is the last owner, a slot has destroyed the window.
    for (SDL_Event event; self.use_count() > 1 && SDL_PollEvent(&event) != 0;) {
        const Uint32 id = window_id_of(event);
        state* target = id != 0 ? state::with_id(id) : self.get();
        if (target != nullptr)
            target->shared_from_this()->handle(event);
        else
            self->devices.on.raw_event(event);
    }
    self->close_reported = false;
}

input_state window::take_input() {
    const input_state taken = input();
    own().devices.next_tick();
    return taken;
}

const input_state& window::input() const { return own().devices.input; }
renderer& window::renderer() const { return own().drawing; }
window_signals& window::on() const { return own().devices.on; }
vec2 window::pixel_scale() const { return own().devices.pixel_scale; }
SDL_Window* window::native() const { return own().native->handle; }

} // namespace takt::sdl2
