#include "app/engine.hpp"
#include <takt/gfx/detail/picture_builder.hpp>
#include <takt/gfx/draw_list.hpp>

#include <algorithm>

namespace takt::detail {

/// Turns the draw lists of an app's frame into a picture on its renderer.
class presenter final : public frame_output {
public:
    presenter(engine& app, renderer& out) noexcept : app_(app), out_(out) {}

    static presenter& of(engine& app, renderer& out) {
        if (!app.drawing) app.drawing = std::make_unique<presenter>(app, out);
        return static_cast<presenter&>(*app.drawing);
    }

    void enrol(journal& list) { lists_.push_back(&list); }
    void withdraw(journal& list) noexcept { std::erase(lists_, &list); }

    void finish() override {
        if (lists_.empty()) return;
        runs_.clear();
        for (const stage_plan& stage : app_.plans[static_cast<std::size_t>(phase::frame)])
            for (const system_record* system : stage.systems)
                for (const journal& recorded : system->journals)
                    if (!recorded.empty() && std::ranges::find(lists_, &recorded) != lists_.end())
                        recorded.for_each_run<draw_command>(
                            [&](std::span<draw_command> run) { runs_.emplace_back(run); });
        const std::span<const draw_batch> batches = builder_.build(runs_, out_.camera, out_.size(), &app_.pool);
        out_.show({out_.background, batches});
    }

    void discard() noexcept override {
        for (journal* list : lists_) list->clear();
    }

private:
    engine& app_;
    renderer& out_;
    std::vector<journal*> lists_;
    std::vector<std::span<const draw_command>> runs_;
    picture_builder builder_;
};

enrolled_journal::enrolled_journal(binder& bind, renderer* out)
    : out_(out), recorded_(bind.open_journal()), presenter_(presenter::of(bind.app(), *out)) {
    presenter_.enrol(recorded_);
}

enrolled_journal::~enrolled_journal() { presenter_.withdraw(recorded_); }

} // namespace takt::detail
