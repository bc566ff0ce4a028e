#pragma once

#include <gtest/gtest.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace imgui_tests {

/// Reads the text of ImGui's last frame back from its triangles, so that tests see what a person would.
class screen_reader {
public:
    /// Inside a frame: draws each letter aside, to learn where the font keeps it.
    void learn_font() {
        if (!letters_.empty()) return;
        width_ = ImGui::CalcTextSize("m").x;
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        for (char letter = '!'; letter <= '~'; ++letter) {
            list.AddText({0, 0}, IM_COL32_WHITE, &letter, &letter + 1);
            const ImDrawVert& corner = list.VtxBuffer[list.VtxBuffer.Size - 4];
            letters_[{corner.uv.x, corner.uv.y}] = {letter, corner.pos};
            list.PrimUnreserve(6, 4);
        }
        list._ResetForNewFrame();
        list.PushClipRectFullScreen();
    }

    /// After `ImGui::Render`.
    void read() {
        words_.clear();
        const ImDrawData& data = *ImGui::GetDrawData();
        for (int i = 0; i != data.CmdListsCount; ++i)
            for (const ImDrawVert& corner : data.CmdLists[i]->VtxBuffer) {
                const auto known = letters_.find({corner.uv.x, corner.uv.y});
                if (known == letters_.end()) continue;
                const auto [letter, offset] = known->second;
                const ImVec2 pen{corner.pos.x - offset.x, corner.pos.y - offset.y};
                const float gap = places_.empty() ? -1 : pen.x - places_.back().x;
                if (words_.empty()) places_.clear();
                if (!words_.empty() && (gap < 0 || gap > 1.5f * width_ || std::abs(pen.y - places_.back().y) > 4))
                    add(' ', pen);
                add(letter, pen);
            }
    }

    /// All of it, with one space for any gap.
    [[nodiscard]] const std::string& words() const { return words_; }

    /// Inside the last letter of the first place that shows `text`.
    [[nodiscard]] std::optional<ImVec2> find(const std::string& text) const {
        const std::size_t at = words_.find(text);
        if (at == std::string::npos) return {};
        const ImVec2 pen = places_[at + text.size() - 1];
        return ImVec2{pen.x + 3, pen.y + 6};
    }

    [[nodiscard]] testing::AssertionResult shows(const std::string& text) const {
        return (find(text) ? testing::AssertionSuccess() : testing::AssertionFailure()) << "the screen has: " << words_;
    }

private:
    void add(char letter, ImVec2 pen) {
        words_ += letter;
        places_.push_back(pen);
    }

    std::map<std::pair<float, float>, std::pair<char, ImVec2>> letters_;
    float width_ = 0;
    std::string words_;
    std::vector<ImVec2> places_;
};

} // namespace imgui_tests
