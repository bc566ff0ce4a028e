#include "ecs/registry.hpp"

#include <vector>

// Checks links that may hold anything: those of a loaded file, and those of a world under test.
// Sound links are checked without allocating.
namespace takt::detail {
namespace {

class relation_check {
public:
    relation_check(const registry& world, const relation& links) noexcept : world_(world), links_(links) {}

    result<> run() {
        std::uint64_t listed = 0;
        for_each_in(links_.lists, [&](entity target) { listed += check_list(target); });
        const std::uint64_t linked = listed;
        // No list holds a node twice or shares one, so equal counts mean that every node is in its target's list.
        for_each_in(links_.nodes, [&](entity source) {
            if (listed-- == 0) blame(source, "a link is missing from its target's list");
        });
        if (fault_ == nullptr && links_.is_hierarchy) check_cycles(linked);
        if (fault_ == nullptr) return {};
        return error{{},
                     "entity " + std::to_string(culprit_.index()) + 'v' + std::to_string(culprit_.generation()) + ": " +
                         links_.tag->stable_name(),
                     fault_};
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

    [[nodiscard]] entity first_child(entity e) const noexcept {
        const auto* list = lookup<const link_list>(*links_.lists, e.index());
        return list != nullptr ? list->first : entity{};
    }

    // The lists are sound by now. So only what lies in a cycle, or hangs from one, is out of every root's reach.
    void check_cycles(std::uint64_t linked) {
        for_each_in(links_.lists, [&](entity root) {
            for (entity at = node_of(root) == nullptr ? first_child(root) : entity{}; at; --linked) {
                entity up = at;
                for (at = first_child(up); !at && up != root; up = node_of(up)->target) at = node_of(up)->next;
            }
        });
        if (linked == 0) return;
        std::vector<std::uint32_t> walked_from(std::size_t{world_.page_end} * page_slots, no_page);
        for_each_in(links_.nodes, [&](entity start) { // each walk upwards stops where an earlier one passed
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

} // namespace

result<> relation_table::check() const {
    for (const relation& each : relations_)
        if (result<> sound = relation_check(world_, each).run(); !sound) return sound;
    return {};
}

} // namespace takt::detail
