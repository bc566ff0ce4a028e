#pragma once

#include <takt/base/function_ref.hpp>
#include <takt/ecs/detail/pages.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

// What the calling thread is in the middle of: it decides what may be touched, and where recordings go.
namespace takt {
class executor;
}

namespace takt::detail {

class journal;
struct journal_set;
struct store;

/// A piece of a journal. The records follow the header.
struct alignas(64) chunk {
    std::byte* cursor;
    std::byte* end;
    const journal* owner;
    chunk* next;
    chunk* head;                  ///< While this is the last chunk of a lane: that lane's first.
    chunk* next_lane;             ///< Likewise: the last chunk of another lane.
    std::size_t order;            ///< Likewise: the first item of the range that recorded it.
    std::size_t free_list_number; ///< Where the pool puts it back.

    [[nodiscard]] std::byte* begin() noexcept { return reinterpret_cast<std::byte*>(this + 1); }
};

/// Passes the zones of one system on to a profiler.
class path_watcher {
public:
    /// Null stands for the system's own name.
    virtual void begin(const char* name) const noexcept = 0;
    virtual void end() const noexcept = 0;

protected:
    ~path_watcher() = default;
};

/// One step of a recording path: a system, or a range of a parallel loop inside one. It has a lane for each journal.
struct path {
    const journal_set* root;
    chunk* lanes = nullptr;
    bool is_small = false; ///< The system has been too short to be worth sharing out.
    const path_watcher* watcher = nullptr;
};

/// A scope in which some uses of a world are refused. Guards nest, also across threads.
struct access_guard {
    enum class kind : std::uint8_t { system, loop, lifetime };

    kind what;
    const store* world;
    const store* second_world = nullptr;
    std::span<page_table* const> written = {};
    const access_guard* outer = nullptr;
};

struct thread_state {
    chunk* hot; ///< The chunk last recorded into on the current path. Never null.
    path* current;
    const access_guard* innermost;
    /// The columns in which a lookup takes no shortcut: inside parallel loops, those that they write; inside a lifetime
    /// guard all, since an entity may be half made. Otherwise zero.
    std::uint64_t loop_signature;
    const char* system; ///< The one that is running, or whose commands are being applied. For messages.
};

/// Only the core's own sources name it. All else goes through `calling_thread`.
extern constinit thread_local thread_state this_thread;

#ifdef TAKT_DETAIL_DLL
/// A DLL cannot export a thread's variable.
thread_state& calling_thread() noexcept;
#else
TAKT_DETAIL_INLINE thread_state& calling_thread() noexcept { return this_thread; }
#endif

/// Puts an access guard around the calling thread.
class guard_scope {
public:
    /// Inline, so that the guard is built in place. Copying one that has just been built stalls on its stores.
    explicit guard_scope(const access_guard& what) noexcept : guard_(what) { enter(); }
    guard_scope(const guard_scope&) = delete;
    guard_scope& operator=(const guard_scope&) = delete;
    ~guard_scope();

private:
    void enter() noexcept;

    access_guard guard_;
    std::uint64_t outer_signature_ = 0;
};

/// Starts a recording path. When it ends, its lanes go to their journals.
class root_scope {
public:
    /// With `fresh`, the guards of whatever this thread was waiting in are set aside too.
    root_scope(const journal_set& root, bool is_small, bool fresh) noexcept;
    root_scope(const root_scope&) = delete;
    root_scope& operator=(const root_scope&) = delete;
    ~root_scope();

private:
    path path_;
    thread_state outer_;
};

// Each gives the rule that the use would break, or null. They change nothing, so a loop can keep what it has loaded.
[[gnu::pure, gnu::cold]] const char* rule_against_change(const store& world) noexcept;
[[gnu::pure, gnu::cold]] const char* rule_against_world_write(const store& world) noexcept;
[[gnu::pure, gnu::cold]] const char* rule_against_write(const store& world) noexcept;
[[gnu::pure, gnu::cold]] const char* rule_against_read(const page_table& table) noexcept;

/// Fails with a rule, and the type that it was broken for, if there is one.
[[noreturn]] TAKT_DETAIL_COLD void refuse(const char* rule, const type_info* type);

TAKT_DETAIL_INLINE void enforce(const char* broken_rule, const type_info* type) {
    if (broken_rule != nullptr) [[unlikely]]
        refuse(broken_rule, type);
}

/// Before spawning, destroying, adding or removing.
TAKT_DETAIL_INLINE void check_change(const store& world, const type_info* type = nullptr) {
    if (calling_thread().innermost != nullptr) [[unlikely]]
        enforce(rule_against_change(world), type);
}

/// Before writing through the world itself.
TAKT_DETAIL_INLINE void check_world_write(const store& world, const type_info* type) {
    if (calling_thread().innermost != nullptr) [[unlikely]]
        enforce(rule_against_world_write(world), type);
}

/// Before writing through a query, resource or local.
TAKT_DETAIL_INLINE void check_write(const store& world, const type_info& type) {
    if (calling_thread().loop_signature != 0) [[unlikely]]
        enforce(rule_against_write(world), &type);
}

TAKT_DETAIL_INLINE void check_read(const page_table& table, const type_info& type) {
    if ((calling_thread().loop_signature & table.signature) != 0) [[unlikely]]
        enforce(rule_against_read(table), &type);
}

/// Runs ranges of `[0, count)` on `pool`, or on the caller if it is null, inside a loop guard. Whatever they record
/// is ordered as if they had run in turn.
void run_ordered(executor* pool, const store& world, std::span<page_table* const> written, std::size_t count,
                 function_ref<void(std::size_t, std::size_t)> body);

} // namespace takt::detail
