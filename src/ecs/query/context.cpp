#include <takt/ecs/detail/journal.hpp>
#include <takt/jobs/executor.hpp>

#include <algorithm>
#include <mutex>

namespace takt::detail {
namespace {

constexpr std::uint64_t in_a_loop = bit_at(63);

// Belongs to no journal, so the first record of a path takes the slow way.
constinit chunk no_chunk{};

bool covers(const access_guard& around, const store& world) noexcept {
    return around.world == &world || around.second_world == &world;
}

// Puts the lane that ends in `last` after what `onto` has recorded in the same journal.
void join_lane(path& onto, chunk* last) noexcept {
    chunk** lane = &onto.lanes;
    while (*lane != nullptr && (*lane)->owner != last->owner) lane = &(*lane)->next_lane;
    last->next_lane = nullptr;
    if (chunk* earlier = *lane) {
        earlier->next = last->head;
        last->head = earlier->head;
        last->next_lane = earlier->next_lane;
    }
    *lane = last;
}

// The lanes of the finished ranges of one loop, by their first item.
class finished_lanes {
public:
    void add(chunk* lanes, std::size_t order) noexcept {
        if (lanes == nullptr) return;
        const std::lock_guard lock(mutex_);
        chunk** at = &first_;
        while (*at != nullptr && (*at)->order < order) at = &(*at)->next_lane;
        chunk* later = std::exchange(*at, lanes);
        for (; *at != nullptr; at = &(*at)->next_lane) (*at)->order = order;
        *at = later;
    }

    void move_to(path* parent) noexcept {
        while (first_ != nullptr) join_lane(*parent, std::exchange(first_, first_->next_lane));
    }

private:
    std::mutex mutex_;
    chunk* first_ = nullptr;
};

} // namespace

constinit thread_local thread_state this_thread{&no_chunk, nullptr, nullptr, 0, nullptr};

#ifdef TAKT_DETAIL_DLL
thread_state& calling_thread() noexcept { return this_thread; }
#endif

void guard_scope::enter() noexcept {
    outer_signature_ = this_thread.loop_signature;
    guard_.outer = std::exchange(this_thread.innermost, &guard_);
    if (guard_.what == access_guard::kind::lifetime) this_thread.loop_signature = all_bits;
    if (guard_.what != access_guard::kind::loop) return;
    this_thread.loop_signature |= in_a_loop;
    for (const page_table* table : guard_.written) this_thread.loop_signature |= table->signature;
}

guard_scope::~guard_scope() {
    this_thread.innermost = guard_.outer;
    this_thread.loop_signature = outer_signature_;
}

root_scope::root_scope(const journal_set& root, bool is_small, bool fresh) noexcept
    : path_{&root, nullptr, is_small}, outer_(this_thread) {
    if (!fresh && outer_.current != nullptr) path_.watcher = outer_.current->watcher;
    this_thread = {&no_chunk, &path_, fresh ? nullptr : outer_.innermost, fresh ? 0 : outer_.loop_signature,
                   outer_.system};
}

root_scope::~root_scope() {
    for (chunk* last = path_.lanes; last != nullptr; last = last->next_lane) {
        const journal& to = *last->owner;
        (to.first_ == nullptr ? to.first_ : to.last_->next) = last->head;
        to.last_ = last;
    }
    this_thread = outer_;
}

void refuse(const char* rule, const type_info* type) {
    fail(type != nullptr ? "'" + type->display_name() + "': " + rule : std::string(rule));
}

const char* rule_against_change(const store& world) noexcept {
    for (const access_guard* around = this_thread.innermost; around != nullptr; around = around->outer) {
        if (!covers(*around, world)) continue;
        if (around->what == access_guard::kind::lifetime)
            return "a component's constructor, assignment or destructor cannot change the world: use an observer. Nor "
                   "can the function that edit_link calls";
        return around->what == access_guard::kind::loop
                   ? "the world cannot be changed inside par_each: use commands"
                   : "a system can change the world only through commands, or by taking takt::world&";
    }
    return nullptr;
}

const char* rule_against_world_write(const store& world) noexcept {
    if (const char* rule = rule_against_write(world)) return rule;
    for (const access_guard* around = this_thread.innermost; around != nullptr; around = around->outer)
        if (around->what == access_guard::kind::system && covers(*around, world))
            return "a system can write only what its parameters declare: take a query, a resource or takt::world&";
    return nullptr;
}

const char* rule_against_write(const store& world) noexcept {
    bool in_loop = false;
    for (const access_guard* around = this_thread.innermost; around != nullptr; around = around->outer) {
        in_loop = in_loop || around->what == access_guard::kind::loop;
        if (in_loop && covers(*around, world))
            return "a par_each body writes only its arguments: no mutable lookup, query, resource or local. Read with "
                   "get<const T> or read(); to write, send an event or a command, or use each";
    }
    return nullptr;
}

const char* rule_against_read(const page_table& table) noexcept {
    for (const access_guard* around = this_thread.innermost; around != nullptr; around = around->outer)
        if (std::find(around->written.begin(), around->written.end(), &table) != around->written.end())
            return "a par_each body cannot look up a component that the loop writes: take it as const and write "
                   "another component, read a copy from before the loop with query.before<T>(), or use each";
    return nullptr;
}

void run_ordered(executor* pool, const store& world, std::span<page_table* const> written, std::size_t count,
                 function_ref<void(std::size_t, std::size_t)> body) {
    const guard_scope in_loop({access_guard::kind::loop, &world, nullptr, written});
    if (pool == nullptr || count <= 1 || pool->thread_count() == 1) {
        if (count != 0) body(0, count);
        return;
    }
    const thread_state parent = this_thread;
    finished_lanes finished;
    const scope_guard gather{[&] {
        finished.move_to(parent.current);
        this_thread.hot = &no_chunk;
    }};
    pool->parallel_for(count, [&](std::size_t begin, std::size_t end) {
        path here{parent.current != nullptr ? parent.current->root : nullptr};
        here.watcher = parent.current != nullptr ? parent.current->watcher : nullptr;
        const bool helping = here.watcher != nullptr && this_thread.current != parent.current;
        if (helping) here.watcher->begin(nullptr);
        const thread_state outer =
            std::exchange(this_thread, {&no_chunk, &here, parent.innermost, parent.loop_signature, parent.system});
        const scope_guard leave{[&] {
            this_thread = outer;
            finished.add(here.lanes, begin);
            if (helping) here.watcher->end();
        }};
        body(begin, end);
    });
}

} // namespace takt::detail
