#pragma once

#include "ecs/storage/column.hpp"
#include "work_lists.hpp"

#include <takt/ecs/world.hpp>

// The observers of a world, and the rules by which they are called. The edits tell it what has happened.
namespace takt::detail {

/// Those of one component. A column has them once the first is connected.
struct column_observers {
    observer_signal on_add;
    observer_signal on_replace;
    observer_signal on_remove;
};

class observer_table {
public:
    /// A removal is announced once, for as long as the `removal_scope` around it lasts.
    using removal_list = std::pmr::vector<std::pair<const column*, entity>>;
    using removal_scope = work_scope<removal_list>;

    explicit observer_table(registry& world);

    /// `type` is null for `moment::destroy`.
    observer_signal& signal_for(const type_info* type, moment when);

    [[nodiscard]] bool running() const noexcept { return running_ != 0; }
    [[nodiscard]] bool hears_every_destroy() const noexcept { return !on_destroy_.empty(); }

    /// These skip an entity that has died.
    void added(const column& values, entity e) {
        if (values.observed) notify(values.observed->on_add, e);
    }
    void replaced(const column& values, entity e) {
        if (values.observed) notify(values.observed->on_replace, e);
    }
    void destroying(entity e) { notify(on_destroy_, e); }

    [[nodiscard]] removal_scope begin_removals() noexcept { return removal_scope(announced_); }
    /// For an observed column. False if this removal has been announced already.
    bool removing(const column& values, entity e);
    /// The same for each of an entity's components. False if none was left to announce.
    bool removing_all(entity e);
    /// Forgets the last announcements about an entity that is gone, down to the start of `scope`.
    void removed_all(entity e, const removal_scope& scope) noexcept;

private:
    void notify(const observer_signal& observers, entity e);

    registry& world_;
    observer_signal on_destroy_;
    std::pmr::vector<column*> removal_order_; ///< Columns with `on_remove` observers, first observed first.
    removal_list announced_;
    unsigned running_ = 0;
};

} // namespace takt::detail
