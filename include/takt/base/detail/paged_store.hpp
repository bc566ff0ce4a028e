#pragma once

// The storage of a `paged_vector`, without its type: a root, branches and pages, all shared between copies.
// The value walker and the hash go through it too.

#include <takt/base/precondition.hpp>
#include <takt/base/type_info.hpp>

#include <atomic>
#include <cstdint>
#include <initializer_list>

namespace takt::detail {

class page_pool;

/// The pointer to a node's contents: its links, or its elements. The lowest bit says that the node is *open*: this
/// vector alone has it, and no hash of it is kept. That bit counts only while the node above is open too, so a copy
/// closes a whole tree by closing its root.
class page_link {
public:
    [[nodiscard]] std::uintptr_t load() const noexcept { return bits_.load(std::memory_order_acquire); }
    void store(void* contents, bool open) noexcept {
        bits_.store(reinterpret_cast<std::uintptr_t>(contents) | (open ? 1U : 0U), std::memory_order_release);
    }
    [[nodiscard]] void* contents() const noexcept { return contents_of(load()); }
    [[nodiscard]] page_link* links() const noexcept { return static_cast<page_link*>(contents()); }
    [[nodiscard]] bool is_open() const noexcept { return (load() & 1U) != 0; }

    static void* contents_of(std::uintptr_t bits) noexcept {
        return reinterpret_cast<void*>(bits & ~std::uintptr_t{1}); // NOLINT(performance-no-int-to-ptr)
    }

private:
    std::atomic<std::uintptr_t> bits_{0};
};

class paged_store {
public:
    // Both decide the hash, so they never change.
    static constexpr std::size_t page_size = 1024;
    static constexpr std::size_t branch_size = 32;

    paged_store() noexcept = default;
    paged_store(const paged_store& other) noexcept;
    paged_store(paged_store&& other) noexcept { swap(other); }
    paged_store& operator=(paged_store other) noexcept {
        swap(other);
        return *this;
    }
    ~paged_store();

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t page_count() const noexcept { return (size_ + page_size - 1) / page_size; }
    [[nodiscard]] std::size_t length_of(std::size_t page) const noexcept {
        return page + 1 == page_count() ? size_ - page * page_size : page_size;
    }

    [[nodiscard]] const void* page(std::size_t number) const noexcept {
        return root_.links()[number / branch_size].links()[number % branch_size].contents();
    }
    /// Copies the page first if it is shared. Threads may call it, and read, at the same time.
    [[nodiscard]] void* edit_page(std::size_t number) {
        std::uintptr_t bits = root_.load();
        for (const std::size_t place : {number / branch_size, number % branch_size})
            if ((bits & 1U) != 0) bits = static_cast<page_link*>(page_link::contents_of(bits))[place].load();
        return (bits & 1U) != 0 ? page_link::contents_of(bits) : open_page(number);
    }

    /// New elements are copies of `value`, or without one default values. If that throws, the size is as it was.
    void resize(const type_info& element, std::size_t count, const void* value);

    /// Combines `hash_page(elements, count)` of each page, and calls it only where a page was edited since.
    using page_hash = function_ref<std::uint64_t(const void*, std::size_t)>;
    [[nodiscard]] std::uint64_t hash(page_hash hash_page) const;

private:
    void swap(paged_store& other) noexcept;
    void* open_page(std::size_t number);
    page_link& open_branch_of(std::size_t page);
    void close() const noexcept;
    void add_elements(std::size_t count, const void* value);
    void remove_elements(std::size_t count) noexcept;

    mutable page_link root_;
    std::size_t size_ = 0;
    page_pool* pool_ = nullptr; ///< Shared with all copies. Null until there was an element.
};

} // namespace takt::detail
