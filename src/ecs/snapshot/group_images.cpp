#include "snapshot_store.hpp"

#include <algorithm>

// The life of a `group_image`: how it gets its pages, shares them, and gives them up.
namespace takt::detail {
namespace {

// Fewer pages are not worth keeping together.
constexpr int least_spare_pages = 8;

// Last page first, so that the blocks are handed out again in ascending order.
void give_back_pages(group_image& image, std::uint64_t pages) noexcept {
    image.counted &= ~pages;
    while (pages != 0) {
        const auto at = static_cast<unsigned>(63 - std::countl_zero(pages));
        pages ^= bit_at(at);
        image.pages[at]->home->give_back(image.pages[at]);
    }
}

group_image* take_spare_group(image_set& of, std::size_t index) noexcept {
    --of.spare_group_count;
    return std::exchange(of.spare_groups[index], of.spare_groups[index]->next_spare);
}

// The borrower gets the references to the pages that it has from this image, and borrows the rest from further back.
void leave_chain(group_image& image) noexcept {
    group_image* next = image.borrower;
    if (next != nullptr) {
        const std::uint64_t handed_on = image.counted & next->occupied & ~next->counted;
        image.counted ^= handed_on;
        next->counted |= handed_on;
        const bool borrows_more = (next->occupied & ~next->counted) != 0;
        next->lender = borrows_more ? image.lender : nullptr;
        if (!borrows_more) next = nullptr;
    }
    if (image.lender != nullptr) image.lender->borrower = next;
    image.lender = image.borrower = nullptr;
}

} // namespace

void share_pages(image_set& of, group_image& from, group_image& with, std::uint64_t pages) noexcept {
    if (pages == 0) return;
    for_each_bit_run(pages, [&](unsigned first, unsigned count) {
        std::copy_n(from.masks + first, count, with.masks + first);
        std::copy_n(from.pages + first, count, with.pages + first);
    });
    with.occupied |= pages;
    if (from.borrower == nullptr) {
        from.borrower = &with;
        with.lender = &from;
    } else {
        for_each_bit(pages, [&](unsigned at) { ++with.pages[at]->references; });
        with.counted |= pages;
        of.extra_references += static_cast<unsigned>(std::popcount(pages));
    }
}

group_image* snapshot_store::new_group() {
    for (auto each = columns.begin(); groups_.exhausted() && spare_groups_ != 0; ++each) break_up_spare(*each);
    return ::new (groups_.take()) group_image;
}

group_image* snapshot_store::new_group(image_set& of, std::uint32_t index, std::uint64_t pages, std::size_t bytes) {
    group_image* image = nullptr;
    if (of.spare_groups[index] != nullptr && std::popcount(pages) >= least_spare_pages) {
        image = take_spare_group(of, index);
        --spare_groups_;
        image->references = 1;
        give_back_pages(*image, image->counted & ~pages);
    } else {
        image = new_group();
    }
    scope_guard undo{[&] { drop(of, index, image); }};
    for_each_bit(pages & ~image->counted, [&](unsigned at) {
        if (of.spare_group_count != 0 && of.page_pool->exhausted()) break_up_spare(of);
        image->pages[at] = new_image(of, bytes);
        image->counted |= bit_at(at);
    });
    undo.dismiss();
    image->occupied = pages;
    return image;
}

void snapshot_store::break_up_spare(image_set& of) noexcept {
    if (of.spare_group_count == 0) return;
    while (of.spare_groups[of.next_to_break_up] == nullptr)
        of.next_to_break_up = (of.next_to_break_up + 1) % of.spare_groups.size();
    group_image* image = take_spare_group(of, of.next_to_break_up);
    --spare_groups_;
    give_back_pages(*image, image->counted);
    groups_.give_back(image);
}

void snapshot_store::drop(image_set& of, std::uint32_t index, group_image* image) noexcept {
    if (image == nullptr || --image->references != 0) return;
    leave_chain(*image);
    if (of.extra_references != 0)
        for_each_bit(image->counted, [&](unsigned at) {
            if (image->pages[at]->references == 1) return;
            --image->pages[at]->references;
            --of.extra_references;
            image->counted ^= bit_at(at);
        });
    if (!of.type.life.trivial) {
        for_each_bit(image->counted, [&](unsigned at) {
            std::size_t packed = 0;
            for_each_bit(image->masks[at], [&](unsigned slot) {
                destroy_value(of.type, image->pages[at]->values + (of.boxed ? packed++ : slot) * of.type.size);
            });
        });
    } else if (!of.boxed && std::popcount(image->counted) >= least_spare_pages) {
        image->next_spare = std::exchange(of.spare_groups[index], image);
        ++of.spare_group_count;
        ++spare_groups_;
        return;
    }
    give_back_pages(*image, image->counted);
    groups_.give_back(image);
}

} // namespace takt::detail
