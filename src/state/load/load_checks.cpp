#include "load.hpp"
#include "state/save/value_text.hpp"

#include "app/engine.hpp"

#include <algorithm>

namespace takt::detail::saves {
namespace {

class relation_check {
public:
    relation_check(const registry& world, const relation& links) noexcept : world_(world), links_(links) {}

    result<> run() {
        std::uint64_t listed = 0;
        for_each_in(links_.lists, [&](entity target) { listed += check_list(target); });
        // No list holds a node twice or shares one, so equal counts mean that every node is in its target's list.
        for_each_in(links_.nodes, [&](entity source) {
            if (listed-- == 0) blame(source, "a link is missing from its target's list");
        });
        if (fault_ == nullptr && links_.is_hierarchy) check_cycles();
        if (fault_ == nullptr) return {};
        return error{{}, "entity " + entity_text(culprit_) + ": " + links_.tag->stable_name(), fault_};
    }

private:
    template <class Visit>
    void for_each_in(const column* values, Visit visit) const {
        if (values == nullptr) return;
        values->for_each_page([&](std::uint32_t page) {
            for_each_bit(values->mask(page), [&](unsigned slot) {
                if (fault_ == nullptr) visit(world_.entity_at(page * page_slots + slot));
            });
        });
    }

    void blame(entity culprit, const char* fault) noexcept {
        culprit_ = culprit;
        fault_ = fault;
    }

    [[nodiscard]] const link_node* node_of(entity e) const noexcept {
        if (links_.nodes == nullptr || !world_.alive(e)) return nullptr;
        return lookup<const link_node>(*links_.nodes, e.index());
    }

    // Each node must name the one before it, so the walk cannot come to any node twice.
    std::uint64_t check_list(entity target) noexcept {
        const link_list& list = *lookup<const link_list>(*links_.lists, target.index());
        std::uint64_t count = 0;
        entity previous;
        entity at = list.first;
        for (const link_node* node = node_of(at);
             node != nullptr && node->target == target && node->previous == previous; node = node_of(at)) {
            previous = std::exchange(at, node->next);
            ++count;
        }
        if (at || count == 0 || count != list.count || previous != list.last)
            blame(target, "its list of sources does not agree with their links");
        return count;
    }

    // Each walk towards the root stops where an earlier one passed.
    void check_cycles() {
        std::vector<std::uint32_t> walked_from(std::size_t{world_.page_end} * page_slots, no_page);
        for_each_in(links_.nodes, [&](entity start) {
            entity at = start;
            for (; node_of(at) != nullptr && walked_from[at.index()] == no_page; at = node_of(at)->target)
                walked_from[at.index()] = start.index();
            if (walked_from[at.index()] == start.index()) blame(at, "it is its own ancestor");
        });
    }

    const registry& world_;
    const relation& links_;
    entity culprit_;
    const char* fault_ = nullptr;
};

template <class T>
const T* app_value(const registry& world) noexcept {
    const resource_slot* found = world.find_slot(type_of<T>(), slot_kind::named);
    return found != nullptr ? static_cast<const T*>(found->value) : nullptr;
}

} // namespace

result<> check_relations(const registry& world) {
    for (const relation& each : world.relations)
        if (result<> sound = relation_check(world, each).run(); !sound) return sound;
    return {};
}

result<> check_app_state(const registry& world) {
    if (const auto* time = app_value<timeline>(world)) {
        if (time->rate < 1 || time->rate > 1'000'000'000)
            return error{{}, "takt.timeline.rate", "is not from 1 to 1,000,000,000"};
        // Time is counted in signed 64-bit nanoseconds, which last 292 years.
        if (time->tick / time->rate > 9'000'000'000)
            return error{{}, "takt.timeline.tick", "is later than the clock can count"};
    }
    if (const auto* flags = app_value<schedule_state>(world))
        for (const auto* names : {&flags->disabled, &flags->started})
            if (std::adjacent_find(names->begin(), names->end(), std::greater_equal<>()) != names->end())
                return error{{}, "takt.schedule", "the names of systems are not in order"};
    return {};
}

} // namespace takt::detail::saves
