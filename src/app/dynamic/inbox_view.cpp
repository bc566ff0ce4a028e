#include "inbox_view.hpp"

#include "ecs/storage/values.hpp"

#include <takt/base/detail/scope_guard.hpp>

namespace takt::detail {
namespace {

/// The two may overlap, if `to` comes first.
void assign_block(void* to, const_block from) {
    const type_info& type = *from.element;
    if (type.life.trivial) {
        if (from.count != 0) std::memmove(to, from.first, from.count * type.size);
        return;
    }
    for (std::size_t i = 0; i != from.count; ++i)
        assign_value(type, mutable_block{&type, to, from.count}[i].address, from[i].address);
}

} // namespace

inbox_view::inbox_view(value_slot& of) noexcept
    : slot_(static_cast<resource_slot&>(of)), items_{slot_.type.fields[0].type(), slot_.type.fields[0].of(of.value)},
      batches_(*static_cast<std::vector<inbox_batch>*>(slot_.type.fields[1].of(of.value))),
      missed_(*static_cast<std::uint64_t*>(slot_.type.fields[2].of(of.value))) {}

const_block inbox_view::items() const noexcept { return items_.elements().block(); }

void inbox_view::append(const_block more, send_time when, std::uint64_t backlog) const {
    slot_.mark_dirty();
    if (const std::size_t old = expire_batches(batches_, items_.size(), when.tick, backlog); old != 0) {
        const const_block all = items();
        assign_block(const_cast<void*>(all.first), {all.element, all[old].address, all.count - old});
        items_.truncate(all.count - old);
        missed_ += old;
    }
    inbox_batch& batch = open_batch(batches_, when);
    const std::size_t held = items_.size();
    scope_guard undo{[&] { items_.truncate(held); }};
    items_.type.sequence->resize(items_.address, held + more.count);
    assign_block(const_cast<void*>(items()[held].address), more);
    undo.dismiss();
    batch.count += more.count;
}

void inbox_view::clear() const {
    if (items_.size() == 0 && batches_.empty() && missed_ == 0) return;
    slot_.mark_dirty();
    items_.truncate(0);
    batches_.clear();
    missed_ = 0;
}

void inbox_view::drop_after(send_time now) const {
    items_.truncate(items_.size() - take_back_batches(batches_, items_.size(), now));
}

} // namespace takt::detail
