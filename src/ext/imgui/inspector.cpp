#include <takt/ext/imgui/inspector.hpp>

#include "changes_panel.hpp"
#include "counters_panel.hpp"
#include "entities_panel.hpp"
#include "history.hpp"
#include "network_panel.hpp"
#include "systems_panel.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

/// All that the inspector remembers of one app.
class session final : public app_listener {
public:
    explicit session(app_ref app) : app_(app), network_(net::status_board::of(app)), counters_(app_view(app)) {}

    void show(bool* open, const imgui::inspector_options& options) {
        options_ = options;
        options_.read_only = options.read_only || network_.has_client;
        const bool visible = open == nullptr || *open;
        set_watching(visible || options.record_while_closed);
        ticks_unseen_ = 0;
        if (options_.read_only)
            history_.clear();
        else if (watching_ && !history_.has(app_.clock().tick()))
            history_.record(app_, options_, open_writes::keep); // the caller may be holding a reference
        if (visible) show_window(open);
        if (app_view(app_).idle()) after_frame();
    }

    void after_tick() override {
        // A program may hide the inspector by no longer calling it.
        if (++ticks_unseen_ > std::max<std::size_t>(options_.history_ticks, 600)) set_watching(false);
        if (!watching_) return;
        if (!app_.loop().paused()) changes_.rest();
        counters_.sample(app_.world(), options_.history_ticks);
        if (!options_.read_only) history_.record(app_, options_);
    }

    void after_frame() override {
        const edit_list actions = std::exchange(controls_, {});
        for (const bool of_state : {false, true}) {
            const edit_list changes = std::exchange(edits_[of_state ? 0 : 1], {});
            for (const auto& change : changes) change();
            if (of_state && !changes.empty()) history_.record(app_, options_);
        }
        for (const auto& action : actions) action();
    }

private:
    void set_watching(bool on) {
        if (on == std::exchange(watching_, on)) return;
        if (on) was_timed_ = app_view(app_).timed();
        app_view(app_).set_timed(on || was_timed_);
        history_.clear();
        changes_.rest();
        counters_.clear();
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
        const ImVec2 size{ImGui::CalcTextSize("Resume").x + 2 * ImGui::GetStyle().FramePadding.x, 0};
        if (ImGui::Button(loop.paused() ? "Resume###pause" : "Pause###pause", size))
            controls_.emplace_back([&loop] { loop.paused() ? loop.resume() : loop.pause(); });
        ImGui::SameLine();
        if (ImGui::Button("Step", size)) controls_.emplace_back([this] { step(); });
        tooltip("Run one tick.");
        ImGui::SameLine();
        if (!history_.has(now)) return note("tick " + grouped(now) + ". " + history_.obstacle());

        std::uint64_t wanted = now;
        ImGui::SetNextItemWidth(-2 * (ImGui::GetFrameHeight() + 2));
        tick_slider("##tick", "tick ", wanted, history_);
        // Holding the slider stops its range from moving under it.
        const bool held = ImGui::IsItemActive();
        ImGui::SameLine(0, 2);
        if (ImGui::ArrowButton("earlier", ImGuiDir_Left) && now != history_.first()) --wanted;
        ImGui::SameLine(0, 2);
        if (ImGui::ArrowButton("later", ImGuiDir_Right) && now != history_.last()) ++wanted;
        if (held || wanted != now) controls_.emplace_back([&loop] { loop.pause(); });
        if (wanted != now) controls_.emplace_back([this, wanted] { history_.go_to(app_, wanted, options_); });
    }

    void step() {
        if (app_.loop().running()) return app_.loop().single_step();
        app_.loop().pause();
        app_.step();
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
        panel_context context{app_,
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
        tab("Counters", false, [&](panel_context&) { counters_.show(); });
        if (network_.has_client) tab("Network", false, [&](panel_context&) { show_network(network_); });
        if (!options_.read_only) tab("Changes", false, [&](panel_context& to) { changes_.show(to, history_); });
    }

    app_ref app_;
    const net::status_board& network_;
    imgui::inspector_options options_; ///< Its title is valid only during `show`.
    edit_list edits_[2];               ///< For the simulation and the cosmetic world, like `entities_`.
    edit_list controls_;               ///< Of time. They follow the edits.

    history history_;
    entities_panel entities_[2];
    systems_panel systems_;
    counters_panel counters_;
    changes_panel changes_;

    std::size_t ticks_unseen_ = 0;
    bool watching_ = false;
    bool was_timed_ = false;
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
