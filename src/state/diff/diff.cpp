#include "diff_files.hpp"
#include "state/save/value_text.hpp"

#include <limits>

// Worlds are compared as saves, so one comparison serves worlds, snapshots and files.
namespace takt {
namespace detail::saves {
namespace {

std::string comparable_bytes(const world& of) {
    require(world_view(of).has_it_alone(),
            "a diff needs the worlds to itself: take it between ticks, or in a system that takes the whole world");
    result<std::string> bytes = write_save(world_view(of), 0, false);
    if (!bytes) fail("a diff covers all state, but " + bytes.error().cause);
    return *std::move(bytes);
}

std::string comparable_bytes(const snapshot& of) {
    world copy;
    copy.restore(of);
    return comparable_bytes(copy);
}

} // namespace
} // namespace detail::saves

std::string difference::message() const {
    const char* joint = field.empty() || field.front() == '[' ? "" : ".";
    return (who ? "entity " + detail::saves::entity_text(who) + ": " : "") + component + joint + field + ": " + left +
           " != " + right;
}

result<std::vector<difference>> diff_saves(std::string_view left, std::string_view right, std::size_t limit) {
    constexpr std::size_t any_size = std::numeric_limits<std::size_t>::max();
    const auto first = detail::saves::save_file::read(left, any_size);
    if (!first) return error{"the left save", first.error().place, first.error().cause};
    const auto second = detail::saves::save_file::read(right, any_size);
    if (!second) return error{"the right save", second.error().place, second.error().cause};
    return detail::saves::diff_files(*first, *second, limit);
}

std::vector<difference> diff(const world& left, const world& right, std::size_t limit) {
    return *diff_saves(detail::saves::comparable_bytes(left), detail::saves::comparable_bytes(right), limit);
}

std::vector<difference> diff(const snapshot& left, const snapshot& right, std::size_t limit) {
    return *diff_saves(detail::saves::comparable_bytes(left), detail::saves::comparable_bytes(right), limit);
}

} // namespace takt
