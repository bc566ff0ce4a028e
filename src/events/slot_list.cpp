#include <takt/events/detail/slot_list.hpp>

#include <algorithm>
#include <memory>

namespace takt::detail {

struct slot_block {
    slot_block* older;
    std::size_t count;
    std::unique_ptr<slot_node[]> nodes;
};

namespace {

// Most signals have one slot, which then costs one allocation.
struct pool_with_node : slot_pool {
    pool_with_node() noexcept {
        node.pool = this;
        slot_list::put_back(node);
    }

    slot_node node{};
};

constexpr std::size_t largest_block = 256;

void grow(slot_pool& pool) {
    const std::size_t count = pool.blocks != nullptr ? std::min(pool.blocks->count * 2, largest_block) : 2;
    std::unique_ptr<slot_node[]> nodes(new slot_node[count]);
    pool.blocks = new slot_block{pool.blocks, count, std::move(nodes)};
    for (std::size_t i = count; i-- > 0;) {
        slot_node& node = pool.blocks->nodes[i];
        node.pool = &pool;
        slot_list::put_back(node);
    }
}

// The pool must be pinned.
void retire(slot_node& node) noexcept {
    if (node.tracked_from != nullptr) {
        *node.tracked_from = node.next_in_chain;
        if (node.next_in_chain != nullptr) node.next_in_chain->tracked_from = node.tracked_from;
    }
    slot_pool& pool = *node.pool;
    node.call = nullptr;
    node.serial = 0;
    node.next_in_chain = std::exchange(pool.retired, &node);
    --pool.size;
    pool.activity |= slot_pool::needs_sweep;
}

template <class Predicate>
std::size_t retire_if(slot_pool* pool, Predicate matches) noexcept {
    if (pool == nullptr) return 0;
    const slot_pin pin(*pool);
    const std::size_t before = pool->size;
    // Backwards, so that the sweep destroys closures in connection order.
    for (slot_node* node = pool->last; node != nullptr; node = node->previous)
        if (node->serial != 0 && matches(*node)) retire(*node);
    return before - pool->size;
}

call_target target_in(const slot_node& node) noexcept {
    return node.operations->target != nullptr ? node.operations->target(node.closure) : call_target{};
}

} // namespace

void sweep(slot_pool& pool) noexcept {
    // The sweep counts as a call, since the destructor of a closure may do all that a slot may.
    pool.activity = slot_pool::one_call;
    while (slot_node* node = pool.retired) {
        pool.retired = node->next_in_chain;
        (node->previous != nullptr ? node->previous->next : pool.first) = node->next;
        (node->next != nullptr ? node->next->previous : pool.last) = node->previous;
        if (node->operations->destroy != nullptr) node->operations->destroy(node->closure);
        slot_list::put_back(*node);
    }
    pool.activity = 0;
    if (std::exchange(pool.abandoned, false)) release(pool);
}

void release(slot_pool& pool) noexcept {
    if (--pool.references != 0) return;
    while (pool.blocks != nullptr) delete std::exchange(pool.blocks, pool.blocks->older);
    delete static_cast<pool_with_node*>(&pool);
}

void disconnect(slot_node& node) noexcept {
    const slot_pin pin(*node.pool);
    retire(node);
}

// The destructor of a closure may call a signal, or destroy the trackable. So all the slots are silenced first, and
// the chain leaves its owner.
void disconnect_chain(slot_node*& tracker) noexcept {
    slot_node* chain = std::exchange(tracker, nullptr);
    if (chain == nullptr) return;
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic push // The chain is empty when this function returns.
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
    chain->tracked_from = &chain;
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic pop
#endif
    for (slot_node* node = chain; node != nullptr; node = node->next_in_chain)
        node->call = node->unblocked_call = nullptr;
    while (chain != nullptr) disconnect(*chain);
}

slot_node& slot_list::take_node() {
    if (pool_ == nullptr) pool_ = new pool_with_node;
    if (pool_->free == nullptr) grow(*pool_);
    return *std::exchange(pool_->free, pool_->free->next_in_chain);
}

void slot_list::put_back(slot_node& node) noexcept { node.next_in_chain = std::exchange(node.pool->free, &node); }

void slot_list::append(slot_node& node, erased_function call, const slot_operations& operations, const void* receiver,
                       slot_node** tracker) noexcept {
    slot_pool& pool = *node.pool;
    node.call = call;
    node.unblocked_call = call;
    node.operations = &operations;
    node.receiver = receiver;
    node.serial = ++pool.last_serial;
    node.scoped_blocks = 0;
    node.blocked = false;

    node.next = nullptr;
    node.previous = std::exchange(pool.last, &node);
    (node.previous != nullptr ? node.previous->next : pool.first) = &node;
    ++pool.size;

    node.tracked_from = tracker;
    if (tracker == nullptr) return;
    node.next_in_chain = std::exchange(*tracker, &node);
    if (node.next_in_chain != nullptr) node.next_in_chain->tracked_from = &node.next_in_chain;
}

std::size_t slot_list::disconnect_target(const call_target& target) noexcept {
    if (target == call_target{}) return 0;
    return retire_if(pool_, [&](const slot_node& node) { return target_in(node) == target; });
}

std::size_t slot_list::disconnect_receiver(const void* receiver) noexcept {
    if (receiver == nullptr) return 0;
    return retire_if(
        pool_, [&](const slot_node& node) { return node.receiver == receiver || target_in(node).object == receiver; });
}

void slot_list::disconnect_all() noexcept {
    retire_if(pool_, [](const slot_node&) { return true; });
}

void slot_list::abandon(slot_pool& pool) noexcept {
    const slot_pin pin(pool);
    pool.abandoned = true;
    pool.activity |= slot_pool::needs_sweep;
    retire_if(&pool, [](const slot_node&) { return true; });
}

} // namespace takt::detail
