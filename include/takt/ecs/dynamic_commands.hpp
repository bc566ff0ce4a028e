#pragma once

#include <takt/ecs/commands.hpp>
#include <takt/ecs/reflect.hpp>

#include <span>

namespace takt {

/// `commands` for types that are known only at run time. It records into the same list, so the two mix in order.
/// Values are copied at once, and a `value_view` without an address stands for the default value. A mistake, such as a
/// type that is named twice or cannot be copied, is a broken precondition when the command is recorded.
class dynamic_commands {
public:
    /// An entity, or one that an earlier command will spawn.
    class target {
    public:
        target(entity e = {}) noexcept : entity_(e) {}
        target(pending e) noexcept : pending_(e) {}

    private:
        friend dynamic_commands;
        entity entity_;
        pending pending_;
    };

    explicit dynamic_commands(commands to) noexcept : to_(to) {}

    pending spawn(std::span<const value_view> components) const; // NOLINT(modernize-use-nodiscard)
    void destroy(const target& e) const;
    void add(const target& e, value_view component) const;
    void remove(const target& e, const type_info& component) const;
    /// `data` is null, or for a relation with many targets a value of it, which replaces that of an earlier link.
    void link(const type_info& relation, const target& source, const target& to, const void* data = nullptr) const;
    void unlink(const type_info& relation, const target& source) const;
    void unlink(const type_info& relation, const target& source, const target& from) const;

private:
    class recorder;

    commands to_;
};

} // namespace takt
