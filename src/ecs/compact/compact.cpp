#include "compaction_plan.hpp"

#include <takt/base/detail/values/walk.hpp>

#include <algorithm>
#include <numeric>

// `world::compact`. As a restore does, it first builds all pages aside, which may fail, and then swaps them in.
// Shadows, baselines and marks move like any other column, so change detection sees nothing.
namespace takt {
namespace detail {
namespace {

bool holds_handles(const type_info& type) {
    return find_part(type, [](const type_info& part) { return part.kind == type_kind::entity; }).has_value();
}

bool can_copy(const type_info& type) noexcept { return type.life.copyable || type.life.trivial; }

// The lists of a relation with many targets are in the order of their handles.
void sort_links(const type_info& item, link_array& links) {
    std::vector<std::uint32_t> order(links.count);
    std::iota(order.begin(), order.end(), 0U);
    const auto handle_at = [&](std::uint32_t position) { return links.key(item.size, position); };
    if (std::ranges::is_sorted(order, {}, handle_at)) return;
    std::ranges::sort(order, {}, handle_at);
    link_array sorted;
    const scope_guard release{[&] { sorted.release(item); }};
    for (const std::uint32_t position : order) sorted.insert(item, sorted.count, links.at(item.size, position), true);
    std::swap(links, sorted);
}

class compaction {
public:
    explicit compaction(registry& world) : world_(world), plan_(world) {}
    compaction(const compaction&) = delete;
    compaction& operator=(const compaction&) = delete;
    ~compaction() {
        for (resource_slot* slot : slots_) slot->unstage();
        for (const staged_page& page : pages_) {
            if (!committed_ && !can_copy(page.values->type)) move_back(page);
            page.values->drop_page(page.contents);
        }
    }

    entity_remap run() {
        if (plan_.remap.size() == 0) return {};
        world_.ids.reserve_groups((plan_.page_end() + group_pages - 1) / group_pages);
        world_.flush_writes(open_writes::end);
        for (resource_slot* slot : world_.types.resources()) stage(*slot);
        for (column* values : world_.types.columns()) stage(*values);
        commit();
        remap_in_place();
        return std::move(plan_.remap);
    }

private:
    struct staged_page {
        column* values;
        std::uint32_t number;
        cell contents; ///< After the commit: what the page held before.
    };

    void remap(const type_info& type, void* value) const {
        for_each_entity_field(type, value, [this](entity& handle) { handle = plan_.remap(handle); });
        const bool is_link = type.id.role == link_role || type.id.role == link_target_role;
        if (is_link && type.fields[0].type().sequence != nullptr)
            sort_links(link_item_type(type), *static_cast<link_array*>(value));
    }

    // Inputs come from outside, and a scratch means nothing after its tick. The running system may be reading an inbox.
    void stage(resource_slot& slot) {
        if (slot.value == nullptr || slot.kind == slot_kind::input || slot.kind == slot_kind::scratch) return;
        if (!holds_handles(slot.type)) return;
        if (!can_copy(slot.type) || (slot.key.part != system_part::none && slot.key.part != system_part::local))
            return slots_in_place_.push_back(&slot);
        resource_slot copy(world_.memory(), slot.type);
        copy.set_copy(slot.value);
        remap(slot.type, copy.value);
        slots_.push_back(&slot);
        slot.stage_move(copy.value);
    }

    void stage(column& values) {
        if (values.kind == column_kind::living) {
            for (std::uint32_t page = 0; page < plan_.page_end(); page += group_pages)
                values.open_group(page / group_pages);
            return;
        }
        // A world without the system that reads them keeps marks past the end of their entity.
        std::vector<std::uint64_t> masks;
        values.for_each_page([&](std::uint32_t page) {
            masks.resize(std::max<std::size_t>({masks.size(), plan_.page_end(), page + 1}));
            for_each_bit(values.mask(page) & world_.living_column().mask(page), [&](unsigned slot) {
                const std::uint32_t to = plan_.target_of(page * page_slots + slot);
                masks[to / page_slots] |= bit_at(to);
            });
        });
        const bool has_handles = !masks.empty() && holds_handles(values.type);
        if (has_handles && !can_copy(values.type)) columns_in_place_.push_back(&values);
        for (std::uint32_t page = 0; page != masks.size(); ++page)
            if ((masks[page] | values.mask(page)) != 0) stage(values, page, masks[page], has_handles);
    }

    void stage(column& values, std::uint32_t page, std::uint64_t mask, bool has_handles) {
        values.open_group(page / group_pages);
        cell& built = pages_.emplace_back(staged_page{&values, page, {values.tag ? mask : 0, nullptr}}).contents;
        if (values.tag) return;
        const bool copies = can_copy(values.type);
        for_each_bit(mask, [&](unsigned slot) {
            built = values.with_value(built, slot, {values.at(plan_.sources[page * page_slots + slot]), !copies});
            if (has_handles && copies) remap(values.type, values.at(built, slot));
        });
    }

    void move_back(const staged_page& page) const noexcept {
        const column& values = *page.values;
        for_each_bit(page.contents.mask, [&](unsigned slot) {
            void* const home = values.at(plan_.sources[page.number * page_slots + slot]);
            destroy_value(values.type, home);
            move_construct(values.type, home, values.at(page.contents, slot));
        });
    }

    void commit() noexcept {
        committed_ = true;
        for (std::uint32_t page = 0; page != plan_.page_end(); ++page) {
            if (plan_.shapes[page] == 0 && world_.living_column().mask(page) == 0) continue;
            world_.ids.install(page, &plan_.generations[std::size_t{page} * page_slots], plan_.shapes[page]);
            world_.living->group_of(page).mark_dirty(bit_at(page));
        }
        world_.ids.find_page_end();
        for (staged_page& page : pages_) {
            page.contents = page.values->swap_in(page.number, page.contents);
            page.values->group_of(page.number).mark_dirty(bit_at(page.number));
        }
        for (resource_slot* slot : slots_) slot->commit();
        slots_.clear();
        world_.note_change();
        world_.note_layout();
    }

    void remap_in_place() const {
        for (resource_slot* slot : slots_in_place_) {
            slot->mark_dirty();
            remap(slot->type, slot->value);
        }
        for (column* values : columns_in_place_)
            values->for_each_page([&](std::uint32_t page) {
                for_each_bit(values->mask(page),
                             [&](unsigned slot) { remap(values->type, values->edit(page * page_slots + slot)); });
            });
    }

    registry& world_;
    compaction_plan plan_;
    std::vector<staged_page> pages_;
    std::vector<resource_slot*> slots_;
    // What cannot be copied aside.
    std::vector<resource_slot*> slots_in_place_;
    std::vector<column*> columns_in_place_;
    bool committed_ = false;
};

} // namespace
} // namespace detail

entity_remap world::compact() {
    detail::check_change(*store_);
    detail::registry& self = detail::registry_of(*this);
    detail::require(!self.observers.running(), "a world cannot be compacted inside an observer");
    if (self.owner != nullptr) self.owner->check_no_commands_wait();
    const detail::guard_scope user_code({detail::access_guard::kind::lifetime, store_});
    return detail::compaction(self).run();
}

} // namespace takt
