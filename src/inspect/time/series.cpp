#include "series.hpp"

#include "inspect/labels.hpp"

namespace takt::detail::inspector {

result<std::vector<std::optional<double>>> series_of(const subject& app, const place& where) {
    if (result<> kept = where.check_state(); !kept) return kept.error();
    const std::uint64_t now = app.app.clock().tick();
    if (!app.past.has(now)) return app.state_at(now).error();
    std::vector<std::optional<double>> numbers;
    number_reader reader;
    for (std::uint64_t tick = app.past.first(); tick <= app.past.last(); ++tick)
        numbers.push_back(
            reader.read(where, tick == now ? where.root.in(app.app.world()) : where.root.in(app.past.at(tick).state)));
    if (result<> found = reader.outcome(); !found) return found.error();
    return numbers;
}

} // namespace takt::detail::inspector
