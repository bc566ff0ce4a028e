#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/app/random_source.hpp>
#include <takt/ecs/dynamic_commands.hpp>
#include <takt/ecs/dynamic_query.hpp>
#include <takt/ecs/dynamic_relation.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace takt {

/// What a system does with a type, beside its queries. Each has the C++ parameter that it stands for.
enum class use_kind : std::uint8_t {
    read,           ///< Looks a component up by entity: `query<const T>`.
    write,          ///< `query<T>`
    read_resource,  ///< `resource<const T>`
    write_resource, ///< `resource<T>`
    local,          ///< `local<T, name>`
    send,           ///< `event_writer<T>`
    receive,        ///< `event_reader<T>`
    removed,        ///< `removed<T>`
    input,          ///< `input<T>`
};

struct type_use {
    const type_info* type = nullptr;
    use_kind kind = use_kind::read;
    std::string name = {}; ///< Of a local. It may be empty.
};

/// All that a system may touch: what the parameters of a C++ system say. With the same name, and the uses in the order
/// of those parameters, it has the same state, hash and save. Who lives, links, random numbers and the clock
/// conflict with nothing, so every system has them.
struct system_access {
    std::vector<std::vector<query_term>> queries = {}; ///< From `parse_query`, or by hand.
    std::vector<type_use> uses = {};
    bool commands = false;
};

/// Events that lie `stride` bytes apart, oldest first.
struct event_list {
    const void* data = nullptr;
    std::size_t size = 0;
    std::size_t stride = 0;
    std::uint64_t missed = 0; ///< See `event_reader::missed`.
};

/// \cond
namespace detail {
class dynamic_system;
}
/// \endcond

/// What a system that was added with `add_system` works with. Use it only while that system runs, on its thread or in
/// its parallel loops. Asking for what was not declared is a broken precondition that says what to declare, and the
/// rules of `par_each` hold as in C++.
class system_context {
public:
    /// \cond
    explicit system_context(detail::dynamic_system& system) noexcept : system_(&system) {}
    /// \endcond

    /// Whether that use is declared. A write allows a read, and a query's term with values allows look-ups.
    [[nodiscard]] bool allows(use_kind kind, const type_info& type) const;

    /// By its position in `system_access::queries`.
    [[nodiscard]] const dynamic_query& query(std::size_t position) const;
    /// A component of any entity, whether or not it matches a query. Null if `e` is stale or has none.
    [[nodiscard]] const void* get(entity e, const type_info& component) const;
    /// The same for writing.
    [[nodiscard]] void* edit(entity e, const type_info& component) const;
    /// Needs no declaration. False for a stale handle.
    [[nodiscard]] bool has(entity e, const type_info& component) const;

    /// Null while it is absent. As in C++, declaring it in a tick system gives it its default value.
    [[nodiscard]] const void* resource(const type_info& type) const;
    [[nodiscard]] void* edit_resource(const type_info& type) const;
    /// Counts as a write.
    [[nodiscard]] void* local(const type_info& type, std::string_view name = {}) const;

    /// Copies the event.
    void send(value_view event) const;
    [[nodiscard]] event_list events(const type_info& type) const;
    [[nodiscard]] std::span<const entity> removed(const type_info& component) const;

    /// The default value for a player whose input was never set.
    [[nodiscard]] const void* input(const type_info& type, std::size_t player = 0) const;
    /// As `input::size`.
    [[nodiscard]] std::size_t players(const type_info& type) const;

    [[nodiscard]] dynamic_commands commands() const;
    /// Also for `targets`, `sources` and `link_data` of <takt/ecs/dynamic_relation.hpp>.
    [[nodiscard]] takt::entities entities() const;
    [[nodiscard]] random_source random() const;
    [[nodiscard]] const takt::clock& clock() const;

private:
    detail::dynamic_system* system_;
};

/// Called as const. It may throw, as a C++ system may, and is destroyed when the system is removed.
using system_body = std::function<void(const system_context&)>;

/// Why `add_system` would refuse this access, such as a frame system that writes. The place is "query N, term M" or
/// "use N", from 1.
result<> check_access(const system_access& access, phase when = phase::tick);

/// \cond
namespace detail {
system_record& add_dynamic_system(const app_ref& app, phase when, std::string_view name, const system_access& access,
                                  system_body body);
system_record& replace_dynamic_system(const app_ref& app, phase when, std::string_view name,
                                      const system_access& access, system_body body);
} // namespace detail
/// \endcond

/// Adds a system whose access is known only at run time. It is scheduled, named, ordered, disabled and removed like one
/// from `on_tick`, `on_frame` or `on_start`. Access that `check_access` refuses is a broken precondition.
///
///     takt::add_system(app, "move", {.queries = {*takt::parse_query(app.world(), "position, const velocity")}},
///                      [](const takt::system_context& system) { system.query(0).par_each_page(move); });
template <phase When = phase::tick>
system_options<void, When> add_system(app_ref app, std::string_view name, const system_access& access,
                                      system_body body) {
    return {app.internals(), detail::add_dynamic_system(app, When, name, access, std::move(body))};
}

/// Gives a system, of C++ or not, other code and access. It keeps its place in the order, its groups and its flags, and
/// those locals, unread events and change marks that are declared again. Its other options are forgotten. If the app
/// has none of this name, it is added. It keeps its phase, and is no group and no system of `on_enter` or `on_leave`.
template <phase When = phase::tick>
system_options<void, When> replace_system(app_ref app, std::string_view name, const system_access& access,
                                          system_body body) {
    return {app.internals(), detail::replace_dynamic_system(app, When, name, access, std::move(body))};
}

/// `app_ref::set_input` for a type that is known only at run time. It copies the value.
void set_input(app_ref app, value_view value, std::size_t player = 0);

} // namespace takt
