#pragma once

#include <takt/ecs/relation.hpp>
#include <takt/state/detail/schema_rules.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace takt {

/// The types that a save may hold, and how older saves become today's state.
///
///     takt::save_schema schema(2);
///     schema.types<position, health>().rename("hit_points", "health");
///     schema.migrate<health>(2, [](const takt::saved_value& old, health& now) {
///         now.points = old["percent"].as<int>() * 10;
///     });
///
/// Fields that were added, removed, reordered or widened need no rule. A rule's `version` is the one that brought the
/// change: the rule is for saves older than that.
class save_schema {
public:
    static constexpr std::size_t default_memory_limit = std::size_t{1} << 30;
    static constexpr std::uint32_t any_version = ~std::uint32_t{0};

    /// `version` is yours, and is written to saves. A save with a later one is refused.
    explicit save_schema(std::uint32_t version = 0) noexcept {
        rules_.version = version;
        rules_.memory_limit = default_memory_limit;
    }

    /// Components and resources that the world may not have met yet, in any order.
    template <class... T>
    save_schema& types() {
        (add_type(type_of<T>()), ...);
        return *this;
    }

    /// Likewise for relations. `child_of` and `name` are always known.
    template <class... Relation>
    save_schema& relations() {
        return types<linked<Relation>..., detail::link_sources<Relation>...>();
    }

    /// A component, resource, relation, event or alternative of a variant has a new stable name. Or a local has a new
    /// name or position, as in `rename("waves/local", "waves/local count", 2)`. Renames apply in the order given.
    save_schema& rename(std::string_view from, std::string_view to, std::uint32_t version = any_version);

    /// A field of `T` has a new name.
    template <described T>
    save_schema& rename_field(std::string_view from, std::string_view to, std::uint32_t version = any_version) {
        return add_field_name(type_of<T>(), from, to, version);
    }

    /// A system has a new name, and keeps its locals, unread events, change marks and flags.
    save_schema& rename_system(std::string_view from, std::string_view to, std::uint32_t version = any_version);

    /// A start-up or tick system that came with `version` is disabled in older saves, where it would otherwise run.
    save_schema& disable_system(std::string_view name, std::uint32_t version);

    /// Leaves out the component, resource, relation or local, or the state of the system, that has this name in the
    /// save.
    save_schema& drop(std::string_view saved_name, std::uint32_t version = any_version);
    /// Leaves out whatever is unknown, in place of an error.
    save_schema& drop_unknown() noexcept;

    /// Calls `convert(const saved_value& old, T& now)` for each `T` in a save older than `version`, wherever it
    /// stands. `now` already has the fields that convert by themselves. Of several for one type, only the earliest that
    /// applies runs, so each leads straight to today's `T`.
    template <class T, class F>
    save_schema& migrate(std::uint32_t version, F convert) {
        static_assert(std::is_invocable_v<const F&, const saved_value&, T&>,
                      "a migration of T takes (const takt::saved_value& old, T& now)");
        return add_migration({version, &type_of<T>(), [call = std::move(convert)](const saved_value& old, void* now) {
                                  call(old, *static_cast<T*>(now));
                              }});
    }

    /// Calls `convert(world&)` on the loaded state of a save older than `version`, before it replaces the target's.
    /// All that apply run, earliest first. One that returns a `result<>` can fail the load.
    template <class F>
    save_schema& migrate(std::uint32_t version, F convert) {
        static_assert(std::is_invocable_v<const F&, world&>, "a migration of the whole state takes (takt::world&)");
        return add_migration({version, [call = std::move(convert)](world& loaded) -> result<> {
                                  if constexpr (std::is_void_v<decltype(call(loaded))>) {
                                      call(loaded);
                                      return {};
                                  } else {
                                      return call(loaded);
                                  }
                              }});
    }

    /// A save that is larger than this, or whose state would be, is refused. A load needs up to three copies of the
    /// state at once.
    save_schema& limit_memory(std::size_t bytes) noexcept;

    /// \cond
    [[nodiscard]] const detail::schema_rules& rules() const noexcept { return rules_; }
    /// \endcond

private:
    void add_type(const type_info& type);
    save_schema& add_field_name(const type_info& owner, std::string_view from, std::string_view to,
                                std::uint32_t version);
    save_schema& add_migration(detail::schema_rules::value_migration rule);
    save_schema& add_migration(detail::schema_rules::world_migration rule);

    detail::schema_rules rules_;
};

} // namespace takt
