#include <takt/app/trace_recorder.hpp>

#include <takt/base/detail/config.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/base/detail/json_writer.hpp>
#include <takt/base/detail/without_throwing.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <thread>
#include <unordered_set>
#include <vector>

namespace takt {
namespace detail {

struct traced_zone {
    const std::string* name;
    std::int64_t begin; ///< Nanoseconds since the recorder was made.
    std::int64_t end;
};

struct trace_name_hash {
    using is_transparent = void;
    std::size_t operator()(std::string_view text) const noexcept { return std::hash<std::string_view>{}(text); }
};

/// What one thread has recorded.
struct alignas(64) trace_lane {
    std::thread::id thread = std::this_thread::get_id();
    std::unordered_set<std::string, trace_name_hash, std::equal_to<>> names;
    std::vector<traced_zone> open;
    std::size_t unrecorded = 0;    ///< Open zones, the innermost, for which there was no memory.
    std::deque<traced_zone> ended; ///< A ring, once it has reached the limit.
    std::size_t oldest = 0;
};

} // namespace detail

namespace {

using detail::trace_lane, detail::traced_zone;

std::string microseconds_text(std::int64_t nanoseconds) {
    return std::to_string(nanoseconds / 1000) + '.' + std::to_string(1000 + nanoseconds % 1000).substr(1);
}

/// Leaves the event open. Thread 0 stands for the process.
void open_trace_event(detail::json_writer& json, std::string_view phase, int thread, std::string_view name) {
    json.item().open_object(detail::json_spacing::tight);
    json.key("ph").string(phase);
    json.key("pid").literal("1");
    if (thread != 0) json.key("tid").literal(std::to_string(thread));
    json.key("name").string(name);
}

void write_trace_label(detail::json_writer& json, int thread, std::string_view label) {
    open_trace_event(json, "M", thread, thread == 0 ? "process_name" : "thread_name");
    json.key("args").open_object(detail::json_spacing::tight);
    json.key("name").string(label);
    json.close();
    json.close();
}

} // namespace

struct trace_recorder::state {
    explicit state(std::size_t most) noexcept : limit(most) {}

    [[nodiscard]] std::int64_t now() const noexcept {
        return std::chrono::nanoseconds(std::chrono::steady_clock::now() - origin).count();
    }

    /// Null without memory.
    trace_lane* own_lane() noexcept {
        // By serial number, since another recorder may come to have this one's address.
        thread_local std::pair<std::uint64_t, trace_lane*> last{0, nullptr};
        if (last.first == serial) return last.second;
        const bool found = detail::without_throwing([&] {
            const std::lock_guard lock(mutex);
            const auto known = std::ranges::find(lanes, std::this_thread::get_id(), &trace_lane::thread);
            last = {serial, known != lanes.end() ? &*known : &lanes.emplace_back()};
        });
        return found ? last.second : nullptr;
    }

    static inline std::atomic<std::uint64_t> made{0};
    const std::uint64_t serial = ++made;
    const std::size_t limit;
    const std::chrono::steady_clock::time_point origin = std::chrono::steady_clock::now();
    const std::thread::id home = std::this_thread::get_id();
    std::mutex mutex;
    std::deque<trace_lane> lanes;
};

trace_recorder::trace_recorder(std::size_t zones_per_thread) : state_(nullptr) {
    detail::require(zones_per_thread != 0, "a trace keeps at least one zone for each thread");
    state_ = new state(zones_per_thread);
}

trace_recorder::~trace_recorder() { delete state_; }

void trace_recorder::begin_zone(std::string_view name) noexcept {
    trace_lane* lane = state_->own_lane();
    if (lane == nullptr) return;
    const auto record = [&] {
        auto known = lane->names.find(name);
        if (known == lane->names.end()) known = lane->names.emplace(name).first;
        lane->open.push_back({&*known, state_->now(), 0});
    };
    if (lane->unrecorded != 0 || !detail::without_throwing(record)) ++lane->unrecorded;
}

void trace_recorder::end_zone() noexcept {
    const std::int64_t now = state_->now();
    trace_lane* lane = state_->own_lane();
    if (lane == nullptr) return;
    if (lane->unrecorded != 0) {
        --lane->unrecorded;
    } else if (!lane->open.empty()) {
        const traced_zone done{lane->open.back().name, lane->open.back().begin, now};
        lane->open.pop_back();
        if (lane->ended.size() < state_->limit)
            detail::without_throwing([&] { lane->ended.push_back(done); });
        else
            lane->ended[std::exchange(lane->oldest, (lane->oldest + 1) % state_->limit)] = done;
    }
}

std::string trace_recorder::json() const {
    std::string out;
    detail::json_writer json(out, {.short_escapes = "", .indent = 0});
    json.open_object(detail::json_spacing::tight);
    json.key("displayTimeUnit").string("ns");
    json.key("traceEvents").open_array(detail::json_spacing::lines);
    write_trace_label(json, 0, "Takt");
    int workers = 0;
    for (const trace_lane& lane : state_->lanes) {
        const int number = lane.thread == state_->home ? 0 : ++workers;
        write_trace_label(json, number + 1, number == 0 ? "main" : "worker " + std::to_string(number));
        std::vector<traced_zone> zones(lane.ended.begin(), lane.ended.end());
        // Viewers want a zone before those inside it.
        std::ranges::sort(zones, {}, [](const traced_zone& zone) { return std::pair{zone.begin, -zone.end}; });
        for (const traced_zone& zone : zones) {
            open_trace_event(json, "X", number + 1, *zone.name);
            json.key("ts").literal(microseconds_text(zone.begin));
            json.key("dur").literal(microseconds_text(zone.end - zone.begin));
            json.close();
        }
    }
    json.close();
    json.close();
    return out + '\n';
}

result<> trace_recorder::save(std::string_view path) const { return detail::replace_file(path, json()); }

} // namespace takt
