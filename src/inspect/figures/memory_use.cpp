#include "memory_use.hpp"

#include "inspect/slot_masks.hpp"

#include <algorithm>

namespace takt::detail::inspector {

column_use use_of(world_view world, const column& values) {
    column_use use{"(entities)"};
    use.bytes = world.bytes_of(values);
    values.for_each_page([&](std::uint32_t page) {
        use.values += bit_count(values.mask(page));
        ++use.pages;
    });
    if (values.kind != column_kind::component) return use;
    use.name = values.type.display_name();
    use.size = values.tag ? 0 : values.type.size;
    if (values.tag) use.remarks.emplace_back("tag");
    if (values.boxed) use.remarks.emplace_back("boxed");
    if (!values.state) use.remarks.emplace_back("transient");
    if (values.tracking) use.remarks.emplace_back("tracked");
    return use;
}

memory_use memory_of(const takt::world& world) {
    const world_view all(world);
    memory_use memory{{use_of(all, all.living())}};
    for (const auto* values : all.columns())
        if (values->kind == column_kind::component) memory.columns.push_back(use_of(all, *values));
    std::sort(memory.columns.begin() + 1, memory.columns.end(), [](const column_use& a, const column_use& b) {
        return std::tie(b.bytes, a.name) < std::tie(a.bytes, b.name);
    });
    for (const column_use& use : memory.columns) memory.bytes += use.bytes;
    return memory;
}

} // namespace takt::detail::inspector
