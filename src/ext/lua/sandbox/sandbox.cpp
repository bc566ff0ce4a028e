#include "sandbox.hpp"

#include "c_locale.hpp"
#include "frozen.hpp"
#include "library.hpp"
#include "rewrite.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

namespace takt::detail::scripting {
namespace {

static_assert(LUA_VERSION_NUM == 504 && sizeof(lua_Integer) == 8 && sizeof(lua_Number) == 8,
              "takt::lua needs Lua 5.4 with its usual numbers");

// A script can read the messages that it catches, so they must not depend on where its file lies.
constexpr const char* chunk_name = "=script";
constexpr std::string_view line_prefix = "script:";

constexpr const char* kept_key = "takt.kept";
constexpr const char* restart_key = "takt.restart";
constexpr std::size_t least_garbage = std::size_t{1} << 20;

void compile_chunk(lua_State* lua, std::string_view source) {
    if (luaL_loadbufferx(lua, source.data(), source.size(), chunk_name, "t") != LUA_OK) lua_error(lua);
}

int count_slice(lua_State* lua) {
    sandbox::of(lua).charge(lua, steps_in_a_slice);
    lua_pushinteger(lua, steps_in_a_slice - 1);
    return 1;
}

int refuse_upvalue(lua_State* lua) {
    throw_error(lua, "cannot write '" + std::string(string_at(lua, 1)) +
                         "' during a tick: it was declared while the script loaded, and a rewind would not take the "
                         "write back. Use a local or a resource");
}

int call_body(lua_State* lua) {
    const auto& body = *static_cast<function_ref<void(lua_State*)>*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    body(lua);
    return 0;
}

/// Takes each "script:12: " off the front, and gives the last of those lines.
int take_line(std::string_view& message, int line) {
    while (message.starts_with(line_prefix)) {
        int number = 0;
        const char* const last = message.data() + message.size();
        const char* const end = std::from_chars(message.data() + line_prefix.size(), last, number).ptr;
        const std::string_view rest(end, static_cast<std::size_t>(last - end));
        if (!rest.starts_with(": ")) break;
        line = number;
        message = rest.substr(2);
    }
    return line;
}

} // namespace

void throw_error(lua_State* lua, std::string_view cause) {
    luaL_checkstack(lua, 1, nullptr);
    push_string(lua, std::string(line_prefix) + std::to_string(sandbox::current_line(lua)) + ": " + std::string(cause));
    lua_error(lua);
    std::abort();
}

std::string place_of_line(int line) { return line > 0 ? "line " + std::to_string(line) : std::string(); }

sandbox::sandbox(const takt::lua::limits& limits) : limits_(limits), lua_(lua_newstate(allocate, this)) {
    if (lua_ == nullptr) return;
    *static_cast<sandbox**>(lua_getextraspace(lua_)) = this;
    lua_gc(lua_, LUA_GCSTOP); // see `collect`
}

sandbox::~sandbox() {
    if (lua_ != nullptr) lua_close(lua_);
}

bool sandbox::fits(std::uint64_t bytes) const noexcept {
    return bytes <= limits_.memory - std::min(limits_.memory, lua_bytes_ + host_bytes_);
}

// For a new block, `old_size` is its kind. A table gets its number after its own bytes.
void* sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t size) noexcept {
    sandbox& box = *static_cast<sandbox*>(self);
    const bool is_table = block == nullptr && old_size == LUA_TTABLE;
    if (block == nullptr) old_size = 0;
    void* moved = nullptr;
    if (size == 0) {
        std::free(block);
    } else {
        if (size <= old_size || box.fits(size - old_size))
            moved = std::realloc(block, size + (is_table ? sizeof box.tables_made_ : 0));
        if (moved == nullptr) {
            if (box.stop_ == stop_cause::none) box.stop_ = stop_cause::memory;
            box.next_check_ = 0;
            return nullptr;
        }
        if (is_table) {
            box.table_size_ = size;
            std::memcpy(static_cast<std::byte*>(moved) + size, &++box.tables_made_, sizeof box.tables_made_);
        }
    }
    box.lua_bytes_ += size - old_size;
    return moved;
}

std::uint64_t sandbox::number_of_table(lua_State* lua, int index) const noexcept {
    std::uint64_t number = 0;
    std::memcpy(&number, static_cast<const std::byte*>(lua_topointer(lua, index)) + table_size_, sizeof number);
    return number;
}

int sandbox::current_line(lua_State* lua) noexcept {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level)
        if (lua_getinfo(lua, "l", &frame) != 0 && frame.currentline > 0) return frame.currentline;
    return 0;
}

void sandbox::push_kept(lua_State* lua) { lua_getfield(lua, LUA_REGISTRYINDEX, kept_key); }

// The collector runs only here, where no table can be weak. So a script cannot tell when it ran.
void sandbox::collect(lua_State* lua) {
    collect_without_weak_tables(lua);
    const std::size_t used = lua_bytes_ + host_bytes_, room = limits_.memory - std::min(limits_.memory, used);
    collect_at_ = used + std::max(std::min(used + least_garbage, room / 2), limits_.memory / 256);
}

void sandbox::check_limits(lua_State* lua) {
    if (stop_ == stop_cause::none) {
        if (const int line = current_line(lua); line != 0) line_ = line;
        if (collection_due()) collect(lua);
        const time_point now = std::chrono::steady_clock::now();
        longest_pause_ = std::max(longest_pause_, now - std::exchange(last_check_, now));
        const auto spent = std::chrono::duration_cast<std::chrono::milliseconds>(now - started_ - longest_pause_);
        if (steps_ > limits_.steps)
            stop_ = stop_cause::steps;
        else if (spent > limits_.time)
            stop_ = stop_cause::time;
        next_check_ = std::min(steps_ + steps_in_a_slice - 1, limits_.steps) + 1;
    }
    if (stop_ == stop_cause::none) return;
    next_check_ = 0;
    throw_error(lua, "the script has reached a limit");
}

void sandbox::expect_memory(lua_State* lua, std::uint64_t bytes) {
    if (!fits(bytes)) collect(lua);
    if (fits(bytes)) return;
    if (stop_ == stop_cause::none) {
        line_ = current_line(lua);
        stop_ = stop_cause::memory;
    }
    check_limits(lua);
}

void sandbox::print(lua_State* lua, std::string line) {
    charge(lua, 100 + line.size());
    hold_memory(lua, sizeof(std::string) + line.size());
    printed_.push_back(std::move(line));
}

int sandbox::note_line(lua_State* lua) {
    sandbox& box = of(lua);
    if (box.stop_ != stop_cause::none) return 1;
    box.line_ = current_line(lua);
    push_text(lua, 1);
    return 1;
}

error sandbox::failure() const {
    const auto past = [&](std::string limit) {
        return error{{}, place_of_line(line_), "went past the limit of " + std::move(limit)};
    };
    switch (stop_) {
    case stop_cause::steps: return past(std::to_string(limits_.steps) + " steps; does a loop never end?");
    case stop_cause::memory: return past(std::to_string(limits_.memory) + " bytes of memory");
    case stop_cause::time: return past(std::to_string(limits_.time.count()) + " ms");
    case stop_cause::none: break;
    }
    std::string_view cause = lua_type(lua_, -1) == LUA_TSTRING ? string_at(lua_, -1) : "an exception of unknown type";
    const int line = take_line(cause, line_);
    return {{}, place_of_line(line), std::string(cause.substr(0, 2000))};
}

result<> sandbox::run(function_ref<void(lua_State*)> body) {
    if (lua_ == nullptr) return failure();
    const c_locale_scope locale;
    stop_ = stop_cause::none;
    steps_ = host_bytes_ = 0;
    next_check_ = std::min<std::uint64_t>(steps_in_a_slice - 1, limits_.steps) + 1;
    started_ = last_check_ = std::chrono::steady_clock::now();
    longest_pause_ = {};
    line_ = closing = 0;

    const auto restart_and_run = [&](lua_State* lua) {
        if (loaded_) {
            if (collection_due()) collect(lua);
            lua_getfield(lua, LUA_REGISTRYINDEX, restart_key);
            lua_call(lua, 0, 0);
        }
        body(lua);
    };
    function_ref<void(lua_State*)> whole = restart_and_run;
    lua_pushcfunction(lua_, note_line);
    lua_pushcfunction(lua_, guarded<call_body>);
    lua_pushlightuserdata(lua_, &whole);
    const bool failed = lua_pcall(lua_, 1, 0, 1) != LUA_OK || stop_ != stop_cause::none;
    result<> outcome = failed ? result<>(failure()) : result<>();
    lua_settop(lua_, 0);
    collect_at_ -= stop_ == stop_cause::memory ? collect_at_ : std::min(collect_at_, host_bytes_);
    return outcome;
}

void sandbox::start(lua_State* lua, std::string_view source) {
    // Lua's own parser finds the mistakes, so the rewriter sees only what is valid.
    compile_chunk(lua, source);
    const rewritten script = rewrite(source);
    if (!script.refusal.empty()) {
        push_string(lua, std::string(line_prefix) + std::to_string(script.refused_line) + ": " + script.refusal);
        lua_error(lua);
    }
    compile_chunk(lua, script.source);
    for (const lua_CFunction helper : {guarded<count_slice>, guarded<refuse_upvalue>, guarded<power_operator>,
                                       guarded<length_operator>, guarded<concatenation_operator>})
        lua_pushcfunction(lua, helper);
    lua_call(lua, 5, 2);
    lua_insert(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, restart_key);
    lua_call(lua, 0, 0);
}

result<> sandbox::load(std::string_view source, function_ref<void(lua_State*)> add_globals) {
    return run([&](lua_State* lua) {
        prepare_freezing(lua);
        lua_newtable(lua);
        lua_setfield(lua, LUA_REGISTRYINDEX, kept_key);
        open_library(lua);
        add_globals(lua);
        start(lua, source);
        lua_pushglobaltable(lua);
        push_kept(lua);
        freeze_reachable(lua, 2);
        collect(lua);
        loaded_ = true;
    });
}

} // namespace takt::detail::scripting
