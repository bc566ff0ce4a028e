#include "load_memory.hpp"

#include "value_loader.hpp"

#include <algorithm>

namespace takt::detail::saves {

std::uint64_t memory_of_ids(const save_file& file) noexcept {
    const std::uint64_t groups = (file.ids.size() + group_pages - 1) / group_pages;
    // Beside its generations and living mask, a group has a word in each shape and two in each column.
    return groups * (group_pages * (page_slots * sizeof(std::uint32_t) + 48) + 8 * std::uint64_t{file.shapes.size()} +
                     16 * std::uint64_t{file.parts.size()});
}

std::uint64_t memory_of_pages(const column& values, const saved_part& part) noexcept {
    std::uint64_t slots = 0;
    std::uint64_t groups = 0;
    std::uint32_t last_group = no_page;
    for (const saved_page& page : part.pages) {
        slots += values.boxed ? static_cast<unsigned>(std::popcount(page.mask)) : page_slots;
        if (std::exchange(last_group, page.page / group_pages) != page.page / group_pages) ++groups;
    }
    return (values.tag ? 0 : slots) * (values.type.size + (values.boxed ? 4 * sizeof(void*) : 0)) +
           groups * sizeof(group);
}

// Each element of a list has saved bytes that belong to no list inside it, so no byte is counted twice.
double value_loader::most_memory_for(std::uint64_t bytes) {
    for (std::size_t known = 0; std::exchange(known, conversions_.size()) != conversions_.size();)
        for (auto& [types, how] : conversions_)
            if (!how.prepared) prepare(how);
    auto plans = static_cast<double>(rules_.memory_limit - memory_left_);
    double per_byte = 1;
    double per_byte_of_choices = 0; // the number of an alternative may be all the bytes of an element too
    for (const auto& [types, how] : conversions_) {
        const saved_type& from = types_[how.from];
        if (from.fixed) plans += static_cast<double>(from.size) * 2 * sizeof(copy_plan::copy);
        if (form_of(how.to.kind) == value_form::list && from.kind != type_kind::array)
            per_byte = std::max(per_byte, static_cast<double>(element_memory(how) + memory_past_elements(how)) /
                                              static_cast<double>(types_[how.element->from].size));
        if (from.kind == type_kind::variant)
            for (const conversion::field_step& step : how.fields)
                if (step.how != nullptr) per_byte_of_choices = std::max(per_byte_of_choices, step.how->to.size / 4.0);
    }
    return plans + (per_byte + per_byte_of_choices) * static_cast<double>(bytes);
}

bool surely_fits(world_view saved, const save_file& file, const schema_rules& rules, const save_meanings& names) {
    value_loader values(file.types, rules, file.schema_version);
    std::uint64_t outside = memory_of_ids(file);
    std::uint64_t variable_bytes = 0;
    for (std::size_t i = 0; i != file.parts.size(); ++i) {
        const saved_part& part = file.parts[i];
        const meaning& today = names.parts[i];
        if (part.kind == part_kind::marks) {
            outside += memory_of_pages(*saved.find_marks(today.key), part);
            continue;
        }
        outside += part.is_column() ? memory_of_pages(*saved.find_column(*today.type), part) : today.type->size;
        values.conversion_for(part.type, *today.type);
        if (file.types[part.type].fixed) continue;
        variable_bytes += part.value.size();
        for (const saved_page& page : part.pages) variable_bytes += page.values.size();
    }
    const double most = static_cast<double>(outside) + values.most_memory_for(variable_bytes);
    return !values.failed() && most < static_cast<double>(rules.memory_limit);
}

} // namespace takt::detail::saves
