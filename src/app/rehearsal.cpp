#include "app_view.hpp"

#include "engine.hpp"

#include <deque>
#include <exception>

// Runs a past tick again and comes back, so that nothing shows it: the explorer's "who changed this?".
// A restore brings back state. All else that a tick or a restore would touch is set aside here.
namespace takt::detail {
namespace {

/// Transient components with their shadows, and the marks that are not state.
std::vector<column*> columns_outside_state(const registry& world) {
    std::vector<column*> found;
    for (column* values : world.types.columns()) {
        if (values->state || (values->kind != column_kind::component && values->kind != column_kind::marks)) continue;
        found.push_back(values);
        if (values->tracking) found.push_back(&values->tracking->shadow);
    }
    return found;
}

/// Holds what a world has besides state while the world works on copies, and puts it back when it ends.
class kept_outside_state {
public:
    explicit kept_outside_state(registry& world) : world_(world), columns_(columns_outside_state(world)) {}
    kept_outside_state(const kept_outside_state&) = delete;
    kept_outside_state& operator=(const kept_outside_state&) = delete;

    /// A component that cannot be copied is absent meanwhile, as after a load.
    void take() {
        const guard_scope user_code({access_guard::kind::lifetime, &world_});
        for (resource_slot* slot : world_.types.resources())
            if (!slot->state && slot->key.part != system_part::local) take(*slot);
        for (column* values : columns_) {
            values->for_each_page([&](std::uint32_t page) {
                make_room(pages_);
                const cell original = values->cell_of(page);
                const cell copy = values->type.life.copyable ? values->copy_page(original) : cell{};
                values->swap_in(page, copy);
                pages_.push_back({values, page, original});
            });
        }
        whole_ = true;
        world_.note_change();
    }

    ~kept_outside_state() {
        const guard_scope user_code({access_guard::kind::lifetime, &world_});
        if (whole_)
            for (column* values : columns_) values->clear();
        for (const auto& [values, page, original] : pages_) values->drop_page(values->swap_in(page, original));
        for (std::size_t i = 0; i != slots_.size(); ++i) slots_[i]->trade_values(originals_[i]);
        world_.note_change();
    }

private:
    struct kept_page {
        column* values;
        std::uint32_t page;
        cell original;
    };

    /// A scratch value may point into itself, so it gets a default one as its stand-in.
    void take(resource_slot& slot) {
        const bool fresh = slot.kind == slot_kind::scratch;
        if (fresh ? slot.type.life.construct == nullptr : !slot.type.life.copyable) return;
        make_room(slots_);
        resource_slot& stand_in = originals_.emplace_back(world_.memory(), slot.type);
        if (slot.value != nullptr) fresh ? stand_in.set_default() : stand_in.set_copy(slot.value);
        slot.trade_values(stand_in);
        slots_.push_back(&slot);
    }

    registry& world_;
    std::vector<column*> columns_;
    std::vector<kept_page> pages_;
    std::vector<resource_slot*> slots_;
    std::deque<resource_slot> originals_; ///< One for each of `slots_`.
    bool whole_ = false;
};

using counter_values = std::vector<std::pair<std::string, std::int64_t>>;

counter_values values_of(const stats* counters) {
    counter_values all;
    if (counters != nullptr)
        counters->for_each([&](std::string_view name, std::int64_t value) { all.emplace_back(name, value); });
    return all;
}

void set_values(stats* counters, const counter_values& all) {
    if (counters == nullptr) return;
    counters->reset();
    for (const auto& [name, value] : all) counters->set(name, value);
}

/// Gives what `work` threw.
std::exception_ptr attempt(function_ref<void()> work) noexcept {
#if TAKT_DETAIL_EXCEPTIONS
    try {
        work();
    } catch (...) {
        return std::current_exception();
    }
#else
    work();
#endif
    return nullptr;
}

} // namespace

void app_view::rehearse(const snapshot& from, function_ref<void()> set_inputs, app_listener& follower) const {
    require(idle(), "a tick is run again only while the app is idle");
    const snapshot present = app_.world.snapshot();
    kept_outside_state outside(registry_of(app_.world));
    outside.take();
    auto* const counters = const_cast<stats*>(find_service<stats>());
    const counter_values counted = values_of(counters);

    const bool timed = std::exchange(app_.timed, false);
    profiler* const zones = std::exchange(app_.zones, nullptr);
    app_.listeners.set_only(&follower);
    for (const auto& log : app_.effect_logs) log->muted = true;
    const scope_guard as_before{[&] {
        for (const auto& log : app_.effect_logs) log->muted = false;
        app_.listeners.set_only(nullptr);
        app_.zones = zones;
        app_.timed = timed;
    }};

    const std::exception_ptr thrown = attempt([&] {
        app_.world.restore(from);
        set_inputs();
        app_.step(1);
    });
    app_.world.restore(present);
    set_values(counters, counted);
    if (thrown) std::rethrow_exception(thrown);
}

} // namespace takt::detail
