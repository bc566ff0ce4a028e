#pragma once

#include "ecs/storage/column.hpp"

#include <takt/ecs/detail/link_array.hpp>

#include <memory_resource>
#include <vector>

// The memory of link lists that have gone, kept by column for the next ones.
// `link_lists` uses it, so that links which come and go allocate nothing once warm.
namespace takt::detail {

class spare_arrays {
public:
    explicit spare_arrays(std::pmr::memory_resource& memory) : columns_(&memory) {}
    spare_arrays(const spare_arrays&) = delete;
    spare_arrays& operator=(const spare_arrays&) = delete;
    ~spare_arrays() { shrink(); }

    /// An empty array, with room if one is spare. A column keeps as many as it has lacked, and `most` at most.
    [[nodiscard]] link_array take(const column& lists, const type_info& item, std::size_t most);
    /// Ends the items of `list`, and leaves it without memory.
    void give_back(const column& lists, const type_info& item, link_array& list) noexcept;
    void shrink() noexcept;

private:
    struct free_list {
        const type_info* item = nullptr;
        std::size_t limit = 0;
        std::vector<link_array> arrays;
    };

    std::pmr::vector<free_list> columns_; ///< By number.
};

} // namespace takt::detail
