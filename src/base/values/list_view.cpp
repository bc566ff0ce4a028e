#include <takt/base/detail/values/walk.hpp>

#include <takt/base/detail/scope_guard.hpp>

namespace takt::detail {
namespace {

mutable_value writable(const_value value) noexcept { return {value.type, const_cast<void*>(value.address)}; }

bool change_bit(mutable_value bits, std::size_t index, element_use use) {
    const collection_info& info = *bits.type->collection;
    bool on = info.bit(bits.address, index);
    const bool go_on = use({&info.element(), &on});
    info.set_bit(bits.address, index, on);
    return go_on;
}

mutable_block edit_page(mutable_value paged, std::size_t page) {
    paged_store& pages = *static_cast<paged_store*>(paged.address);
    return {&paged.type->collection->held(), pages.edit_page(page), pages.length_of(page)};
}

mutable_value edit_element(mutable_value paged, std::size_t index) {
    return edit_page(paged, index / paged_store::page_size)[index % paged_store::page_size];
}

/// Calls `use` on the elements of a list from `first` to before `end`.
bool change_range(mutable_value list, std::size_t first, std::size_t end, element_use use) {
    if (list.type->collection->bit != nullptr || is_paged(*list.type)) {
        for (std::size_t i = first; i != end; ++i)
            if (!(is_paged(*list.type) ? use(edit_element(list, i)) : change_bit(list, i, use))) return false;
        return true;
    }
    element_cursor rest({list.type, list.address}, false);
    for (std::size_t i = 0; i != end; ++i) {
        const const_value element = rest.next();
        if (i >= first && !use(writable(element))) return false;
    }
    return true;
}

/// The elements of a set or map, which has been left empty.
class taken_elements {
public:
    taken_elements(const mutable_list& from, bool canonical, std::size_t buckets)
        : memory_(from.size() * from.element_type().size, from.element_type().alignment),
          all_{&from.element_type(), memory_.data(), 0} {
        const collection_info& info = *from.type.collection;
        scope_guard undo([&] {
            info.clear(from.address, 0);
            destroy();
        });
        for (element_cursor rest({&from.type, from.address}, canonical); rest.left() != 0; ++all_.count)
            info.take(rest.next().address, all_[all_.count].address);
        info.clear(from.address, buckets);
        undo.dismiss();
    }
    taken_elements(const taken_elements&) = delete;
    taken_elements& operator=(const taken_elements&) = delete;
    ~taken_elements() { destroy(); }

    [[nodiscard]] const mutable_block& all() const noexcept { return all_; }

private:
    void destroy() const noexcept {
        for (std::size_t i = 0; i != all_.count && !all_.element->life.trivial; ++i)
            all_.element->life.destroy(all_[i].address);
    }

    borrowed_memory memory_;
    mutable_block all_;
};

} // namespace

element_cursor::element_cursor(const_value collection, bool canonical)
    : run_{&collection.type->collection->held(), nullptr, 0} {
    const collection_info& info = *collection.type->collection;
    const std::size_t count = info.size(collection.address);
    if (count == 0) return;
    if (info.paged) {
        pages_ = static_cast<const paged_store*>(collection.address);
        later_count_ = count;
        start_run();
        return;
    }
    memory_ = borrowed_memory(count * (info.bit != nullptr ? sizeof(bool) : sizeof(void*)));
    info.gather(collection.address, memory_.data());
    if (info.bit != nullptr) {
        run_ = {run_.element, memory_.data(), count};
        return;
    }
    auto* const addresses = static_cast<const void**>(memory_.data());
    if (canonical && info.unordered)
        std::sort(addresses, addresses + count,
                  [&](const void* a, const void* b) { return order_values(*run_.element, a, b) < 0; });
    later_ = addresses;
    later_count_ = count;
    start_run();
}

void element_cursor::start_run() noexcept {
    if (pages_ != nullptr) {
        const std::size_t page = (pages_->size() - later_count_) / paged_store::page_size;
        run_ = {run_.element, pages_->page(page), pages_->length_of(page)};
        later_count_ -= run_.count;
        return;
    }
    run_ = {run_.element, *later_, 1};
    while (run_.count != later_count_ && later_[run_.count] == run_[run_.count].address) ++run_.count;
    later_ += run_.count;
    later_count_ -= run_.count;
}

const_value element_at(const_value collection, std::size_t index) {
    static constexpr bool truths[] = {false, true};
    const collection_info& info = *collection.type->collection;
    if (info.bit != nullptr) return {&info.held(), &truths[info.bit(collection.address, index) ? 1 : 0]};
    if (info.at != nullptr) return {&info.held(), info.at(collection.address, index)};
    element_cursor rest(collection, true);
    while (index-- != 0) rest.skip(1);
    return rest.next();
}

void change_element(mutable_value collection, std::size_t index, function_ref<void(mutable_value)> use) {
    const collection_info& info = *collection.type->collection;
    require(info.clear == nullptr, "the elements of a set or map are not changed in their places");
    if (info.paged) return use(edit_element(collection, index));
    if (info.bit == nullptr) return use({&info.held(), info.at(collection.address, index)});
    change_bit(collection, index, [&](mutable_value bit) {
        use(bit);
        return true;
    });
}

bool change_elements(mutable_value collection, element_use use) {
    const mutable_list list{*collection.type, collection.address};
    if (!list.is_keyed()) return change_range(collection, 0, list.size(), use);
    bool go_on = true;
    rebuild(list, [&](mutable_value element) {
        go_on = go_on && use(element);
        return true;
    });
    return go_on;
}

bool assign_elements(mutable_value collection, std::size_t count, bool count_is_good, element_use fill) {
    const collection_info& info = *collection.type->collection;
    if (info.fixed) return change_range(collection, 0, count, fill);
    if (info.clear != nullptr) {
        info.clear(collection.address, count_is_good ? count : 0);
        temporary_value next(info.element());
        while (count-- != 0)
            if (!fill(next.make_default()) || !info.insert(collection.address, next.get().address)) return false;
        return true;
    }
    info.resize(collection.address, 0);
    for (std::size_t done = 0; done != count;) {
        const std::size_t end = count_is_good ? count : std::min(count, 2 * done + 1);
        info.resize(collection.address, end);
        if (!change_range(collection, done, end, fill)) return false;
        done = end;
    }
    return true;
}

bool assign_runs(mutable_value list, std::size_t count, function_ref<bool(const mutable_block&)> fill_block,
                 element_use fill) {
    const collection_info& info = *list.type->collection;
    if (info.size(list.address) != 0) info.resize(list.address, 0);
    if (count == 0) return true;
    info.resize(list.address, count);
    std::size_t done = 0;
    if (info.paged) {
        while (done < count && fill_block(edit_page(list, done / paged_store::page_size)))
            done += paged_store::page_size;
    } else {
        for (element_cursor rest({list.type, list.address}, false); done != count;) {
            const const_block run = rest.block();
            if (!fill_block({run.element, const_cast<void*>(run.first), run.count})) break;
            rest.skip(run.count);
            done += run.count;
        }
    }
    return done >= count || change_range(list, done, count, fill);
}

const type_info& key_type_of(const_list keyed) noexcept {
    return keyed.is_map() ? keyed.element_type().fields[0].type() : keyed.element_type();
}

const_value key_of(const_list keyed, const_value element) noexcept {
    return keyed.is_map() ? const_record{*element.type, element.address}[0] : element;
}

mutable_value mapped_of(const_value element) noexcept {
    return writable(const_record{*element.type, element.address}[1]);
}

bool insert_element(mutable_list keyed, element_use fill) {
    temporary_value next(keyed.element_type());
    return fill(next.make_default()) && keyed.type.collection->insert(keyed.address, next.get().address);
}

void rebuild(mutable_list keyed, element_use keep) {
    if (keyed.type.collection->insert == nullptr)
        fail("the keys of '" + keyed.type.display_name() + "' cannot be changed, as its elements cannot be moved");
    const taken_elements taken(keyed, true, 0);
    for (std::size_t i = 0; i != taken.all().count; ++i)
        if (keep(taken.all()[i])) keyed.type.collection->insert(keyed.address, taken.all()[i].address);
}

std::uint64_t hash_of_order(const_list list) {
    std::uint64_t hash = 0;
    for (element_cursor rest({&list.type, list.address}, false); rest.left() != 0;) {
        const const_value element = rest.next();
        hash = hash * 31 + hash_value(*element.type, element.address);
    }
    return hash;
}

// Most containers put a new element first and a few put it last, so one of the two directions changes the order. With
// open addressing only the number of buckets does.
void reorder(mutable_list keyed, std::uint64_t unwanted) {
    for (std::size_t attempt = 0; attempt != 4 && keyed.size() > 1; ++attempt) {
        const taken_elements taken(keyed, false, (keyed.size() + 4) << (2 + attempt));
        const std::size_t count = taken.all().count;
        for (std::size_t i = 0; i != count; ++i)
            keyed.type.collection->insert(keyed.address, taken.all()[attempt % 2 == 0 ? i : count - 1 - i].address);
        if (hash_of_order({keyed.type, keyed.address}) != unwanted) return;
    }
}

} // namespace takt::detail
