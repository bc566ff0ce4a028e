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

void counters_panel::show(const counter_log& log) {
    if (log.entities.empty()) return note("The plots start with the next tick.");
    plot("entities", log.entities, entities_as_change_);
    for (const auto& [name, values] : log.counters) plot(name, values, as_change_[name]);
    if (log.source == nullptr) note("Give the app a takt::stats service to plot counters of your own.");
}

void counters_panel::plot(const std::string& name, const counter_log::values& values, bool& as_change) {
    std::vector<std::int64_t> points;
    for (std::size_t i = as_change ? 1 : 0; i < values.size(); ++i)
        points.push_back(as_change ? change_from(values[i - 1], values[i]) : values[i]);
    if (points.empty()) points.push_back(0);
    const auto [low, high] = std::ranges::minmax(points);
    const std::vector<float> heights(points.begin(), points.end());

    ImGui::PushID(&as_change);
    ImGui::AlignTextToFramePadding();
    text(name + "  " + signed_text(points.back()));
    ImGui::SameLine();
    dim_text('(' + signed_text(low) + " to " + signed_text(high) + ')');
    ImGui::SameLine();
    const char* const label = "per tick";
    const float width = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x + ImGui::CalcTextSize(label).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0f));
    ImGui::Checkbox(label, &as_change);
    tooltip("Plot how much it changes in each tick.");
    const float margin = low == high ? 1.0f : 0.0f;
    ImGui::PlotLines("##plot", heights.data(), static_cast<int>(heights.size()), 0, nullptr,
                     static_cast<float>(low) - margin, static_cast<float>(high) + margin,
                     {ImGui::GetContentRegionAvail().x, 4 * ImGui::GetFontSize()});
    ImGui::PopID();
}

} // namespace takt::detail::inspector
