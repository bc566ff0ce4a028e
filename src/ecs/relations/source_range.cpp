#include <takt/ecs/relation.hpp>

#include <algorithm>
#include <atomic>
#include <vector>

namespace takt {

struct detail::entity_list {
    std::atomic<std::size_t> references{1};
    std::vector<entity> items;
};

void detail::retain(entity_list& list) noexcept { list.references.fetch_add(1, std::memory_order_relaxed); }

void detail::release(entity_list& list) noexcept {
    if (list.references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete &list;
}

// A source that was moved may lie ahead again, and its links no longer lead to the rest. So the rest is listed once.
void source_range::iterator::step_after_a_change(const detail::link_node* here) {
    if (rest_.get() == nullptr) {
        const bool moved = here->previous != previous_ && (!next_ || node_of(next_) != nullptr);
        if (!moved) return move_to(here->next);
        rest_ = detail::shared(new detail::entity_list);
        std::vector<entity>& rest = rest_.get()->items;
        for (entity e = next_; e && rest.size() != left_; e = node_of(e)->next)
            if (e != at_) rest.push_back(e);
        std::ranges::reverse(rest);
        left_ = rest.size();
    }
    const std::vector<entity>& rest = rest_.get()->items;
    while (left_ != 0 && node_of(rest[static_cast<std::size_t>(left_ - 1)]) == nullptr) --left_;
    move_to(left_ != 0 ? rest[static_cast<std::size_t>(left_ - 1)] : entity{});
}

} // namespace takt
