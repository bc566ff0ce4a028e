#include <takt/app/trace_recorder.hpp>

#include <takt/base/detail/config.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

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

/// False if it ran out of memory.
template <class Work>
bool trace_attempt(Work work) noexcept {
#if TAKT_DETAIL_EXCEPTIONS
    try {
        work();
    } catch (...) {
        return false;
    }
#else
    work();
#endif
    return true;
}

void append_json_string(std::string& out, std::string_view text) {
    out += '"';
    for (std::size_t valid = 0; !text.empty(); text.remove_prefix(1)) {
        if (valid == 0) valid = detail::valid_utf8_length(text);
        const auto byte = static_cast<unsigned char>(text.front());
        if (valid == 0 || byte < 0x20 || byte == '"' || byte == '\\') {
            constexpr const char* digits = "0123456789abcdef";
            out += {'\\', 'u', '0', '0', digits[byte / 16], digits[byte % 16]};
        } else {
            out += text.front();
        }
        if (valid != 0) --valid;
    }
    out += '"';
}

void append_microseconds(std::string& out, std::int64_t nanoseconds) {
    out += std::to_string(nanoseconds / 1000) + '.' + std::to_string(1000 + nanoseconds % 1000).substr(1);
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
        const bool found = trace_attempt([&] {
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
    if (lane->unrecorded != 0 || !trace_attempt(record)) ++lane->unrecorded;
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
            trace_attempt([&] { lane->ended.push_back(done); });
        else
            lane->ended[std::exchange(lane->oldest, (lane->oldest + 1) % state_->limit)] = done;
    }
}

std::string trace_recorder::json() const {
    std::string out = R"({"displayTimeUnit":"ns","traceEvents":[)"
                      "\n"
                      R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"Takt"}})";
    int workers = 0;
    for (const trace_lane& lane : state_->lanes) {
        const int number = lane.thread == state_->home ? 0 : ++workers;
        const std::string thread = R"(,"pid":1,"tid":)" + std::to_string(number + 1);
        out += ",\n{\"ph\":\"M\"" + thread + R"(,"name":"thread_name","args":{"name":")" +
               (number == 0 ? "main" : "worker " + std::to_string(number)) + "\"}}";
        std::vector<traced_zone> zones(lane.ended.begin(), lane.ended.end());
        // Viewers want a zone before those inside it.
        std::ranges::sort(zones, {}, [](const traced_zone& zone) { return std::pair{zone.begin, -zone.end}; });
        for (const traced_zone& zone : zones) {
            append_json_string((out += ",\n{\"ph\":\"X\"").append(thread) += R"(,"name":)", *zone.name);
            append_microseconds(out += R"(,"ts":)", zone.begin);
            append_microseconds(out += R"(,"dur":)", zone.end - zone.begin);
            out += '}';
        }
    }
    return out + "\n]}\n";
}

result<> trace_recorder::save(std::string_view path) const { return detail::replace_file(path, json()); }

} // namespace takt
