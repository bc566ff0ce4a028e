#pragma once

#include "inspect/labels.hpp"

#include <imgui.h>

#include <string>
#include <string_view>

// Only what both ImGui 1.86 and 1.92 have may be called, here and in the panels.
namespace takt::detail::inspector {

inline constexpr ImGuiTableFlags list_table = ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX;

void text(std::string_view words);
void dim_text(std::string_view words);
/// Dim, and wrapped.
void note(std::string_view words);
/// At the right edge of a table's cell.
void figure(std::string_view words);
/// For the item before.
void tooltip(std::string_view words);
/// Fills a table's cell, and is as high as a line of text.
void bar(double fraction, const std::string& label);
bool input_text(const char* label, const char* hint, std::string& value);
/// A table's column that is as wide as so many digits.
void fixed_column(const char* title, int digits);

} // namespace takt::detail::inspector
