#pragma once

// A sandbox that has run the script, and can run any of its systems. It keeps nothing from a run, so all interpreters
// of one script are alike, and a program has several to run its systems in parallel.

#include "binding.hpp"
#include "sandbox/sandbox.hpp"

namespace takt::detail::scripting {

/// A component, resource or event, or a part of one, that a script holds. The script has only its number.
struct view_record {
    const type_info* type;
    void* address;        ///< Null for a part that may move. That is found anew from its parent each time.
    std::uint32_t parent; ///< This and the next two matter only without an address.
    std::uint32_t part;   ///< The position of the field, element or alternative.
    std::uint8_t depth;
    bool writable;
};

/// What the bindings need while a system runs.
struct system_run {
    const system_context& context;
    const bound_system& system;
    const binding& bound;
    rng dice; ///< For `math.random`.
    std::size_t spawned = 0;
};

class interpreter final : public sandbox {
public:
    using sandbox::sandbox;

    [[nodiscard]] static interpreter& of(lua_State* lua) noexcept {
        return static_cast<interpreter&>(sandbox::of(lua));
    }

    result<> load_script(std::string_view source);
    result<> run_system(const binding& bound, std::size_t position, const system_context& context);

    /// Raises an error while the script loads.
    [[nodiscard]] static system_run& running(lua_State* lua);
    /// Differs from one run to the next. Objects that hold addresses check it.
    [[nodiscard]] std::uint64_t run_number() const noexcept { return runs_; }

    declarations declared;
    std::vector<view_record> views; ///< Of this run.

private:
    system_run* running_ = nullptr;
    std::uint64_t runs_ = 0;
};

} // namespace takt::detail::scripting
