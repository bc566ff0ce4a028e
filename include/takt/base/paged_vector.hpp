#pragma once

#include <takt/base/detail/paged_store.hpp>
#include <takt/base/type_of.hpp>

#include <cstddef>
#include <span>

namespace takt {

/// A large array, such as a tile map, that costs only what was written in snapshots, hashes and diffs. Copies share
/// their pages until one of them edits a page.
///
///     takt::paged_vector<tile> tiles(1024 * 1024);
///     tile seen = tiles[i];
///     tiles.edit(i).height += 1;
///
/// Threads may read and edit different elements at the same time. A reference that `edit` gave can be written until
/// the vector is next copied, resized, hashed or saved. An index past the end is a broken precondition.
template <class T>
class paged_vector {
    static_assert(!std::is_array_v<T>, "use a std::array as the element of a paged_vector");

public:
    using value_type = T;
    using size_type = std::size_t;
    /// In elements, whatever their type.
    static constexpr std::size_t page_size = detail::paged_store::page_size;

    /// Only reads.
    class iterator {
    public:
        using value_type = T;
        using difference_type = std::ptrdiff_t;

        iterator() = default;
        /// \cond
        iterator(const paged_vector* of, std::size_t index) noexcept : of_(of), index_(index) {}
        /// \endcond

        const T& operator*() const { return (*of_)[index_]; }
        const T* operator->() const { return __builtin_addressof(**this); }
        iterator& operator++() noexcept { return ++index_, *this; }
        iterator operator++(int) noexcept { return {of_, index_++}; }
        bool operator==(const iterator&) const = default;

    private:
        const paged_vector* of_ = nullptr;
        std::size_t index_ = 0;
    };

    paged_vector() = default;
    explicit paged_vector(std::size_t count) { resize(count); }
    paged_vector(std::size_t count, const T& value) { resize(count, value); }

    [[nodiscard]] std::size_t size() const noexcept { return store_.size(); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] iterator begin() const noexcept { return {this, 0}; }
    [[nodiscard]] iterator end() const noexcept { return {this, size()}; }

    [[nodiscard]] const T& operator[](std::size_t index) const {
        detail::require(index < size(), "an index into a paged_vector must be below its size()");
        return static_cast<const T*>(store_.page(index / page_size))[index % page_size];
    }
    /// Counts as a write to the element's page.
    [[nodiscard]] T& edit(std::size_t index) {
        detail::require(index < size(), "an index into a paged_vector must be below its size()");
        return static_cast<T*>(store_.edit_page(index / page_size))[index % page_size];
    }

    /// Page `n` starts at the index `n * page_size`. Only the last can be shorter.
    [[nodiscard]] std::size_t page_count() const noexcept { return store_.page_count(); }
    [[nodiscard]] std::span<const T> page(std::size_t number) const {
        detail::require(number < page_count(), "a page of a paged_vector must be below its page_count()");
        return {static_cast<const T*>(store_.page(number)), store_.length_of(number)};
    }
    [[nodiscard]] std::span<T> edit_page(std::size_t number) {
        detail::require(number < page_count(), "a page of a paged_vector must be below its page_count()");
        return {static_cast<T*>(store_.edit_page(number)), store_.length_of(number)};
    }

    /// If an element's constructor throws, nothing has changed.
    void resize(std::size_t count) {
        static_assert(std::is_default_constructible_v<T>, "give the new elements a value: resize(count, value)");
        store_.resize(type_of<T>(), count, nullptr);
    }
    void resize(std::size_t count, const T& value) { store_.resize(type_of<T>(), count, __builtin_addressof(value)); }
    void clear() noexcept { store_ = {}; }

    bool operator==(const paged_vector& other) const
        requires requires(const T& a, const T& b) { a == b; }
    {
        if (size() != other.size()) return false;
        for (std::size_t i = 0; i != size(); ++i)
            if (!((*this)[i] == other[i])) return false;
        return true;
    }

private:
    detail::paged_store store_; // the only member: the value walker takes the one for the other
};

} // namespace takt
