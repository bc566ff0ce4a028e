#include "ecs/registry.hpp"

#include <algorithm>
#include <array>

// Sorts the matches of `each_sorted`. Keys and then indices give one total order, so every way here has one result, and
// the last call's order only decides how soon it is reached.
namespace takt::detail {
namespace {

// An item that is further than this from where it belongs is set aside, to be sorted with its like and merged in.
constexpr std::size_t insertion_reach = 32;
// With more than this share set aside, starting afresh is quicker.
constexpr std::size_t most_strays_one_in = 8;
constexpr std::size_t least_for_radix = 512;

// The three kinds of key. Each makes an item from an index, and orders items.
struct narrow_keys {
    using item = std::uint64_t;
    static constexpr unsigned digits = 3;

    [[nodiscard]] item make(std::uint32_t index, std::size_t place) const noexcept {
        return std::uint64_t{keys[place]} << 32U | index;
    }
    static bool less(item a, item b) noexcept { return a < b; }
    static std::uint32_t index_of(item of) noexcept { return static_cast<std::uint32_t>(of); }
    static std::uint64_t bits_of(item of) noexcept { return of >> 32U; }

    const std::uint32_t* keys;
};

struct wide_keys {
    struct item {
        std::uint64_t key;
        std::uint32_t index;
    };
    static constexpr unsigned digits = 6;

    [[nodiscard]] item make(std::uint32_t index, std::size_t place) const noexcept { return {keys[place], index}; }
    static bool less(item a, item b) noexcept { return a.key != b.key ? a.key < b.key : a.index < b.index; }
    static std::uint32_t index_of(item of) noexcept { return of.index; }
    static std::uint64_t bits_of(item of) noexcept { return of.key; }

    const std::uint64_t* keys;
};

struct compared_keys {
    struct item {
        std::uint32_t place;
        std::uint32_t index;
    };
    static constexpr unsigned digits = 0;

    static item make(std::uint32_t index, std::size_t place) noexcept {
        return {static_cast<std::uint32_t>(place), index};
    }
    [[nodiscard]] bool less(item a, item b) const {
        const int order = compare(a.place, b.place);
        return order != 0 ? order < 0 : a.index < b.index;
    }
    static std::uint32_t index_of(item of) noexcept { return of.index; }

    function_ref<int(std::size_t, std::size_t)> compare;
};

template <class Keys>
class sorter {
    using item = typename Keys::item;

public:
    sorter(const match_list& matches, Keys keys)
        : matches_(matches), kept_(matches.buffers()), keys_(keys), count_(matches.size()),
          items_(kept_.sorting.room_for<item>(2 * count_)), spare_(items_ + count_) {}

    std::span<const std::uint32_t> run(bool from_last_order) {
        const item* sorted = from_last_order ? repair_last_order() : nullptr;
        if (sorted == nullptr) sorted = sort_afresh();
        // Room comes first, so that the order and its pages cannot disagree.
        kept_.ordered_pages.reserve(kept_.pages.capacity());
        kept_.order.resize(count_);
        kept_.ordered_pages = kept_.pages;
        std::transform(sorted, sorted + count_, kept_.order.begin(), [](item each) { return Keys::index_of(each); });
        return kept_.order;
    }

private:
    [[nodiscard]] item make(std::uint32_t index) const { return keys_.make(index, matches_.place_of(index)); }

    item* append(item* to, std::uint32_t page, std::uint64_t slot_bits) const {
        for_each_bit(slot_bits, [&](unsigned slot) { *to++ = make(page * page_slots + slot); });
        return to;
    }

    // Null if too much has changed.
    const item* repair_last_order() {
        item* known_end = items_;
        item* strays_end = spare_;
        if (kept_.ordered_pages == kept_.pages) {
            for (const std::uint32_t index : kept_.order) *known_end++ = make(index);
        } else {
            for (const std::uint32_t index : kept_.order)
                if (matches_.has_page(index / page_slots) &&
                    (kept_.pages[matches_.place_of(index) / page_slots].mask & bit_at(index)) != 0)
                    *known_end++ = make(index);
            strays_end = append_newcomers(strays_end);
        }
        known_end = insert_near(known_end, strays_end);
        if (known_end == nullptr) return nullptr;
        const auto strays = static_cast<std::size_t>(strays_end - spare_);
        // The strays have left exactly their number of items free behind the others.
        if (merge_sort(spare_, known_end, strays) != spare_) std::copy_n(known_end, strays, spare_);
        for (item* to = items_ + count_; strays_end != spare_;)
            *--to = known_end != items_ && keys_.less(strays_end[-1], known_end[-1]) ? *--known_end : *--strays_end;
        return items_;
    }

    item* append_newcomers(item* to) const {
        auto old = kept_.ordered_pages.begin();
        for (const matched_page& now : kept_.pages) {
            while (old != kept_.ordered_pages.end() && old->number < now.number) ++old;
            const bool known = old != kept_.ordered_pages.end() && old->number == now.number;
            to = append(to, now.number, now.mask & ~(known ? old->mask : 0));
        }
        return to;
    }

    // An insertion sort that moves what is far from its place to the strays. Returns the end of the rest, or null.
    item* insert_near(const item* end, item*& strays_end) const {
        const item* const most_strays = spare_ + count_ / most_strays_one_in;
        if (strays_end > most_strays) return nullptr;
        constexpr auto reach = static_cast<std::ptrdiff_t>(insertion_reach);
        item* const begin = items_;
        item* sorted_end = begin;
        for (const item* from = begin; from != end; ++from) {
            const item next = *from;
            // Two are asked, since either may be the stray itself.
            const bool too_early =
                end - from > reach && keys_.less(from[reach], next) && keys_.less(from[reach - 1], next);
            if (too_early || (sorted_end - begin >= reach && keys_.less(next, sorted_end[-reach]))) [[unlikely]] {
                if (strays_end == most_strays) return nullptr;
                *strays_end++ = next;
                continue;
            }
            item* to = sorted_end++;
            for (; to != begin && keys_.less(next, to[-1]); --to) *to = to[-1];
            *to = next;
        }
        return sorted_end;
    }

    const item* sort_afresh() {
        item* to = items_;
        for (const matched_page& listed : kept_.pages) to = append(to, listed.number, listed.mask);
        if constexpr (Keys::digits != 0)
            if (count_ >= least_for_radix) return radix_sort();
        return merge_sort(items_, spare_, count_);
    }

    // It is stable, so ties stay in index order.
    const item* radix_sort() {
        constexpr unsigned digit_bits = 11;
        item* from = items_;
        item* to = spare_;
        for (unsigned shift = 0; shift != Keys::digits * digit_bits; shift += digit_bits) {
            const auto digit = [shift](item of) {
                return static_cast<std::uint32_t>(Keys::bits_of(of) >> shift) & ((1U << digit_bits) - 1);
            };
            std::array<std::uint32_t, 1U << digit_bits> starts{};
            for (std::size_t i = 0; i != count_; ++i) ++starts[digit(from[i])];
            if (starts[digit(*from)] == count_) continue;
            std::uint32_t sum = 0;
            for (std::uint32_t& start : starts) sum += std::exchange(start, sum);
            for (std::size_t i = 0; i != count_; ++i) to[starts[digit(from[i])]++] = from[i];
            std::swap(from, to);
        }
        return from;
    }

    // Returns whichever array holds the result. Unlike the standard sorts it stays in bounds whatever the keys answer,
    // and then gives the same order with every standard library.
    item* merge_sort(item* from, item* to, std::size_t count) const {
        for (std::size_t width = 1; width < count; width *= 2, std::swap(from, to))
            for (std::size_t out = 0; out != count;) {
                const std::size_t middle = std::min(out + width, count);
                const std::size_t end = std::min(middle + width, count);
                for (std::size_t left = out, right = middle; out != end; ++out) {
                    const bool from_right = left == middle || (right != end && keys_.less(from[right], from[left]));
                    to[out] = from[from_right ? right++ : left++];
                }
            }
        return from;
    }

    const match_list& matches_;
    match_buffers& kept_;
    Keys keys_;
    std::size_t count_;
    item* items_;
    item* spare_;
};

} // namespace

std::span<const std::uint32_t> sort_by_bits(const match_list& matches, const std::uint32_t* keys) {
    return sorter(matches, narrow_keys{keys}).run(true);
}

std::span<const std::uint32_t> sort_by_bits(const match_list& matches, const std::uint64_t* keys) {
    return sorter(matches, wide_keys{keys}).run(true);
}

std::span<const std::uint32_t> sort_by_comparing(const match_list& matches,
                                                 function_ref<int(std::size_t, std::size_t)> compare, bool total) {
    return sorter(matches, compared_keys{compare}).run(total);
}

bool reopen_match(tables& found, const match_list& matches, std::uint32_t index) noexcept {
    const store& world = *found.source->world;
    const std::uint32_t page = index / page_slots;
    found = tables(*found.source);
    if ((found.match(page) & bit_at(index)) == 0 || !matches.contains(world.entity_at(index))) return false;
    found.mark_dirty(page / group_pages, bit_at(page));
    return true;
}

void mark_all_dirty(const tables& found, const match_list& matches) noexcept {
    for (const matched_page& listed : matches.pages())
        found.mark_dirty(listed.number / group_pages, bit_at(listed.number));
}

} // namespace takt::detail
