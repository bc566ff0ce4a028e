#include <takt/ext/imgui_sdl2/overlay.hpp>

#include "event_feed.hpp"
#include "ext/sdl2/pixel_scale.hpp"
#include "font_textures.hpp"

#include <takt/base/detail/scope_guard.hpp>

#include <SDL_render.h>
#include <imgui.h>

#include <algorithm>
#include <chrono>

namespace takt::imgui {
namespace {

/// Leaves a context of the program's own as it was.
class context_scope {
public:
    explicit context_scope(ImGuiContext* context) { ImGui::SetCurrentContext(context); }
    context_scope(const context_scope&) = delete;
    context_scope& operator=(const context_scope&) = delete;
    ~context_scope() { ImGui::SetCurrentContext(outer_); }

private:
    ImGuiContext* outer_ = ImGui::GetCurrentContext();
};

void destroy_context(ImGuiContext* context) {
    const context_scope current(context);
    ImGui::DestroyContext(context);
}

ImGuiContext* create_context() {
    IMGUI_CHECKVERSION();
    const context_scope none(nullptr);
    return ImGui::CreateContext();
}

} // namespace

class overlay::state {
public:
    state(overlay& front, sdl2::renderer& renderer, app_ref app) : front_(front), renderer_(renderer), app_(app) {
        const context_scope current(context_.get());
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        ImGui::GetStyle().Colors[ImGuiCol_WindowBg].w = 1;
        ImGui::GetStyle().Colors[ImGuiCol_TextDisabled] = {0.6f, 0.6f, 0.6f, 1};
        // SDL's software renderer draws the thin triangles of smooth edges unevenly.
        ImGui::GetStyle().TabRounding = 0;
        ImGui::GetStyle().AntiAliasedLines = false;
#if IMGUI_VERSION_NUM >= 19280
        // Each command sets all the state that it needs.
        ImGui::GetPlatformIO().DrawCallback_ResetRenderState = [](const ImDrawList*, const ImDrawCmd*) {};
#endif
        detail::inspector::event_feed::set_up();
        presenting_ = renderer.before_present.connect([this](SDL_Renderer* native) { present(native); });
    }
    state(const state&) = delete;
    state& operator=(const state&) = delete;
    ~state() {
        if (presenting_.connected()) fonts_.release();
    }

    void listen(sdl2::window& window) {
        window_id_ = SDL_GetWindowID(window.native());
        listening_ = window.on().raw_event.connect([this](const SDL_Event& event) { return handle(event); });
    }

private:
    /// True keeps the event from the game.
    bool handle(const SDL_Event& event) {
        const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP || event.type == SDL_TEXTINPUT;
        const bool is_mouse = event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL;
        // These events all start alike.
        if ((!is_key && !is_mouse && event.type != SDL_WINDOWEVENT) || event.window.windowID != window_id_)
            return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == front_.key) {
            if (event.key.repeat == 0) front_.open = !front_.open;
            return true;
        }
        if (!front_.open) return false;
        const context_scope current(context_.get());
        events_.push(event);
        return is_key ? ImGui::GetIO().WantTextInput : is_mouse && ImGui::GetIO().WantCaptureMouse;
    }

    void present(SDL_Renderer* native) {
        const context_scope current(context_.get());
        if (!front_.open) {
            if (std::exchange(was_open_, false)) events_.release_all();
            return inspect(app_, &front_.open, front_.options);
        }
        if (!succeeded(fonts_.before_frame())) return;
        // ImGui counts the window's points, as SDL's events do, so it keeps its size on a dense display.
        const vec2 scale = sdl2::detail::pixel_scale(SDL_GetWindowFromID(window_id_), renderer_.size());
        ImGuiIO& io = ImGui::GetIO();
        io.DisplaySize = {static_cast<float>(renderer_.size().w) / scale.x,
                          static_cast<float>(renderer_.size().h) / scale.y};
        io.DisplayFramebufferScale = {scale.x, scale.y};
        const auto now = std::chrono::steady_clock::now();
        io.DeltaTime =
            std::clamp(std::chrono::duration<float>(now - std::exchange(last_frame_, now)).count(), 1e-4f, 0.1f);
        // Tabs and tables take a frame to measure themselves, and the first picture may be a screenshot.
        if (!std::exchange(was_open_, true)) lay_out();
        events_.feed();
        lay_out();
        ImGui::Render();
        if (!succeeded(fonts_.before_drawing())) return;
        if (SDL_RenderSetScale(native, scale.x, scale.y) != 0 || !draw(native, *ImGui::GetDrawData()) ||
            SDL_RenderSetScale(native, 1, 1) != 0)
            renderer_.failed(error{{}, {}, std::string("SDL could not draw the inspector: ") + SDL_GetError()});
    }

    void lay_out() {
        ImGui::NewFrame();
        const detail::scope_guard end{[] { ImGui::EndFrame(); }};
        inspect(app_, &front_.open, front_.options);
        front_.drawing();
    }

    bool succeeded(const result<>& step) {
        if (!step) renderer_.failed(step.error());
        return step.has_value();
    }

    bool draw(SDL_Renderer* native, const ImDrawData& data) {
        bool drawn = true;
        for (int i = 0; i != data.CmdListsCount; ++i) {
            const ImDrawList& list = *data.CmdLists[i];
            vertices_.clear();
            for (const ImDrawVert& each : list.VtxBuffer) {
                const auto part = [&](int shift) { return static_cast<Uint8>(each.col >> shift); };
                vertices_.push_back(
                    {{each.pos.x, each.pos.y},
                     {part(IM_COL32_R_SHIFT), part(IM_COL32_G_SHIFT), part(IM_COL32_B_SHIFT), part(IM_COL32_A_SHIFT)},
                     {each.uv.x, each.uv.y}});
            }
            for (const ImDrawCmd& command : list.CmdBuffer) drawn = draw(native, list, command) && drawn;
        }
        return SDL_RenderSetClipRect(native, nullptr) == 0 && drawn;
    }

    bool draw(SDL_Renderer* native, const ImDrawList& list, const ImDrawCmd& command) {
        if (command.UserCallback != nullptr) {
#ifdef ImDrawCallback_ResetRenderState
            if (command.UserCallback == ImDrawCallback_ResetRenderState) return true; // NOLINT
#endif
            command.UserCallback(&list, &command);
            return true;
        }
        const ImVec4 edges = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y), static_cast<int>(edges.z - edges.x),
                            static_cast<int>(edges.w - edges.y)};
        if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) return true;
        const ImDrawIdx* first = list.IdxBuffer.Data + command.IdxOffset;
        indices_.assign(first, first + command.ElemCount);
        return SDL_RenderSetClipRect(native, &clip) == 0 &&
               SDL_RenderGeometry(native, detail::inspector::texture_of(command.GetTexID()),
                                  vertices_.data() + command.VtxOffset,
                                  static_cast<int>(vertices_.size() - command.VtxOffset), indices_.data(),
                                  static_cast<int>(indices_.size())) == 0;
    }

    overlay& front_;
    sdl2::renderer& renderer_;
    app_ref app_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{create_context(), destroy_context};
    detail::inspector::event_feed events_;
    detail::inspector::font_textures fonts_{renderer_};
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
    Uint32 window_id_ = 0;
    bool was_open_ = false;
    scoped_connection presenting_;
    scoped_connection listening_;
};

overlay::overlay(sdl2::renderer& renderer, app_ref app) : state_(std::make_unique<state>(*this, renderer, app)) {}
overlay::overlay(sdl2::window& window, app_ref app) : overlay(window.renderer(), app) { state_->listen(window); }
overlay::~overlay() = default;

} // namespace takt::imgui
