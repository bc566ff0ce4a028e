#include "diff_files.hpp"
#include "diff_shared.hpp"

#include <limits>

// Worlds are compared as saves, so one comparison serves worlds, snapshots and files.
namespace takt {
namespace detail::saves {
namespace {

std::string comparable_bytes(world_view of, const shared_parts& apart) {
    result<std::string> bytes = write_save(of, 0, false, apart.all());
    if (!bytes) fail("a diff covers all state, but " + bytes.error().cause);
    return *std::move(bytes);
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
    const detail::world_view a(left);
    const detail::world_view b(right);
    detail::require(
        a.has_it_alone() && b.has_it_alone(),
        "a diff needs the worlds to itself: take it between ticks, or in a system that takes the whole world");
    const detail::saves::shared_parts shared(a, b);
    detail::saves::difference_list report{limit, {}, {}, {}};
    report.found =
        *diff_saves(detail::saves::comparable_bytes(a, shared), detail::saves::comparable_bytes(b, shared), limit);
    shared.compare(report);
    return std::move(report.found);
}

std::vector<difference> diff(const snapshot& left, const snapshot& right, std::size_t limit) {
    world a;
    world b;
    a.restore(left);
    b.restore(right);
    return diff(a, b, limit);
}

} // namespace takt
