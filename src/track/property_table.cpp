#include <takt/track/detail/property_table.hpp>

#include <takt/base/precondition.hpp>

#include <utility>

namespace takt::detail {

// Delegating makes the destructor run if a copy throws halfway.
property_table::property_table(const property_table& other) : property_table() {
    unknown = other.unknown;
    slots_.resize(other.slots_.size());
    used_ = other.used_;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const auto [property, lists] = other.slots_[i];
        if (property == nullptr) continue;
        if (property->clone == nullptr)
            fail("a track cannot be copied, since its property '" + property->type->display_name() + "' cannot");
        slots_[i] = {property, property->clone(lists)};
    }
}

property_table::property_table(property_table&& other) noexcept
    : unknown(std::move(other.unknown)), slots_(std::move(other.slots_)), used_(std::exchange(other.used_, 0)) {}

property_table& property_table::operator=(property_table other) noexcept {
    unknown.swap(other.unknown);
    slots_.swap(other.slots_);
    std::swap(used_, other.used_);
    return *this;
}

property_table::~property_table() {
    for (const auto [property, lists] : slots_)
        if (property != nullptr) property->destroy(lists);
}

void* property_table::probe(const property_type& property) const {
    for (std::size_t i = home_of(property); slots_[i].property != nullptr; i = (i + 1) & (slots_.size() - 1)) {
        const property_type& held = *slots_[i].property;
        if (held.name_hash == property.name_hash && held.per_direction == property.per_direction &&
            same_type(*held.type, *property.type))
            return slots_[i].lists;
    }
    return nullptr;
}

void property_table::place(slot filled) noexcept {
    std::size_t i = home_of(*filled.property);
    while (slots_[i].property != nullptr) i = (i + 1) & (slots_.size() - 1);
    slots_[i] = filled;
}

void* property_table::insert(const property_type& property) {
    if (2 * (used_ + 1) > slots_.size()) {
        const auto old = std::exchange(slots_, std::vector<slot>(slots_.empty() ? 16 : 2 * slots_.size()));
        for (const slot& filled : old)
            if (filled.property != nullptr) place(filled);
    }
    void* lists = property.create();
    place({&property, lists});
    ++used_;
    return lists;
}

void property_table::take_entries(property_table& source) {
    for (const slot& given : source.slots_)
        if (given.property != nullptr && find(*given.property) == nullptr) insert(*given.property);
    for (const auto [property, lists] : slots_)
        if (property != nullptr) property->take(lists, source.find(*property));
    unknown = std::move(source.unknown);
}

void property_table::reverse(const void* low, const void* high) {
    if (!unknown.empty())
        fail("track::reverse cannot turn the unknown property '" + unknown.front().name +
             "' round: load its type too, or call erase_unknown_properties() first");
    for (const auto [property, lists] : slots_)
        if (const char* problem = property != nullptr ? property->reversal_problem(lists, low, high) : nullptr)
            fail("track::reverse cannot turn '" + property->type->display_name() + "' round: " + problem);
    for (const auto [property, lists] : slots_)
        if (property != nullptr) property->reverse(lists, low, high);
}

} // namespace takt::detail
