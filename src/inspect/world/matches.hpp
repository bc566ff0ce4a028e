#pragma once

// The matches of a run-time query, as one page of a table or as a sample for a plot.
// Both count by masks, and read the values of only the entities that they give.

#include "inspect/values/value_tree.hpp"

#include <takt/ecs/dynamic_query.hpp>

namespace takt::detail::inspector {

struct match_table {
    struct heading {
        place where; ///< Without an entity.
        leaf of;
    };
    struct row {
        entity who;
        std::vector<std::optional<std::string>> cells;
    };

    std::size_t total = 0;
    std::vector<heading> headings;
    std::vector<row> rows;
};

/// The query is of the const `world`.
[[nodiscard]] match_table table_of(const takt::world& world, const dynamic_query& query, list_window window);

struct match_sample {
    std::size_t total = 0;
    std::vector<entity> entities;
    std::vector<double> x, y;
};

/// At most `limit` matches. Which are taken depends on their indices, so it is mostly the same from tick to tick.
result<match_sample> sample_of(const takt::world& world, const dynamic_query& query, place x, place y,
                               std::size_t limit);

} // namespace takt::detail::inspector
