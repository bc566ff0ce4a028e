#pragma once

// The pages of one component, which a load builds outside any world and the restore then takes as they are.
// Through the world that is built aside, each string and container would be copied twice.

#include "ecs/snapshot/packed_column.hpp"
#include "ecs/storage/column.hpp"

#include <vector>

namespace takt::detail::saves {

class loose_values {
public:
    /// The pages get their memory from `home`, which stays empty. Its type is not trivial, and has a default value.
    loose_values(column& home, std::span<const packed_page> saved) : home_(home), saved_(saved) {
        pages_.reserve(saved.size());
    }
    loose_values(const loose_values&) = delete;
    loose_values& operator=(const loose_values&) = delete;
    ~loose_values() {
        for (const cell& page : pages_) home_.drop_page(page);
    }

    /// Makes the next page, of default values.
    const cell& add_page() {
        const std::uint64_t mask = saved_[pages_.size()].mask;
        cell& page = pages_.emplace_back();
        for_each_bit(mask, [&](unsigned slot) { page = home_.with_value(page, slot, {nullptr}); });
        return page;
    }
    /// Once all have been made.
    [[nodiscard]] packed_column packed() noexcept { return {&home_.type, saved_, &home_, pages_}; }

private:
    column& home_;
    std::span<const packed_page> saved_;
    std::vector<cell> pages_;
};

} // namespace takt::detail::saves
