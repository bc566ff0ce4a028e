#pragma once

#include <takt/base/detail/bound_call.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

// The part of a signal that does not depend on its signature.
//
// Slots are nodes of a linked list, drawn from a pool, so a closure never moves. While any call is under way a
// disconnected node only loses its function pointer; the outermost call unlinks and destroys it on the way out. A call
// can therefore follow `next` whatever the slots do. The pool lives until the signal, its calls and its connections
// are all gone, so a connection can always read its node's serial number.
namespace takt::detail {

struct slot_pool;
struct slot_block;

using erased_function = void (*)();

struct slot_operations {
    void (*destroy)(void* closure) noexcept;             ///< Null if there is nothing to do.
    call_target (*target)(const void* closure) noexcept; ///< Null for a closure that no delegate can equal.
};

struct slot_node {
    static constexpr std::size_t capacity = 40;
    static constexpr std::size_t alignment = 16;

    erased_function call; ///< Null while blocked, and once disconnected.
    slot_node* next;
    alignas(alignment) std::byte closure[capacity];
    erased_function unblocked_call;
    slot_node* previous;
    slot_pool* pool;
    const slot_operations* operations;
    const void* receiver;
    slot_node* next_in_chain; ///< In a trackable's chain while connected, then in the retired or the free chain.
    slot_node** tracked_from; ///< The link of a trackable's chain that points here, or null.
    std::uint64_t serial;     ///< Never repeats within a pool. Zero unless connected.
    std::uint32_t scoped_blocks;
    bool blocked;
};

struct slot_pool {
    static constexpr std::size_t needs_sweep = 1;
    static constexpr std::size_t one_call = 2;

    slot_node* first = nullptr;
    slot_node* last = nullptr;
    std::size_t activity = 0; ///< `one_call` for each call under way, plus `needs_sweep`: one test on the way out.
    std::size_t size = 0;
    std::size_t references = 1; ///< The signal and each connection.
    std::uint64_t last_serial = 0;
    slot_node* retired = nullptr;
    slot_node* free = nullptr;
    slot_block* blocks = nullptr;
    bool abandoned = false; ///< The signal is gone, and the next sweep drops its reference.
};

void sweep(slot_pool& pool) noexcept;
void release(slot_pool& pool) noexcept;
void disconnect(slot_node& node) noexcept;
/// Disconnects all the slots of a trackable.
void disconnect_chain(slot_node*& tracker) noexcept;

/// Keeps every node of a pool linked, and every closure alive, while it exists.
class slot_pin {
public:
    explicit slot_pin(slot_pool& pool) noexcept : pool_(pool) { pool.activity += slot_pool::one_call; }
    slot_pin(const slot_pin&) = delete;
    slot_pin& operator=(const slot_pin&) = delete;
    ~slot_pin() {
        pool_.activity -= slot_pool::one_call;
        if (pool_.activity == slot_pool::needs_sweep) [[unlikely]]
            sweep(pool_);
    }

private:
    slot_pool& pool_;
};

class slot_list {
public:
    constexpr slot_list() noexcept = default;
    slot_list(slot_list&& other) noexcept : pool_(std::exchange(other.pool_, nullptr)) {}
    slot_list& operator=(slot_list&& other) noexcept {
        if (slot_pool* old = std::exchange(pool_, std::exchange(other.pool_, nullptr))) abandon(*old);
        return *this;
    }
    ~slot_list() {
        // The destructor of a closure may connect to this list again.
        while (pool_ != nullptr) abandon(*std::exchange(pool_, nullptr));
    }

    /// An unlinked node. Build a closure in it, then pass it to `append`, or to `put_back` if that failed.
    [[nodiscard]] slot_node& take_node();
    static void put_back(slot_node& node) noexcept;
    /// `tracker` is the head of a trackable's chain, or null.
    static void append(slot_node& node, erased_function call, const slot_operations& operations, const void* receiver,
                       slot_node** tracker) noexcept;

    std::size_t disconnect_target(const call_target& target) noexcept;
    std::size_t disconnect_receiver(const void* receiver) noexcept;
    void disconnect_all() noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return pool_ != nullptr ? pool_->size : 0; }
    /// Slots that are connected later have a greater serial number.
    [[nodiscard]] std::uint64_t last_serial() const noexcept { return pool_ != nullptr ? pool_->last_serial : 0; }
    [[nodiscard]] bool owns(const slot_node& node) const noexcept { return node.pool == pool_; }

    /// Visits the nodes that were connected at the start and can be called when their turn comes, until `visit`
    /// returns true. The list may be moved or destroyed meanwhile.
    template <class Visit>
    TAKT_DETAIL_INLINE bool visit_until(Visit visit) const {
        slot_pool* const pool = pool_;
        if (pool == nullptr || pool->first == nullptr) return false;
        const slot_pin pin(*pool);
        const slot_node* const last = pool->last;
        for (slot_node *node = pool->first, *next = nullptr;; node = next) {
            next = node->next; // before the call, so that it does not wait for the slot's stores
            if (node->call != nullptr) [[likely]] {
                if (visit(*node)) return true;
            }
            if (node == last) return false;
        }
    }

private:
    static void abandon(slot_pool& pool) noexcept;

    slot_pool* pool_ = nullptr;
};

} // namespace takt::detail
