#pragma once

#include "game.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace swarm {

/// The agents, sorted by square cells. It is rebuilt in every tick, so it is scratch and not state.
/// The cells at the edge also hold whatever lies beyond them.
class grid {
public:
    static constexpr float cell_size = 10;

    struct item {
        vec2 at;
        takt::entity entity;
        std::uint8_t brood;
        friend TAKT_DESCRIBE(item, at, entity, brood);
    };

    /// A counting sort. It is stable, so a cell lists its agents in the order of their ids.
    void rebuild(takt::query<const position, const agent> agents, float radius) {
        side_ = 1 + cut(2 * radius / cell_size, 4095);
        starts_.assign(side_ * side_ + 2, 0);
        agents.each([&](takt::entity e, const position& p, const agent&) {
            if (e.index() >= slots_.size()) slots_.resize(2 * std::size_t{e.index()} + 1024);
            slots_[e.index()] = static_cast<std::uint32_t>(line_of(p.y) * side_ + line_of(p.x));
            ++starts_[slots_[e.index()] + 2];
        });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        agents.each([&](takt::entity e, const position& p, const agent& a) {
            std::uint32_t& slot = slots_[e.index()]; // its cell until now
            slot = starts_[slot + 1]++;
            items_[slot] = {p, e, a.brood};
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
    std::vector<item> items_;
    friend TAKT_DESCRIBE(grid, side_, starts_, slots_, items_); // so that a rewind keeps the vectors' memory
};

} // namespace swarm
