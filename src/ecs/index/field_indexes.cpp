#include "field_indexes.hpp"

#include "ecs/tracking/tracking.hpp"

namespace takt::detail {
namespace {

// The lock is held for as long as a lookup that follows writes reads its table.
std::unique_lock<std::recursive_mutex> bring_up_to_date(const store& world, field_indexes& all, bool recheck) {
    for (const access_guard* around = this_thread.innermost; around != nullptr; around = around->outer)
        require(around->what != access_guard::kind::lifetime || around->world != &world,
                "a component's constructor, assignment or destructor cannot use a field_index: use an observer");
    if (rule_against_read(all.values()) != nullptr)
        refuse("this field_index shows the present, so a par_each body cannot use it while the loop writes the "
               "component: take it in a system without takt::world&, or use each",
               &all.values().type);
    std::unique_lock lock(registry_of(world).read_mutex);
    all.update_open(recheck);
    return lock;
}

} // namespace

field_indexes::field_indexes(registry& world, column& values)
    : world_(world), values_(values), tables_(&world.memory()), groups_(&world.memory()) {
    values.watch(); // an inline spawn counts on a dirty bit that it set earlier
}

const key_table& field_indexes::table_for(const field_description& field) {
    for (const owned<key_table>& known : tables_)
        if (&known->field() == &field) return *known;
    tables_.push_back(make_owned<key_table>(world_.memory(), world_.memory(), field));
    mark_all_pending();
    return *tables_.back();
}

void field_indexes::mark_all_pending() noexcept {
    values_.for_each_page(
        [&](std::uint32_t page) { values_.group_of(page).add_pending(follower::field_index, bit_at(page)); });
}

// A tracker lists writable lookups in place of dirty bits, and may have done so unseen since it began.
void field_indexes::stop_listing_lookups() noexcept {
    if (!values_.tracking || values_.lookups_end == values_.tracking->lookups.data()) return;
    std::uint32_t* const first = values_.tracking->lookups.data();
    for (const std::uint32_t index : std::span(first, values_.next_lookup))
        if (holds(values_, index)) values_.group_of(index / page_slots).mark_dirty(bit_at(index / page_slots));
    values_.next_lookup = values_.lookups_end = first;
    mark_all_pending();
}

void field_indexes::return_dirty_bits() noexcept {
    if (!holds_bits_) return;
    holds_bits_ = false;
    for (std::uint32_t g = 0; g != groups_.size(); ++g)
        if (const std::uint64_t held = std::exchange(groups_[g].held, 0); held != 0 && values_.uses_group(g))
            values_.groups[g]->mark_dirty(held);
}

void field_indexes::update_pending() {
    const guard_scope user_code({access_guard::kind::lifetime, &world_});
    for (std::uint32_t g = 0; g != groups_.size(); ++g) {
        group& pages = *values_.groups[g];
        std::uint64_t& listed = groups_[g].listed;
        // `shrink_to_fit` frees an empty group with its pending bits.
        const std::uint64_t stale = pages.pending(follower::field_index) | (listed & ~pages.occupied());
        if (stale == 0) continue;
        listed |= pages.occupied();
        for_each_bit(stale, [&](unsigned at) {
            for (const owned<key_table>& table : tables_) table->update(values_, g * group_pages + at);
        });
        listed = pages.occupied();
        if (values_.uses_group(g)) pages.drop_pending(follower::field_index, all_bits);
    }
}

void field_indexes::update_closed() {
    const std::lock_guard lock(mutex_);
    groups_.resize(values_.group_count());
    stop_listing_lookups();
    values_.flush_dirty(open_writes::end);
    update_pending();
}

void field_indexes::update_open(bool recheck) {
    const std::lock_guard lock(mutex_);
    groups_.resize(values_.group_count());
    stop_listing_lookups();
    if (recheck) return_dirty_bits();
    bool took = false;
    for (std::uint32_t g = 0; g != groups_.size(); ++g) {
        group& pages = *values_.groups[g];
        if (pages.dirty() == 0) continue;
        groups_[g].held |= pages.dirty();
        pages.flush_dirty(open_writes::end);
        took = holds_bits_ = true;
    }
    if (took) world_.note_flush();
    update_pending();
}

field_lookup::field_lookup(store& world, const field_description& field) : world_(&world) {
    registry& self = registry_of(world);
    column& values = self.types.column_for(*field.component);
    if (!values.by_field) values.by_field = make_owned<field_indexes>(self.memory(), self, values);
    all_ = values.by_field.get();
    table_ = &all_->table_for(field);
}

void field_lookup::catch_up() const { bring_up_to_date(*world_, *all_, true); }

void field_lookup::start_system(bool follow) {
    all_->update_closed();
    follows_ = follow;
}

std::size_t field_lookup::count(const void* key) const {
    const auto lock = follows_ ? bring_up_to_date(*world_, *all_, false) : std::unique_lock<std::recursive_mutex>();
    const key_table::entry* found = table_->find(key);
    return found != nullptr ? found->count : 0;
}

std::uint64_t field_lookup::seek(const void* key, std::uint32_t from, std::uint32_t& page) const {
    const auto lock = follows_ ? bring_up_to_date(*world_, *all_, false) : std::unique_lock<std::recursive_mutex>();
    const key_table::entry* found = table_->find(key);
    if (found == nullptr) return 0;
    const std::uint32_t first = from / page_slots;
    for (auto at = from == 0 ? found->pages.begin() : first_page_from(found->pages, first); at != found->pages.end();
         ++at) {
        page = at->page;
        if (const std::uint64_t slot_bits =
                at->slot_bits & (page == first ? all_bits << (from % page_slots) : all_bits))
            return slot_bits;
    }
    return 0;
}

} // namespace takt::detail
