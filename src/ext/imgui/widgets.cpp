#include "widgets.hpp"

#include <algorithm>

namespace takt::detail::inspector {

void text(std::string_view words) {
    if (words.empty()) words = "";
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
}

void dim_text(std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    text(words);
    ImGui::PopStyleColor();
}

void note(std::string_view words) {
    ImGui::PushTextWrapPos();
    dim_text(words);
    ImGui::PopTextWrapPos();
}

void figure(std::string_view words) {
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(std::string(words).c_str()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0f));
    text(words);
}

void tooltip(std::string_view words) {
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(words).c_str());
}

void bar(double fraction, const std::string& label) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float filled = ImGui::GetContentRegionAvail().x * static_cast<float>(std::clamp(fraction, 0.0, 1.0));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + filled, corner.y + ImGui::GetTextLineHeight()},
                                              ImGui::GetColorU32(ImGuiCol_Button));
    figure(label);
}

bool input_text(const char* label, const char* hint, std::string& value) {
    const auto grow = [](ImGuiInputTextCallbackData* call) {
        auto& buffer = *static_cast<std::string*>(call->UserData);
        buffer.resize(static_cast<std::size_t>(call->BufTextLen));
        call->Buf = buffer.data();
        return 0;
    };
    return ImGui::InputTextWithHint(label, hint, value.data(), value.capacity() + 1, ImGuiInputTextFlags_CallbackResize,
                                    grow, &value);
}

void fixed_column(const char* title, int digits) {
    ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed,
                            ImGui::CalcTextSize("0").x * static_cast<float>(digits));
}

} // namespace takt::detail::inspector
