// Keeps the first mistake that is found in any file of a scene, and words the usual ones.
// Each step of reading has one. The documents' own faults are not used, since threads share a scene.
#pragma once

#include <takt/assets/detail/json.hpp>
#include <takt/base/function_ref.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace takt::detail::scenes {

/// Finds, among the names that it is offered, the one that takes the fewest keystrokes to reach from a wrong one.
class nearest_name {
public:
    explicit nearest_name(std::string_view wrong) noexcept : wrong_(wrong) {}

    /// `name` must outlive this. Of equally near names the first counts.
    nearest_name& offer(std::string_view name);
    template <class Map>
    nearest_name& offer_keys(const Map& map) {
        for (const auto& entry : map) offer(entry.first);
        return *this;
    }

    /// Whether the wrong name is most likely a slip for the nearest.
    [[nodiscard]] bool is_close() const noexcept { return best_ && distance_ <= 2; }
    /// Such as `there is no field "hp" in health; the nearest is "hit_points"`.
    [[nodiscard]] std::string complaint(std::string_view what, std::string_view where = {}) const;

private:
    std::string_view wrong_;
    std::optional<std::string_view> best_;
    std::size_t distance_ = 0;
    std::size_t steps_ = 0;
};

/// What a key that starts with `$` is.
enum class dollar_keys : std::uint8_t { notes, data };

/// The calls that record a mistake return false, so that a reader can `return fault.fail(...)`.
class first_fault {
public:
    bool fail(error failure);
    bool fail(json_value at, std::string_view cause) { return fail(at.error_here(cause)); }
    bool expected(json_value at, std::string_view what) { return fail(at.error_expecting(what)); }

    /// Calls `use` for each member of an object until one call gives false. Notes are passed over, and so is a key
    /// that repeats with the same value.
    bool each_member(json_value object, std::string_view what, function_ref<bool(json_value)> use,
                     dollar_keys keys = dollar_keys::notes);

    /// Needs a call that returned false.
    [[nodiscard]] const error& failure() const noexcept { return failure_; }

private:
    error failure_;
    bool failed_ = false;
};

} // namespace takt::detail::scenes
