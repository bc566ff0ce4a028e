#include "counters_panel.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {
namespace {

std::string signed_text(std::int64_t number) {
    const auto bits = static_cast<std::uint64_t>(number);
    return number < 0 ? '-' + grouped(0 - bits) : grouped(bits);
}

/// It wraps, as a counter does.
std::int64_t change_from(std::int64_t before, std::int64_t now) noexcept {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(now) - static_cast<std::uint64_t>(before));
}

} // namespace

counters_panel::counters_panel(app_view app) : source_(app.find_service<stats>()) {}

void counters_panel::sample(const takt::world& world, std::size_t ticks_kept) {
    const auto add = [&](series& to, std::int64_t value) {
        to.values.push_back(value);
        while (to.values.size() > std::max<std::size_t>(ticks_kept, 2)) to.values.pop_front();
    };
    add(entities_, static_cast<std::int64_t>(world.size()));
    if (source_ == nullptr) return;
    source_->for_each([&](std::string_view name, std::int64_t value) {
        const auto known = counters_.find(name);
        add(known != counters_.end() ? known->second : counters_[std::string(name)], value);
    });
}

void counters_panel::clear() noexcept {
    entities_.values.clear();
    for (auto& [name, counter] : counters_) counter.values.clear();
}

void counters_panel::show() {
    if (entities_.values.empty()) return note("The plots start with the next tick.");
    plot("entities", entities_);
    for (auto& [name, counter] : counters_) plot(name, counter);
    if (source_ == nullptr) note("Give the app a takt::stats service to plot counters of your own.");
}

void counters_panel::plot(const std::string& name, series& counter) {
    const std::deque<std::int64_t>& values = counter.values;
    std::vector<std::int64_t> points;
    for (std::size_t i = counter.as_change ? 1 : 0; i < values.size(); ++i)
        points.push_back(counter.as_change ? change_from(values[i - 1], values[i]) : values[i]);
    if (points.empty()) points.push_back(0);
    const auto [low, high] = std::ranges::minmax(points);
    const std::vector<float> heights(points.begin(), points.end());

    ImGui::PushID(&counter);
    ImGui::AlignTextToFramePadding();
    text(name + "  " + signed_text(points.back()));
    ImGui::SameLine();
    dim_text('(' + signed_text(low) + " to " + signed_text(high) + ')');
    ImGui::SameLine();
    const char* const label = "per tick";
    const float width = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x + ImGui::CalcTextSize(label).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0f));
    ImGui::Checkbox(label, &counter.as_change);
    tooltip("Plot how much it changes in each tick.");
    const float margin = low == high ? 1.0f : 0.0f;
    ImGui::PlotLines("##plot", heights.data(), static_cast<int>(heights.size()), 0, nullptr,
                     static_cast<float>(low) - margin, static_cast<float>(high) + margin,
                     {ImGui::GetContentRegionAvail().x, 4 * ImGui::GetFontSize()});
    ImGui::PopID();
}

} // namespace takt::detail::inspector
