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
        links_.many ? check_many_targets() : check_one_target();
        if (fault_ == nullptr) return {};
        return error{{},
                     "entity " + std::to_string(culprit_.index()) + 'v' + std::to_string(culprit_.generation()) + ": " +
                         links_.tag->stable_name(),
                     fault_};
    }

private:
    void check_one_target() {
        std::uint64_t listed = 0;
        for_each_in(links_.lists, [&](entity target) { listed += check_list(target); });
        const std::uint64_t linked = listed;
        // No list holds a node twice or shares one, so equal counts mean that every node is in its target's list.
        for_each_in(links_.nodes, [&](entity source) {
            if (listed-- == 0) blame(source, "a link is missing from its target's list");
        });
        if (fault_ == nullptr && links_.is_hierarchy) check_cycles(linked);
    }

    // Searching needs sorted lists, so their order comes first.
    void check_many_targets() {
        for (const column* lists : {links_.nodes, links_.lists})
            for_each_in(lists, [&](entity owner) { check_order(*lists, owner); });
        for_each_in(links_.nodes, [&](entity source) { check_mirror(*links_.nodes, links_.lists, source); });
        for_each_in(links_.lists, [&](entity target) { check_mirror(*links_.lists, links_.nodes, target); });
    }

    void check_order(const column& lists, entity owner) noexcept {
        const link_array list = links_in(lists, owner);
        const std::size_t stride = link_item_type(lists).size;
        if (list.count == 0) blame(owner, "its list of links is empty");
        for (std::size_t i = 0; i != list.count; ++i) {
            if (!world_.alive(list.key(stride, i)))
                return blame(owner, "it is linked with an entity that is not alive");
            if (i != 0 && list.key(stride, i - 1) >= list.key(stride, i))
                return blame(owner, "its links are repeated or out of order");
        }
    }

    void check_mirror(const column& lists, const column* opposite, entity owner) noexcept {
        for (const entity other : link_range(world_, lists, owner, link_item_type(lists).size))
            if (opposite == nullptr ||
                links_in(*opposite, other).find(link_item_type(*opposite).size, owner) == nullptr)
                return blame(owner, "one of its links is missing at the other end");
    }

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
