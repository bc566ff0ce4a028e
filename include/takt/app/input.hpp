#pragma once

#include <takt/app/detail/parameter.hpp>

#include <cstddef>
#include <vector>

namespace takt {

/// System parameter: what each player is doing in this tick, as set by `app.set_input`. It is the one way into the
/// simulation. It is not state: replays record it, and rollback supplies it again.
template <class T>
class input {
    static_assert(std::is_default_constructible_v<T> && std::is_copy_assignable_v<T> && !std::is_same_v<T, bool>,
                  "an input is a copyable struct with a default value, named without const");

public:
    /// \cond
    explicit input(const std::vector<T>& players) noexcept : players_(&players) {}
    /// \endcond

    /// `T{}` for a player whose input was never set.
    const T& operator[](std::size_t player) const {
        static const T none{};
        return player < players_->size() ? (*players_)[player] : none;
    }
    /// Player 0.
    const T& operator*() const { return (*this)[0]; }
    const T* operator->() const { return &(*this)[0]; }

    /// One more than the highest player whose input was ever set.
    [[nodiscard]] std::size_t size() const noexcept { return players_->size(); }

private:
    const std::vector<T>* players_;
};

/// \cond
template <class T, class Runtime>
struct detail::parameter<input<T>, Runtime> {
    static constexpr unsigned use = only_reads;

    explicit parameter(binder& bind) : slot(bind.use_slot(type_of<std::vector<T>>(), slot_kind::input, false)) {}
    [[nodiscard]] input<T> get() const noexcept { return input<T>(*static_cast<const std::vector<T>*>(slot.value)); }

    value_slot& slot;
};
/// \endcond

} // namespace takt
