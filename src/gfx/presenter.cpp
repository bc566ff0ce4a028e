#include "app/app_view.hpp"
#include <takt/gfx/detail/picture_builder.hpp>
#include <takt/gfx/draw_list.hpp>

#include <algorithm>

namespace takt::detail {

/// Turns the draw lists of an app's frame into a picture on its renderer.
class presenter final : public app_listener {
public:
    presenter(app_view app, renderer& out) noexcept : app_(app), out_(out) {}

    void enrol(journal& list) { lists_.push_back(&list); }
    void withdraw(journal& list) noexcept { std::erase(lists_, &list); }

    void frame_recorded() override {
        if (lists_.empty()) return;
        const zone profiled = app_.open_zone("picture");
        runs_.clear();
        app_.for_each_frame_journal([&](const journal& recorded) {
            if (!recorded.empty() && std::ranges::find(lists_, &recorded) != lists_.end())
                recorded.for_each_run<draw_command>([&](std::span<draw_command> run) { runs_.emplace_back(run); });
        });
        const std::span<const draw_batch> batches = builder_.build(runs_, out_.camera, out_.size(), &app_.pool());
        out_.show({out_.background, batches});
    }

    void frame_ended() noexcept override {
        for (journal* list : lists_) list->clear();
    }

private:
    app_view app_;
    renderer& out_;
    std::vector<journal*> lists_;
    std::vector<std::span<const draw_command>> runs_;
    picture_builder builder_;
};

enrolled_journal::enrolled_journal(binder& bind, renderer* out)
    : out_(out), recorded_(bind.open_journal()), presenter_(app_view(bind).listener<presenter>(app_view(bind), *out)) {
    presenter_.enrol(recorded_);
}

enrolled_journal::~enrolled_journal() { presenter_.withdraw(recorded_); }

} // namespace takt::detail
