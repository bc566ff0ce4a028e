#include "plain_columns.hpp"

#include "state/codec/flat_layout.hpp"

#include "ecs/registry.hpp"

namespace takt::detail::saves {
namespace {

// Stands in for the world's owner, to learn of the moment at which the restore can no longer fail.
class plain_restore final : public world_owner {
public:
    explicit plain_restore(registry& world) noexcept : world_(world), owner_(std::exchange(world.owner, this)) {}
    plain_restore(const plain_restore&) = delete;
    plain_restore& operator=(const plain_restore&) = delete;

    ~plain_restore() {
        world_.owner = owner_;
        for (const old_page& old : old_) old.target->set_cell(old.page, old.slots);
        for (const new_page& next : new_)
            if (next.block != next.target->cell_of(next.from->page).data)
                next.target->drop_page({next.from->mask, next.block});
    }

    void stage(const plain_column& saved) {
        column& values = world_.column_for(*saved.type);
        values.for_each_page([&](std::uint32_t page) { old_.push_back({&values, page, values.cell_of(page)}); });
        make_room(new_, saved.part->pages.size());
        world_.ids.reserve_groups(saved.part->pages.back().page / group_pages + std::size_t{1});
        for (const saved_page& page : saved.part->pages) {
            void* block = values.open_group(page.page / group_pages).cells[page.page % group_pages].data;
            new_.push_back({&values, &page, block != nullptr ? block : values.build_page(page.mask, nullptr).data});
        }
    }

    /// Hides the old pages from the restore, which would free the blocks that are about to be filled.
    void set_aside() noexcept {
        for (const old_page& old : old_) old.target->set_cell(old.page, {});
    }

private:
    struct old_page {
        column* target;
        std::uint32_t page;
        cell slots;
    };
    struct new_page {
        column* target;
        const saved_page* from;
        void* block;
    };

    void check_idle() const override {
        if (owner_ != nullptr) owner_->check_idle();
    }

    void restored(bool own) override {
        for (const auto& [target, from, block] : new_) {
            const std::size_t size = target->type.size;
            const char* next = from->values.data();
            for_each_bit_run(from->mask, [&, to = static_cast<char*>(block)](unsigned first, unsigned count) {
                std::memcpy(to + first * size, next, count * size);
                next += count * size;
            });
            target->set_cell(from->page, {from->mask, block});
        }
        for (const old_page& old : old_)
            if (old.target->mask(old.page) == 0) old.target->drop_page(old.slots);
        old_.clear();
        new_.clear();
        if (owner_ != nullptr) owner_->restored(own);
    }

    registry& world_;
    world_owner* owner_;
    std::vector<old_page> old_;
    std::vector<new_page> new_;
};

} // namespace

void restore_with(world& into, const snapshot& rest, std::span<const plain_column> columns) {
    plain_restore plain(registry_of(into));
    for (const plain_column& each : columns) plain.stage(each);
    plain.set_aside();
    into.restore(rest);
}

} // namespace takt::detail::saves
