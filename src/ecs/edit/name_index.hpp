#pragma once

#include "ecs/storage/column.hpp"

#include <set>

// The index behind `world::find`. It hooks into the column of names.
namespace takt::detail {

/// Finds entities by `takt::name`. It is derived from the column, and not state.
class name_index final : public column_index {
public:
    name_index(std::pmr::memory_resource& memory, const column& names) : names_(names), nodes_(&memory) {}

    /// Without memory the index is set aside, and `find` searches the column until a later insertion has rebuilt it.
    void after_insert(page_slots_ref where) noexcept override;
    void before_erase(page_slots_ref where) noexcept override;

    /// Whether it lists each name of the column, and nothing else.
    [[nodiscard]] bool matches_column() const noexcept;

    /// An entity index, or `no_page`.
    [[nodiscard]] std::uint32_t find(std::string_view text) const noexcept;

private:
    void add(page_slots_ref where);
    [[nodiscard]] std::string_view text_at(std::uint32_t index) const noexcept;

    /// Recycles the set's nodes. The standard pool resource of libstdc++ crashes if its first allocation fails.
    class node_pool final : public std::pmr::memory_resource {
    public:
        explicit node_pool(std::pmr::memory_resource* upstream) noexcept
            : upstream_(upstream), blocks_(*upstream, node_size, alignof(std::max_align_t)) {}

    private:
        static constexpr std::size_t node_size = 48;

        void* do_allocate(std::size_t size, std::size_t alignment) override {
            return size <= node_size ? blocks_.take() : upstream_->allocate(size, alignment);
        }
        void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
            size <= node_size ? blocks_.give_back(block) : upstream_->deallocate(block, size, alignment);
        }
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

        std::pmr::memory_resource* upstream_;
        block_pool blocks_;
    };

    const column& names_;
    node_pool nodes_;
    std::pmr::set<std::pair<std::size_t, std::uint32_t>> by_hash_{&nodes_};
    bool complete_ = true;
};

} // namespace takt::detail
