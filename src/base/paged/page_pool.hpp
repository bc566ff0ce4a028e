#pragma once

#include <takt/base/detail/paged_store.hpp>

#include <mutex>
#include <vector>

// The nodes of one paged vector and all its copies: their counts, their kept hashes and their memory, which is reused.
// Only `paged_store` uses it.
namespace takt::detail {

enum class node_level : std::uint8_t { page, branch, root };

/// It lies just before the contents that a `page_link` points to.
struct page_node {
    std::size_t references;
    std::size_t count;    ///< Of its elements or links.
    std::size_t capacity; ///< Likewise.
    std::uint64_t hash;
    bool has_hash;
    node_level level;
    page_node* next_free;
    /// In an open root: the nodes that edits have replaced. Another thread may still be reading one.
    std::vector<page_node*> replaced;

    static page_node& of(void* contents) noexcept { return static_cast<page_node*>(contents)[-1]; }
    [[nodiscard]] void* contents() noexcept { return this + 1; }
    [[nodiscard]] std::span<page_link> links() noexcept { return {static_cast<page_link*>(contents()), count}; }
};

/// `mutex` guards all counts and hashes. It is recursive, since an element may hold a copy of its own vector.
class page_pool {
public:
    explicit page_pool(const type_info& of);
    page_pool(const page_pool&) = delete;
    page_pool& operator=(const page_pool&) = delete;
    ~page_pool();

    /// An empty node with one reference. Only a root can choose its capacity.
    page_node& make(node_level level, std::size_t root_capacity = 0);
    /// A branch or root with the same children, all closed.
    page_node& copy_links(page_node& from, std::size_t root_capacity);
    void release(page_node& node) noexcept;
    void release_replaced(page_node& root) noexcept;

    // These need no lock.
    /// Appends copies of values that lie `stride` bytes apart, or with null default values.
    void append(page_node& page, std::size_t count, const void* first, std::size_t stride) const;
    void truncate(page_node& page, std::size_t count) const noexcept;

    const type_info& element;
    std::recursive_mutex mutex;
    std::size_t users = 1;

private:
    void free(page_node& node) const noexcept;

    std::size_t alignment_;
    std::size_t header_size_;
    page_node* free_[3] = {};
};

} // namespace takt::detail
