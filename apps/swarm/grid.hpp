#pragma once

#include "game.hpp"

#include <takt/jobs/parallel_sort.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace swarm {

/// The agents, sorted by square cells. It is rebuilt in every tick, so it is scratch and not state.
/// The cells at the edge also hold whatever lies beyond them. A new game would use `takt::spatial_index`; this one
/// adds up forces cell by cell, and its replays depend on that order.
class grid {
public:
    static constexpr float cell_size = 10;

    struct item {
        vec2 at;
        takt::entity entity;
        std::uint8_t brood;
        friend TAKT_DESCRIBE(item, at, entity, brood);
    };

    /// The sort is stable, so a cell lists its agents in the order of their ids, on any number of threads.
    template <class Threads>
    void rebuild(Threads&& threads, takt::query<const position, const agent> agents, float radius) {
        side_ = 1 + cut(2 * radius / cell_size, 4095);
        const auto cell_count = static_cast<std::uint32_t>(side_ * side_);
        const std::size_t ids = agents.par_reduce(
            std::size_t{0},
            [](std::size_t& end, takt::entity e, const position&, const agent&) { end = std::size_t{e.index()} + 1; },
            [](std::size_t a, std::size_t b) { return std::max(a, b); });

        // An id without an agent is in a cell past the last, which sorts it to the end.
        order_.assign(ids, {cell_count, 0});
        by_id_.resize(ids);
        agents.par_each([this](takt::entity e, const position& p, const agent& a) {
            order_[e.index()] = {static_cast<std::uint32_t>(line_of(p.y) * side_ + line_of(p.x)), e.index()};
            item& own = by_id_[e.index()]; // field by field: GCC would build a whole one on the stack, and stall
            own.at = p;
            own.entity = e;
            own.brood = a.brood;
        });
        takt::parallel_stable_sort(threads, order_, spare_, &placing::cell);

        items_.resize(first_in(cell_count));
        slots_.resize(std::max(slots_.size(), ids));
        starts_.resize(cell_count + 1);
        starts_[0] = 0;
        // The slots are written all over, so threads that shared them would fight over each cache line.
        constexpr std::size_t bands = 16;
        threads.parallel_for(bands + 1, [this](std::size_t task) {
            if (task != 0) return fill_cells(side_ * (task - 1) / bands * side_, side_ * task / bands * side_);
            for (std::uint32_t slot = 0; slot != items_.size(); ++slot) slots_[order_[slot].id] = slot;
        });
    }

    /// Row by row and cell by cell.
    [[nodiscard]] std::span<const item> items() const { return items_; }
    /// Where an agent is in `items()`. For one that came after the last rebuild it means nothing.
    [[nodiscard]] std::size_t slot_of(takt::entity e) const {
        return e.index() < slots_.size() ? slots_[e.index()] : 0;
    }

    /// Visits every agent within `reach` of `at`, and some a little further.
    template <class Visit>
    void around(vec2 at, float reach, const Visit& visit) const {
        if (items_.empty()) return;
        const std::size_t left = line_of(at.x - reach), right = line_of(at.x + reach);
        for (std::size_t y = line_of(at.y - reach), bottom = line_of(at.y + reach); y <= bottom; ++y)
            for (std::size_t i = starts_[y * side_ + left], end = starts_[y * side_ + right + 1]; i < end; ++i)
                visit(items_[i]);
    }

private:
    struct placing {
        std::uint32_t cell, id;
        friend TAKT_DESCRIBE(placing, cell, id);
    };

    [[nodiscard]] std::uint32_t first_in(std::size_t cell) const {
        const auto found = std::partition_point(order_.begin(), order_.end(), [&](placing p) { return p.cell < cell; });
        return static_cast<std::uint32_t>(found - order_.begin());
    }

    /// Copies in the agents of some cells, and notes where each cell ends.
    void fill_cells(std::size_t first, std::size_t end) {
        std::uint32_t* const ends = starts_.data() + 1;
        std::fill(ends + first, ends + end, 0);
        std::uint32_t reached = first_in(first);
        for (std::uint32_t slot = reached, last = first_in(end); slot != last; ++slot) {
            const auto [cell, id] = order_[slot];
            items_[slot] = by_id_[id];
            ends[cell] = slot + 1;
        }
        for (std::size_t cell = first; cell != end; ++cell) ends[cell] = reached = std::max(reached, ends[cell]);
    }

    /// To [0, most]. The inspector or a file can put any number into state, so NaN is cut too.
    static std::size_t cut(float value, std::size_t most) {
        const auto top = static_cast<float>(static_cast<int>(most));
        return static_cast<std::size_t>(static_cast<int>(std::min(std::max(0.f, value), top)));
    }
    [[nodiscard]] std::size_t line_of(float x) const {
        return cut(x * (1 / cell_size) + static_cast<float>(static_cast<int>(side_)) / 2, side_ - 1);
    }

    std::size_t side_ = 1;
    std::vector<std::uint32_t> starts_; ///< Where each cell begins in `items_`.
    std::vector<std::uint32_t> slots_;  ///< By the index of an entity.
    std::vector<item> items_, by_id_;
    std::vector<placing> order_, spare_;
    // So that a rewind keeps the vectors' memory.
    friend TAKT_DESCRIBE(grid, side_, starts_, slots_, items_, by_id_, order_, spare_);
};

} // namespace swarm
