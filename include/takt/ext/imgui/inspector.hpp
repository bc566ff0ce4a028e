#pragma once

#include <takt/app/app_ref.hpp>

#include <cstddef>

namespace takt::imgui {

struct inspector_options {
    const char* title = "Inspector"; ///< Of the ImGui window. Give each app its own.
    std::size_t history_ticks = 300; ///< How far back the slider and the plots go.
    /// Fewer ticks are kept if that many full copies of the world would need more bytes than this.
    std::size_t history_memory = std::size_t{512} << 20U;
    bool record_while_closed = false; ///< So that the history is there when the window opens.
    bool read_only = false;           ///< No edits, pausing or going back: for a replay, or a game with peers.
};

/// Shows the inspector's window. Call it in each frame, between `ImGui::NewFrame` and `ImGui::Render`, on the thread
/// that runs the app: outside `step` and `frame`, from a renderer that is showing a picture, or from a frame system
/// that takes `const takt::world&` and so runs alone. Any other system is a broken precondition.
///
/// With `open`, the window has a close button, and shows nothing while that is false. What the user changes takes
/// effect before this returns or, during a frame, when that ends. The app keeps the inspector's selection and history.
void inspect(app_ref app, bool* open = nullptr, const inspector_options& options = {});

} // namespace takt::imgui
