#include "../check.hpp"

#include <takt/app/app.hpp>
#include <takt/ext/imgui/inspector.hpp>

#include <imgui.h>

CASE(the_inspector_draws_while_it_is_open) {
    const takt::imgui::inspector_options options{"Mine", 10, 1 << 20, true, false};
    CHECK(std::string(options.title) == "Mine" && options.history_ticks == 10 && options.history_memory == 1 << 20);
    CHECK(options.record_while_closed && !options.read_only);
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {800, 600};
    io.IniFilename = nullptr;
    io.Fonts->Build();
    takt::app<> app({.threads = 1});
    app.world().spawn(takt::name{"hero"});
    for (bool open : {false, true}) {
        for (int frame = 0; frame != 3; ++frame) {
            app.step();
            ImGui::NewFrame();
            takt::imgui::inspect(app, &open, options);
            ImGui::Render();
        }
        CHECK((ImGui::GetDrawData()->TotalVtxCount != 0) == open);
    }
    ImGui::DestroyContext();
}
