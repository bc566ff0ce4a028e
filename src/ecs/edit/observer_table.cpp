#include "observer_table.hpp"

#include "ecs/registry.hpp"

#include <algorithm>

namespace takt::detail {

observer_table::observer_table(registry& world)
    : world_(world), removal_order_(&world.memory()), announced_(&world.memory()) {}

observer_signal& observer_table::signal_for(const type_info* type, moment when) {
    world_.columns_on.start_watching();
    if (type == nullptr) return on_destroy_;
    column& values = world_.types.column_for(*type);
    if (!values.observed) values.observed = make_owned<column_observers>(world_.memory());
    values.watch();
    if (when != moment::remove) return when == moment::add ? values.observed->on_add : values.observed->on_replace;
    if (std::ranges::find(removal_order_, &values) == removal_order_.end()) removal_order_.push_back(&values);
    return values.observed->on_remove;
}

void observer_table::notify(const observer_signal& observers, entity e) {
    if (observers.empty() || !world_.alive(e)) return;
    ++running_;
    const scope_guard done{[&] { --running_; }};
    observers(e, *world_.front);
}

bool observer_table::removing(const column& values, entity e) {
    const std::pair<const column*, entity> key{&values, e};
    if (std::ranges::find(announced_, key) != announced_.end()) return false;
    announced_.push_back(key);
    notify(values.observed->on_remove, e);
    return true;
}

bool observer_table::removing_all(entity e) {
    bool any = false;
    // By index, since an observer may add observers.
    for (std::size_t i = 0; i != removal_order_.size(); ++i) // NOLINT(modernize-loop-convert)
        if (holds(*removal_order_[i], e.index()) && removing(*removal_order_[i], e)) any = true;
    return any;
}

void observer_table::removed_all(entity e, const removal_scope& scope) noexcept {
    while (scope.size() != 0 && announced_.back().second == e) announced_.pop_back();
}

observer_signal& observers_of(store& target, const type_info* type, moment when) {
    check_change(target, type);
    return registry_of(target).observers.signal_for(type, when);
}

} // namespace takt::detail
