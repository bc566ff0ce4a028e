#pragma once

#include <takt/events/detail/slot_list.hpp>

#include <cstdint>
#include <utility>

namespace takt {

namespace detail {
struct connection_access;
} // namespace detail

/// Names one slot of one signal. Dropping it leaves the slot connected.
///
/// It may outlive both: it is then stale, like a default one, and its members have no effect. Use, copy and destroy it
/// only on the thread that is using its signal.
class connection {
public:
    constexpr connection() noexcept = default;
    connection(const connection& other) noexcept : node_(other.node_), serial_(other.serial_) {
        if (node_ != nullptr) ++node_->pool->references;
    }
    connection(connection&& other) noexcept
        : node_(std::exchange(other.node_, nullptr)), serial_(std::exchange(other.serial_, 0)) {}
    connection& operator=(connection other) noexcept {
        std::swap(node_, other.node_);
        std::swap(serial_, other.serial_);
        return *this;
    }
    ~connection() {
        if (node_ != nullptr) detail::release(*node_->pool);
    }

    [[nodiscard]] bool connected() const noexcept { return node_ != nullptr && node_->serial == serial_; }

    /// The slot never runs again. Its closure is destroyed now, or when the calls under way have ended.
    void disconnect() const noexcept {
        if (connected()) detail::disconnect(*node_);
    }

    /// A blocked slot is skipped, and keeps its place. Blocking twice needs one `unblock`.
    void block() const noexcept { set_blocked(true); }
    void unblock() const noexcept { set_blocked(false); }
    [[nodiscard]] bool blocked() const noexcept { return connected() && node_->call == nullptr; }

    friend bool operator==(const connection&, const connection&) = default;

private:
    friend class scoped_block;
    friend detail::connection_access;

    explicit connection(detail::slot_node& node) noexcept : node_(&node), serial_(node.serial) {
        ++node.pool->references;
    }

    void set_blocked(bool blocked) const noexcept {
        if (!connected()) return;
        node_->blocked = blocked;
        refresh();
    }
    void refresh() const noexcept {
        node_->call = node_->blocked || node_->scoped_blocks != 0 ? nullptr : node_->unblocked_call;
    }

    detail::slot_node* node_ = nullptr;
    std::uint64_t serial_ = 0;
};

/// A connection that disconnects when it is destroyed or assigned to.
class scoped_connection {
public:
    constexpr scoped_connection() noexcept = default;
    scoped_connection(connection held) noexcept : held_(std::move(held)) {}
    scoped_connection(scoped_connection&&) noexcept = default;
    scoped_connection& operator=(scoped_connection&& other) noexcept {
        const connection next = other.release();
        const connection old = std::exchange(held_, next);
        if (old != next) old.disconnect();
        return *this;
    }
    ~scoped_connection() { held_.disconnect(); }

    [[nodiscard]] bool connected() const noexcept { return held_.connected(); }
    void disconnect() const noexcept { held_.disconnect(); }
    [[nodiscard]] const connection& get() const noexcept { return held_; }

    /// Leaves the slot connected, and hands its connection back.
    connection release() noexcept { return std::move(held_); }

private:
    connection held_;
};

/// Blocks a slot while it exists. Several may overlap in any order, and `connection::unblock` does not lift them.
class [[nodiscard]] scoped_block {
public:
    explicit scoped_block(connection slot) noexcept : slot_(std::move(slot)) {
        if (!slot_.connected()) return;
        ++slot_.node_->scoped_blocks;
        slot_.refresh();
    }
    scoped_block(const scoped_block&) = delete;
    scoped_block& operator=(const scoped_block&) = delete;
    ~scoped_block() {
        if (!slot_.connected()) return;
        --slot_.node_->scoped_blocks;
        slot_.refresh();
    }

private:
    connection slot_;
};

/// As a public base or a member: the slots that name it as their receiver are disconnected when it is destroyed.
///
///     struct hud : takt::trackable { void show(int score); };
///     scored.connect<&hud::show>(my_hud);
///
/// Slots are bound to an address, so they stay with the original when it is copied, moved or assigned.
class trackable {
public:
    constexpr trackable() noexcept = default;
    trackable(const trackable& /*other*/) noexcept {}
    // NOLINTNEXTLINE(cert-oop54-cpp,bugprone-unhandled-self-assignment): nothing is assigned
    trackable& operator=(const trackable& /*other*/) noexcept { return *this; }
    ~trackable() {
        // The destructor of a closure may connect again.
        while (tracked_ != nullptr) disconnect_tracked();
    }

    /// A base is destroyed last. Call this first in a destructor whose work might call one of the signals.
    void disconnect_tracked() const noexcept { detail::disconnect_chain(tracked_); }

private:
    friend detail::connection_access;

    mutable detail::slot_node* tracked_ = nullptr;
};

namespace detail {

struct connection_access {
    static connection make(slot_node& node) noexcept { return connection(node); }
    static bool belongs_to(const connection& slot, const slot_list& list) noexcept {
        return slot.connected() && list.owns(*slot.node_);
    }
    static slot_node** tracker(const trackable& of) noexcept { return &of.tracked_; }
};

} // namespace detail
} // namespace takt
