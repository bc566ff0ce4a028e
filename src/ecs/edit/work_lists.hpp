#pragma once

#include "ecs/storage/bits.hpp"

#include <algorithm>
#include <memory_resource>
#include <span>
#include <vector>

// The temporary lists of a world's edits, kept so that a warmed-up edit allocates nothing.
// Observers may re-enter, so each user works above the size that it found, through a `work_scope`.
namespace takt::detail {

struct work_lists {
    struct destroy_step {
        entity who;
        bool announced; ///< Its `on_destroy` observers have run.
    };

    explicit work_lists(std::pmr::memory_resource& memory)
        : entities(&memory), pages(&memory), numbers(&memory), destroy_stack(&memory), on_destroy_stack(&memory),
          maybe_empty(&memory) {}

    void reserve_pages(std::size_t count) {
        on_destroy_stack.resize(std::max(on_destroy_stack.size(), count));
        maybe_empty.resize(std::max(maybe_empty.size(), count / group_pages));
    }
    void shrink() {
        entities.shrink_to_fit();
        pages.shrink_to_fit();
        destroy_stack.shrink_to_fit();
    }

    std::pmr::vector<entity> entities;
    std::pmr::vector<page_slots_ref> pages;
    std::pmr::vector<std::uint32_t> numbers;
    std::pmr::vector<destroy_step> destroy_stack;
    std::pmr::vector<std::uint64_t> on_destroy_stack; ///< A mask for each page.
    std::pmr::vector<std::uint64_t> maybe_empty; ///< For each group, the pages that a `command_batch` has yet to close.
};

/// Gives a work list back at the size that it had.
template <class Vector>
class work_scope {
public:
    explicit work_scope(Vector& list) noexcept : list_(list), base_(list.size()) {}
    work_scope(const work_scope&) = delete;
    work_scope& operator=(const work_scope&) = delete;
    ~work_scope() { list_.erase(list_.begin() + static_cast<std::ptrdiff_t>(base_), list_.end()); }

    [[nodiscard]] std::size_t size() const noexcept { return list_.size() - base_; }
    auto& operator[](std::size_t i) const noexcept { return list_[base_ + i]; }
    /// Valid until the list grows.
    [[nodiscard]] auto items() const noexcept { return std::span(list_).subspan(base_); }
    void push(const typename Vector::value_type& item) const { list_.push_back(item); }

private:
    Vector& list_;
    std::size_t base_;
};

} // namespace takt::detail
