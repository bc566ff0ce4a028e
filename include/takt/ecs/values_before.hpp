#pragma once

#include <takt/ecs/detail/match_list.hpp>

namespace takt {

/// \cond
namespace detail {
/// Copies the `type` of each match to its place; all or nothing.
void copy_values(const match_list& into, const store& world, const type_info& type);
void destroy_copies(const match_list& in, const store& world, const type_info& type) noexcept;
} // namespace detail
/// \endcond

/// The `T` of each match of a query, as it was when `query::before` was called. Any thread may read it, also in a loop
/// that writes `T`. It borrows memory from the world, so it must end before the world does.
template <class T>
class values_before {
public:
    /// \cond
    explicit values_before(const detail::tables& found)
        : matches_(found, detail::table_of<T>(*found.source->world), &type_of<T>(), sizeof(T), alignof(T)),
          world_(found.source->world) {
        detail::copy_values(matches_, *world_, type_of<T>());
    }
    /// \endcond
    values_before(const values_before&) = delete;
    values_before& operator=(const values_before&) = delete;
    ~values_before() { detail::destroy_copies(matches_, *world_, type_of<T>()); }

    /// Null unless `e` matched the query and had a `T` then.
    [[nodiscard]] const T* get(entity e) const noexcept {
        return matches_.contains(e) ? static_cast<const T*>(matches_.values()) + matches_.place_of(e.index()) : nullptr;
    }

private:
    detail::match_list matches_;
    const detail::store* world_;
};

} // namespace takt
