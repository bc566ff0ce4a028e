#include "ecs/registry.hpp"

namespace takt::detail {
namespace {

// With this many separate subtrees in hand, each is walked by one thread. Until then, trees are opened level by level.
constexpr std::size_t enough_subtrees = 256;

class tree_walk {
public:
    tree_walk(const selection& what, tree_body visit)
        : plan_(what), world_(*what.world), nodes_(*table_of<linked<child_of>>(world_)),
          lists_(*table_of<link_sources<child_of>>(world_)), visit_(visit) {}

    void run() {
        std::size_t parents = 0;
        for (std::uint32_t base = 0; base < world_.page_end && parents < enough_subtrees; base += group_pages)
            for_each_bit(lists_.group_of(base).occupied(), [&](unsigned page) {
                parents += static_cast<std::size_t>(std::popcount(root_parents(base + page)));
            });
        const bool open_up = parents < enough_subtrees;

        run_ordered(world_.pool, world_, plan_.writes(), world_.page_end, [&](std::size_t begin, std::size_t end) {
            for (auto page = static_cast<std::uint32_t>(begin); page != end; ++page) {
                const std::uint64_t roots = ~nodes_.cell_of(page).mask;
                const std::uint64_t wanted = plan_.found.match(page) | (open_up ? 0 : lists_.cell_of(page).mask);
                for_each_bit(roots & wanted, [&](unsigned slot) {
                    const std::uint32_t index = page * page_slots + slot;
                    visit_one(index, no_page);
                    if (!open_up) visit_descendants(index);
                });
            }
        });
        if (open_up && parents != 0) open_levels();
    }

private:
    [[nodiscard]] std::uint64_t root_parents(std::uint32_t page) const noexcept {
        return lists_.cell_of(page).mask & ~nodes_.cell_of(page).mask;
    }
    [[nodiscard]] const link_node& node(std::uint32_t index) const noexcept {
        return *lookup<const link_node>(nodes_, index);
    }
    [[nodiscard]] entity first_child(std::uint32_t index) const noexcept {
        const auto* list = lookup<const link_list>(lists_, index);
        return list != nullptr ? list->first : entity{};
    }

    void visit_one(std::uint32_t index, std::uint32_t parent) const {
        if ((plan_.found.match(index / page_slots) & bit_at(index)) != 0) visit_(plan_.found, index, parent);
    }

    // Follows the links down, across and back up, so it needs no stack however deep the tree is.
    void visit_descendants(std::uint32_t root) const {
        for (entity at = first_child(root); at;) {
            std::uint32_t index = at.index();
            visit_one(index, node(index).target.index());
            for (at = first_child(index); !at && index != root; index = node(index).target.index())
                at = node(index).next;
        }
    }

    // `level` holds visited parents. Their children may be any number, so those go in a pooled buffer.
    void open_levels() {
        std::uint32_t level[enough_subtrees];
        std::size_t width = 0;
        for (std::uint32_t base = 0; base < world_.page_end; base += group_pages)
            for_each_bit(lists_.group_of(base).occupied(), [&](unsigned page) {
                for_each_bit(root_parents(base + page),
                             [&](unsigned slot) { level[width++] = (base + page) * page_slots + slot; });
            });
        chunk_pool& pool = registry_of(world_).chunks;
        while (width != 0) {
            std::size_t count = 0;
            for (std::size_t i = 0; i != width; ++i)
                count += static_cast<std::size_t>(lookup<const link_list>(lists_, level[i])->count);
            chunk* buffer = pool.take(count * sizeof(std::uint32_t));
            const scope_guard give_back{[&] { pool.give_back(buffer); }};
            auto* children = reinterpret_cast<std::uint32_t*>(buffer->begin());
            for (std::size_t i = 0, filled = 0; i != width; ++i)
                for (entity at = first_child(level[i]); at; at = node(at.index()).next) children[filled++] = at.index();

            const bool last = count >= enough_subtrees;
            run_ordered(last ? world_.pool : nullptr, world_, plan_.writes(), count,
                        [&](std::size_t begin, std::size_t end) {
                            for (; begin != end; ++begin) {
                                visit_one(children[begin], node(children[begin]).target.index());
                                if (last) visit_descendants(children[begin]);
                            }
                        });
            width = 0;
            for (std::size_t i = 0; !last && i != count; ++i)
                if (holds(lists_, children[i])) level[width++] = children[i];
        }
    }

    parallel_plan plan_;
    const store& world_;
    const page_table& nodes_;
    const page_table& lists_;
    tree_body visit_;
};

} // namespace

void run_parents_first(const selection& what, tree_body visit) { tree_walk(what, visit).run(); }

} // namespace takt::detail
