#pragma once

#include <takt/base/detail/scope_guard.hpp>
#include <takt/ecs/detail/context.hpp>

#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

// Ordered recording from parallel code.
// Commands, events, effects and draw lists are all journals.
namespace takt::detail {

class chunk_pool;

/// The journals that one system, or one call of `defer`, may record into. It outlives them.
struct journal_set {
    const journal* last = nullptr;
};

/// The root of a path on which nothing may be recorded, since a body may run more than once for an entity.
extern const journal_set no_journals;

/// Fails unless the calling thread may record into the journal. It only compares addresses, so the journal may be gone.
void require_recording(const journal* into);
/// The last chunk of this thread's lane in a journal, with room for `size` bytes.
chunk* room_in(const journal* into, std::size_t size);

/// Records from one system, appended on any thread without a lock and read back in serial order once the system has
/// returned. Records never move. Its chunks come from the world's pool, so a warmed-up tick allocates nothing.
class journal {
public:
    /// Only code on a path that starts at `root` may append.
    journal(store& world, journal_set& root) noexcept;
    journal(const journal&) = delete;
    journal& operator=(const journal&) = delete;
    ~journal() { clear(); }

    /// Room for `size` bytes, directly after the previous record or at a multiple of 64.
    TAKT_DETAIL_INLINE std::byte* append(std::size_t size) const {
        chunk* to = calling_thread().hot;
        if (to->owner != this || static_cast<std::size_t>(to->end - to->cursor) < size) [[unlikely]]
            to = room_in(this, size);
        std::byte* at = to->cursor;
        to->cursor = at + size;
        return at;
    }

    /// For a journal that holds only `T`. The reader destroys the values.
    template <class T>
    void push(T value) const {
        static_assert(alignof(T) <= alignof(chunk), "an event or effect can be aligned to 64 bytes at most");
        std::byte* at = append(sizeof(T));
        scope_guard retract{[at, to = calling_thread().hot] { to->cursor = at; }};
        ::new (at) T(std::move(value));
        retract.dismiss();
    }

    /// Calls `visit(std::span<T>)` for each run of a journal that holds only `T`.
    template <class T, class Visit>
    void for_each_run(Visit&& visit) const {
        for (chunk* run = first_; run != nullptr; run = run->next)
            visit(std::span<T>(reinterpret_cast<T*>(run->begin()), reinterpret_cast<T*>(run->cursor)));
    }

    /// Destroys the values of a journal that holds only `T`, and clears it.
    template <class T>
    void clear_values() noexcept {
        if constexpr (!std::is_trivially_destructible_v<T>)
            for_each_run<T>([](std::span<T> run) {
                for (T& value : run) value.~T();
            });
        clear();
    }

    [[nodiscard]] chunk* first() const noexcept { return first_; }
    [[nodiscard]] bool empty() const noexcept { return first_ == nullptr; }
    /// Differs after each `clear` of a journal that held something, and between all journals.
    [[nodiscard]] std::uint64_t epoch() const noexcept { return epoch_; }
    void clear() noexcept;

private:
    friend class root_scope;
    friend void require_recording(const journal* into);
    friend chunk* room_in(const journal* into, std::size_t size);

    chunk_pool* pool_;
    const journal* earlier_; ///< In its set.
    mutable chunk* first_ = nullptr;
    mutable chunk* last_ = nullptr;
    std::uint64_t epoch_;
};

} // namespace takt::detail
