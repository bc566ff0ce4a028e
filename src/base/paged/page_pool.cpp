#include "page_pool.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace takt::detail {

page_pool::page_pool(const type_info& of)
    : element(of), alignment_(std::max<std::size_t>(of.alignment, 64)),
      header_size_((sizeof(page_node) + alignment_ - 1) / alignment_ * alignment_) {
    if (!of.life.copyable && !of.life.trivial)
        fail("the elements of a paged_vector must be copyable, but " + missing_copy(of));
}

page_pool::~page_pool() {
    for (page_node* next : free_)
        while (next != nullptr) free(*std::exchange(next, next->next_free));
}

void page_pool::free(page_node& node) const noexcept {
    std::byte* const block = static_cast<std::byte*>(node.contents()) - header_size_;
    node.~page_node();
    ::operator delete(block, std::align_val_t{alignment_});
}

page_node& page_pool::make(node_level level, std::size_t root_capacity) {
    const std::size_t capacity = level == node_level::page     ? paged_store::page_size
                                 : level == node_level::branch ? paged_store::branch_size
                                                               : root_capacity;
    page_node*& spare = free_[static_cast<int>(level)];
    while (spare != nullptr && spare->capacity < capacity) free(*std::exchange(spare, spare->next_free));
    if (spare == nullptr) {
        const std::size_t size = capacity * (level == node_level::page ? element.size : sizeof(page_link));
        auto* const block = static_cast<std::byte*>(::operator new(header_size_ + size, std::align_val_t{alignment_}));
        spare =
            ::new (block + header_size_ - sizeof(page_node)) page_node{0, 0, capacity, 0, false, level, nullptr, {}};
        for (std::size_t i = 0; level != node_level::page && i != capacity; ++i)
            ::new (static_cast<page_link*>(spare->contents()) + i) page_link;
    }
    page_node& node = *std::exchange(spare, spare->next_free);
    node.references = 1;
    node.has_hash = false;
    return node;
}

page_node& page_pool::copy_links(page_node& from, std::size_t root_capacity) {
    page_node& copy = make(from.level, root_capacity);
    copy.count = from.count;
    for (std::size_t i = 0; i != from.count; ++i) {
        void* const child = from.links()[i].contents();
        ++page_node::of(child).references;
        copy.links()[i].store(child, false);
    }
    return copy;
}

void page_pool::release(page_node& node) noexcept {
    if (--node.references != 0) return;
    release_replaced(node);
    if (node.level == node_level::page)
        truncate(node, 0);
    else
        for (const page_link& link : node.links()) release(page_node::of(link.contents()));
    node.count = 0;
    node.next_free = std::exchange(free_[static_cast<int>(node.level)], &node);
}

void page_pool::release_replaced(page_node& root) noexcept {
    for (page_node* const old : root.replaced) release(*old);
    root.replaced.clear();
}

void page_pool::append(page_node& page, std::size_t count, const void* first, std::size_t stride) const {
    auto* to = static_cast<std::byte*>(page.contents()) + page.count * element.size;
    if (element.life.trivial && first != nullptr && stride == element.size) {
        std::memcpy(to, first, count * stride);
        page.count += count;
        return;
    }
    for (std::size_t i = 0; i != count; ++i, ++page.count, to += element.size) {
        if (first == nullptr)
            element.life.construct(to);
        else if (element.life.trivial)
            std::memcpy(to, first, element.size);
        else
            element.life.copy(to, static_cast<const std::byte*>(first) + i * stride);
    }
}

void page_pool::truncate(page_node& page, std::size_t count) const noexcept {
    for (std::size_t i = count; i != page.count && !element.life.trivial; ++i)
        element.life.destroy(static_cast<std::byte*>(page.contents()) + i * element.size);
    page.count = count;
}

} // namespace takt::detail
