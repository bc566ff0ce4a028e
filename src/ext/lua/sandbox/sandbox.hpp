#pragma once

// One Lua state that gives the same results everywhere, keeps nothing from one run to the next, and has limits.
// It knows nothing of worlds: a script's interpreters add those to it.

#include "stack.hpp"

#include <takt/base/function_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/ext/lua/limits.hpp>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace takt::detail::scripting {

/// One thread at a time may use it. Its errors have "line N" as their place, if they have one, and no file.
class sandbox {
public:
    explicit sandbox(const takt::lua::limits& limits);
    sandbox(const sandbox&) = delete;
    sandbox& operator=(const sandbox&) = delete;
    ~sandbox();

    [[nodiscard]] static sandbox& of(lua_State* lua) noexcept {
        return **static_cast<sandbox**>(lua_getextraspace(lua));
    }

    /// Once: calls `add_globals`, runs the script's top level, and freezes all that the globals and `push_kept` reach.
    result<> load(std::string_view source, function_ref<void(lua_State*)> add_globals);
    /// Calls `body`, which may raise errors and call the script's functions, with fresh limits.
    result<> run(function_ref<void(lua_State*)> body);

    /// The table for what the host keeps of the script. Once the script has loaded it is frozen.
    static void push_kept(lua_State* lua);
    [[nodiscard]] bool loaded() const noexcept { return loaded_; }
    /// What `print` was given since the last call.
    [[nodiscard]] std::vector<std::string> take_printed() noexcept { return std::exchange(printed_, {}); }

    // For functions that the script calls.

    /// Counts work, and ends the run if a limit is passed. It may collect garbage.
    void charge(lua_State* lua, std::uint64_t steps) {
        steps_ += steps < most_steps ? steps : most_steps;
        if (steps_ >= next_check_ || collection_due()) check_limits(lua);
    }
    /// The same for work on so many bytes of text.
    void charge_text(lua_State* lua, std::size_t bytes) { charge(lua, bytes / 16); }
    /// Ends the run unless so many more bytes fit.
    void expect_memory(lua_State* lua, std::uint64_t bytes);
    /// The same, and they count until the run ends: for memory that Lua does not own.
    void hold_memory(lua_State* lua, std::size_t bytes) {
        expect_memory(lua, bytes);
        host_bytes_ += bytes;
    }
    /// Whatever catches an error calls this, so that a limit cannot be caught.
    void pass_on_stop(lua_State* lua) {
        if (stop_ != stop_cause::none) check_limits(lua);
    }
    void print(lua_State* lua, std::string line);

    /// Tables count up in the order in which they were made.
    [[nodiscard]] std::uint64_t number_of_table(lua_State* lua, int index) const noexcept;
    /// The innermost line of the script that is running, or 0.
    [[nodiscard]] static int current_line(lua_State* lua) noexcept;
    [[nodiscard]] const takt::lua::limits& limits() const noexcept { return limits_; }

    /// How many calls of `coroutine.close` are running.
    int closing = 0;

private:
    enum class stop_cause : std::uint8_t { none, steps, memory, time };
    using time_point = std::chrono::steady_clock::time_point;
    static constexpr std::uint64_t most_steps = std::uint64_t{1} << 48;

    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size) noexcept;
    static int note_line(lua_State* lua);
    void start(lua_State* lua, std::string_view source);
    void check_limits(lua_State* lua);
    void collect(lua_State* lua);
    [[nodiscard]] bool collection_due() const noexcept { return lua_bytes_ + host_bytes_ > collect_at_; }
    [[nodiscard]] bool fits(std::uint64_t bytes) const noexcept;
    [[nodiscard]] error failure() const;

    takt::lua::limits limits_;
    std::size_t lua_bytes_ = 0, host_bytes_ = 0, collect_at_ = 0;
    std::uint64_t steps_ = 0, next_check_ = 0;
    time_point started_, last_check_;
    time_point::duration longest_pause_{};
    stop_cause stop_ = stop_cause::none;
    int line_ = 0; ///< Of the error, or else of the last check.
    std::uint64_t tables_made_ = 0;
    std::size_t table_size_ = 0;
    bool loaded_ = false;
    std::vector<std::string> printed_;
    lua_State* lua_ = nullptr;
};

/// Such as "line 12". Empty for 0.
[[nodiscard]] std::string place_of_line(int line);

} // namespace takt::detail::scripting
