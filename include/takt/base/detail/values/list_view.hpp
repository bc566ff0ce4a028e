#pragma once

// The walker's view of all that has elements: arrays, vectors, optionals, owning pointers, lists, bits, sets and maps.
// A visitor gets one from `walk`. Elements that lie in a row are handled here, and the others in list_view.cpp.

#include <takt/base/detail/paged_store.hpp>
#include <takt/base/detail/values/value.hpp>

#include <algorithm>
#include <optional>

namespace takt::detail {

/// Gives a list's elements in order. They are valid as long as both the cursor and the list.
class element_cursor {
public:
    explicit element_cursor(const_block all) noexcept : run_(all) {}
    /// Over a type with a `collection_info`. With `canonical`, an unordered one is sorted by `order_values`.
    element_cursor(const_value collection, bool canonical);

    [[nodiscard]] std::size_t left() const noexcept { return run_.count + later_count_; }
    const_value next() noexcept {
        const const_value element = run_[0];
        skip(1);
        return element;
    }
    /// At most those of `block`.
    void skip(std::size_t count) noexcept {
        run_ = {run_.element, run_[count].address, run_.count - count};
        if (run_.count == 0 && later_count_ != 0) start_run();
    }
    /// The elements that come next, as far as they lie in a row.
    [[nodiscard]] const_block block() const noexcept { return run_; }

private:
    void start_run() noexcept;

    const_block run_;
    const void* const* later_ = nullptr; ///< The addresses of the elements after the run.
    std::size_t later_count_ = 0;
    const paged_store* pages_ = nullptr; ///< If so, the runs are its pages.
    borrowed_memory memory_;
};

inline bool is_paged(const type_info& type) noexcept { return type.collection != nullptr && type.collection->paged; }

using element_use = function_ref<bool(mutable_value)>;

// The halves of `basic_list`'s members that are for a type with a `collection_info`.
[[nodiscard]] const_value element_at(const_value collection, std::size_t index);
void change_element(mutable_value collection, std::size_t index, function_ref<void(mutable_value)> use);
bool change_elements(mutable_value collection, element_use use);
bool assign_elements(mutable_value collection, std::size_t count, bool count_is_good, element_use fill);
bool assign_runs(mutable_value list, std::size_t count, function_ref<bool(const mutable_block&)> fill_block,
                 element_use fill);

/// A map's element is a record of `first` and `second`. The elements of an unordered container come sorted. A key is
/// never changed in its place: `for_each` builds a set or map anew, and `with_element` and `put` are not for them.
template <class Void>
struct basic_list {
    static constexpr value_form form = value_form::list;
    const type_info& type;
    Void* address;

    [[nodiscard]] const type_info& element_type() const noexcept {
        return in_a_row() ? type.sequence->element() : type.collection->element();
    }
    /// Its length is fixed. A bitset is one too.
    [[nodiscard]] bool is_array() const noexcept {
        return in_a_row() ? type.kind == type_kind::array : type.collection->fixed;
    }
    [[nodiscard]] bool is_optional() const noexcept { return type.kind == type_kind::optional; }
    /// Null unless it is a `paged_vector`.
    [[nodiscard]] const paged_store* pages() const noexcept {
        return is_paged(type) ? static_cast<const paged_store*>(address) : nullptr;
    }
    [[nodiscard]] bool is_map() const noexcept { return type.kind == type_kind::map; }
    [[nodiscard]] bool is_keyed() const noexcept { return is_map() || type.kind == type_kind::set; }
    /// The length that an array's type implies.
    [[nodiscard]] std::size_t array_length() const noexcept {
        return in_a_row() ? type.size / element_type().size : type.collection->length;
    }
    /// False for an array, and where elements have no default value.
    [[nodiscard]] bool can_resize() const noexcept {
        if (!is_keyed()) return resizer() != nullptr;
        return type.collection->insert != nullptr && element_type().life.construct != nullptr;
    }

    [[nodiscard]] std::size_t size() const noexcept {
        return in_a_row() ? type.sequence->size(address) : type.collection->size(address);
    }
    [[nodiscard]] element_cursor elements() const {
        if (!in_a_row()) return {{&type, address}, true};
        return element_cursor({&element_type(), type.sequence->data(address), size()});
    }
    /// All the elements, if they lie in a row inside the list's own bytes.
    [[nodiscard]] std::optional<basic_block<Void>> inline_block() const noexcept {
        if (type.kind != type_kind::array) return std::nullopt;
        const basic_block<Void> all = row();
        if (all.first != address || all.count != array_length()) return std::nullopt;
        return all;
    }

    /// Calls `use(element)`. `index` is below the size. In a linked list it takes time in proportion to `index`.
    template <class Use>
    auto with_element(std::size_t index, Use&& use) const {
        if (in_a_row()) return use(row()[index]);
        if constexpr (std::is_const_v<Void>) {
            return use(element_at({&type, address}, index));
        } else if constexpr (std::is_void_v<decltype(use(row()[index]))>) {
            change_element({&type, address}, index, use);
        } else {
            decltype(use(row()[index])) outcome{};
            change_element({&type, address}, index, [&](mutable_value element) { outcome = use(element); });
            return outcome;
        }
    }
    /// Calls `use(element)` in order, until one call gives false. Returns whether none did.
    template <class Use>
    bool for_each(Use&& use) const {
        if constexpr (std::is_const_v<Void>) {
            for (element_cursor rest = elements(); rest.left() != 0;)
                if (!use(rest.next())) return false;
            return true;
        } else {
            return in_a_row() ? fill_each(row(), 0, use) : change_elements({&type, address}, use);
        }
    }

    // These change the length, and need `can_resize` to do so.

    /// As `with_element`, but an index that equals the size adds a default element.
    template <class Fill>
    auto put(std::size_t index, Fill&& fill) const {
        if (index == size() && !is_keyed()) resizer()(address, index + 1);
        return with_element(index, fill);
    }
    /// A set or map can only be emptied.
    void truncate(std::size_t count) const {
        if (count < size()) is_keyed() ? type.collection->clear(address, 0) : resizer()(address, count);
    }
    /// Replaces the elements by `count` default ones, and calls `fill(element)` on each until one call gives false.
    /// An array keeps its elements, and the first `count` are filled. The list grows as calls succeed, so a count
    /// from a bad file claims little memory. It also stops, and gives false, at a key that may not repeat and does.
    template <class Fill>
    bool assign(std::size_t count, Fill&& fill) const {
        if (!in_a_row()) return assign_elements({&type, address}, count, false, fill);
        if (!is_array()) truncate(0);
        for (std::size_t done = 0; done != count;) {
            const std::size_t end = is_array() ? count : (std::min)(count, 2 * done + 1);
            if (!is_array()) type.sequence->resize(address, end);
            if (!fill_each({&element_type(), type.sequence->data(address), end}, std::exchange(done, end), fill))
                return false;
        }
        return true;
    }
    /// The same for a count that is known to be good. Elements that lie in a row are first offered to
    /// `fill_block(block)`, which gives true if it has filled that block. There may be several, in order.
    template <class FillBlock, class Fill>
    bool assign_in_bulk(std::size_t count, FillBlock&& fill_block, Fill&& fill) const {
        if (type.kind == type_kind::list && type.collection->bit == nullptr)
            return assign_runs({&type, address}, count, fill_block, fill);
        if (!in_a_row()) return assign_elements({&type, address}, count, true, fill);
        if (!is_array()) {
            truncate(0);
            type.sequence->resize(address, count);
        }
        const basic_block<Void> made{&element_type(), type.sequence->data(address), count};
        return count == 0 || fill_block(made) || fill_each(made, 0, fill);
    }

private:
    [[nodiscard]] bool in_a_row() const noexcept { return type.sequence != nullptr; }
    [[nodiscard]] auto resizer() const noexcept { return in_a_row() ? type.sequence->resize : type.collection->resize; }
    [[nodiscard]] basic_block<Void> row() const noexcept {
        return {&element_type(), type.sequence->data(address), size()};
    }
    template <class Fill>
    static bool fill_each(const basic_block<Void>& all, std::size_t first, Fill& fill) {
        for (std::size_t i = first; i != all.count; ++i)
            if (!fill(all[i])) return false;
        return true;
    }
};

using const_list = basic_list<const void>;
using mutable_list = basic_list<void>;

// For sets and maps.

[[nodiscard]] const type_info& key_type_of(const_list keyed) noexcept;
/// Of one of its elements: the element itself for a set.
[[nodiscard]] const_value key_of(const_list keyed, const_value element) noexcept;
/// Of an element of a map. It may be changed in its place, if the map may be changed.
[[nodiscard]] mutable_value mapped_of(const_value element) noexcept;

/// Adds a default element, once `fill(element)` has given true. False also if its key may not repeat and does.
bool insert_element(mutable_list keyed, element_use fill);
/// Takes all elements out, and puts back in their order those for which `keep(element)` gives true. That may change
/// them. It needs `collection->insert`.
void rebuild(mutable_list keyed, element_use keep);
/// Stands for the elements in the container's own order.
[[nodiscard]] std::uint64_t hash_of_order(const_list list);
/// Gives an unordered container more buckets and, if it can, an order whose hash is not `unwanted`. It needs
/// `collection->insert`.
void reorder(mutable_list keyed, std::uint64_t unwanted);

} // namespace takt::detail
