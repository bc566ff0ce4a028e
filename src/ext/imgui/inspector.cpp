#include <takt/ext/imgui/inspector.hpp>

#include "changes_panel.hpp"
#include "counters_panel.hpp"
#include "entities_panel.hpp"
#include "network_panel.hpp"
#include "systems_panel.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

/// All that the inspector remembers of one app.
class session final : public app_listener {
public:
    explicit session(app_ref app) : app_(app), watched_(subject::of(app)) {}

    void show(bool* open, const imgui::inspector_options& options) {
        options_ = options;
        options_.read_only = options.read_only || !watched_.read_only_reason().empty();
        const bool visible = open == nullptr || *open;
        ticks_unseen_ = 0;
        if (visible || options.record_while_closed)
            watched_.watch(this, {options.history_ticks, options.history_memory, !options_.read_only});
        else
            stop_watching();
        if (visible) show_window(open);
        if (app_view(app_).idle()) after_frame();
    }

    void after_tick() override {
        // A program may hide the inspector by no longer calling it.
        if (++ticks_unseen_ > std::max<std::size_t>(options_.history_ticks, 600)) stop_watching();
        if (!app_.loop().paused()) changes_.rest();
    }

    void after_frame() override {
        const edit_list actions = std::exchange(controls_, {});
        for (const bool of_state : {false, true}) {
            const edit_list changes = std::exchange(edits_[of_state ? 0 : 1], {});
            for (const auto& change : changes) change();
            if (!changes.empty()) watched_.edited(of_state);
        }
        for (const auto& action : actions) action();
    }

private:
    void stop_watching() {
        watched_.unwatch(this);
        changes_.rest();
    }

    void show_window(bool* open) {
        const ImGuiViewport& screen = *ImGui::GetMainViewport();
        const float margin = ImGui::GetFontSize() * 0.75f;
        ImGui::SetNextWindowPos({screen.WorkPos.x + screen.WorkSize.x - margin, screen.WorkPos.y + margin},
                                ImGuiCond_FirstUseEver, {1, 0});
        ImGui::SetNextWindowSize({std::min(40 * ImGui::GetFontSize(), screen.WorkSize.x - 2 * margin),
                                  std::min(56 * ImGui::GetFontSize(), screen.WorkSize.y - 2 * margin)},
                                 ImGuiCond_FirstUseEver);
        if (ImGui::Begin(options_.title, open)) {
            show_time_controls();
            if (ImGui::BeginTabBar("panels")) {
                show_tabs();
                ImGui::EndTabBar();
            }
        }
        ImGui::End();
    }

    void show_time_controls() {
        const std::uint64_t now = app_.clock().tick();
        if (options_.read_only) return text("tick " + grouped(now));
        main_loop& loop = app_.loop();
        const history& past = watched_.past;
        const ImVec2 size{ImGui::CalcTextSize("Resume").x + 2 * ImGui::GetStyle().FramePadding.x, 0};
        if (ImGui::Button(loop.paused() ? "Resume###pause" : "Pause###pause", size))
            controls_.emplace_back([&loop] { loop.paused() ? loop.resume() : loop.pause(); });
        ImGui::SameLine();
        if (ImGui::Button("Step", size)) controls_.emplace_back([this] { watched_.step(1); });
        tooltip("Run one tick.");
        ImGui::SameLine();
        if (!past.has(now)) return note("tick " + grouped(now) + ". " + past.obstacle());

        std::uint64_t wanted = now;
        ImGui::SetNextItemWidth(-2 * (ImGui::GetFrameHeight() + 2));
        tick_slider("##tick", "tick ", wanted, past);
        // Holding the slider stops its range from moving under it.
        const bool held = ImGui::IsItemActive();
        ImGui::SameLine(0, 2);
        if (ImGui::ArrowButton("earlier", ImGuiDir_Left) && now != past.first()) --wanted;
        ImGui::SameLine(0, 2);
        if (ImGui::ArrowButton("later", ImGuiDir_Right) && now != past.last()) ++wanted;
        if (held || wanted != now) controls_.emplace_back([&loop] { loop.pause(); });
        if (wanted != now) controls_.emplace_back([this, wanted] { static_cast<void>(watched_.seek(wanted)); });
    }

    void show_world_choice() {
        if (ImGui::RadioButton("Simulation", !cosmetic_)) cosmetic_ = false;
        ImGui::SameLine();
        if (ImGui::RadioButton("Cosmetic", cosmetic_)) cosmetic_ = true;
    }

    template <class Panel>
    void tab(const char* title, bool of_either_world, Panel panel, bool to_front = false) {
        if (!ImGui::BeginTabItem(title, nullptr, to_front ? ImGuiTabItemFlags_SetSelected : 0)) return;
        if (of_either_world) show_world_choice();
        const bool cosmetic = of_either_world && cosmetic_;
        entities_panel& tree = entities_[cosmetic ? 1 : 0];
        panel_context context{watched_,
                              cosmetic ? app_.cosmetic_world() : app_.world(),
                              options_.read_only,
                              tree.selected,
                              edits_[cosmetic ? 1 : 0],
                              edits_[1]};
        if (ImGui::BeginChild(cosmetic ? "cosmetic" : "simulation")) panel(context);
        ImGui::EndChild();
        ImGui::EndTabItem();
        if (!context.jumped) return;
        tree.reveal(context.world, tree.selected);
        cosmetic_ = cosmetic;
        jumped_ = true;
    }

    void show_tabs() {
        tab(
            "Entities", true, [&](panel_context& to) { entities_[cosmetic_ ? 1 : 0].show(to); },
            std::exchange(jumped_, false));
        tab("Resources", true, show_resources);
        tab("Memory", true, [](panel_context& to) { show_memory(to.world); });
        tab("Systems", false, [&](panel_context& to) { systems_.show(to); });
        tab("Counters", false, [&](panel_context&) { counters_.show(watched_.counters); });
        if (watched_.network.has_client) tab("Network", false, [&](panel_context&) { show_network(watched_.network); });
        if (!options_.read_only) tab("Changes", false, [&](panel_context& to) { changes_.show(to); });
    }

    app_ref app_;
    subject& watched_;
    imgui::inspector_options options_; ///< Its title is valid only during `show`.
    edit_list edits_[2];               ///< For the simulation and the cosmetic world, like `entities_`.
    edit_list controls_;               ///< Of time. They follow the edits.

    entities_panel entities_[2];
    systems_panel systems_;
    counters_panel counters_;
    changes_panel changes_;

    std::size_t ticks_unseen_ = 0;
    bool cosmetic_ = false;
    bool jumped_ = false;
};

} // namespace
} // namespace takt::detail::inspector

void takt::imgui::inspect(app_ref app, bool* open, const inspector_options& options) {
    const detail::app_view view(app);
    detail::require(!view.ticking() && detail::world_view(app.world()).has_it_alone(),
                    "the inspector reads everything, so the only system that may show it is a frame system that takes "
                    "const takt::world&");
    detail::require(ImGui::GetCurrentContext() != nullptr,
                    "the inspector needs an ImGui context that has begun a frame");
    detail::require(options.title != nullptr && *options.title != '\0', "the inspector's window needs a title");
    view.listener<detail::inspector::session>(app).show(open, options);
}
