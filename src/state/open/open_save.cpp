#include "state/load/name_resolver.hpp"
#include "state/load/system_values.hpp"
#include "table_types.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/state/open_save.hpp>

#include <set>

namespace takt {
namespace detail::saves {
namespace {

// A world looks through all the types inside each of its own, several times.
constexpr std::size_t most_types_in_all_parts = std::size_t{1} << 20;

meaning meaning_of_named(const saved_part& part, const table_types& types) {
    const std::string name(part.name);
    if (name == timeline_slot) return {&type_of<timeline>(), name};
    if (name == schedule_slot) return {&type_of<schedule_state>(), name};
    if (is_external_name(name)) return {&type_of<external_image>(), name};
    const std::optional<system_key> key = system_key::of_slot(part.name);
    return key ? meaning{&types.entry(part.type), name, *key} : meaning{};
}

// Of two readings, the right one has the shorter name for the component, as no such name holds a slash.
meaning meaning_of_marks(const saved_part& part, table_types& types) {
    const std::vector<system_key> readings = system_key::of_marks(part.name);
    if (readings.empty()) return {};
    const system_key key = std::ranges::min(readings, {}, [](const system_key& each) { return each.subject.size(); });
    return {types.component(key.subject), std::string(part.name), key};
}

meaning meaning_of(const saved_part& part, table_types& types) {
    switch (part.kind) {
    case part_kind::component: return {types.component(part.name), std::string(part.name)};
    case part_kind::resource: return {types.resource(part), std::string(part.name)};
    case part_kind::marks: return meaning_of_marks(part, types);
    case part_kind::named: break;
    }
    return meaning_of_named(part, types);
}

std::string check_extent(const save_meanings& found) {
    std::set<const type_info*> seen;
    std::size_t total = 0;
    for (const meaning& each : found.parts) {
        if (!seen.insert(each.type).second) continue;
        if (std::string problem = too_many_types_in(*each.type); !problem.empty()) return problem;
        if (!for_each_type_in(*each.type, [&](const type_info&) { return ++total <= most_types_in_all_parts; }))
            return "its components and resources have more than 1,048,576 types inside them";
    }
    return {};
}

result<save_meanings> find_meanings(const save_file& file, table_types& types, std::size_t memory_limit) {
    const std::size_t largest_size = std::min(memory_limit, save_schema::default_memory_limit);
    if (std::string problem = types.make(largest_size); !problem.empty()) return error{{}, {}, std::move(problem)};
    const auto refuse = [](std::string_view name) {
        return error{{}, {}, "holds '" + std::string(name) + "' in a form that Takt does not write"};
    };
    save_meanings found;
    for (const saved_part& part : file.parts) {
        if (found.parts.emplace_back(meaning_of(part, types)).type == nullptr) return refuse(part.name);
        if (part.kind == part_kind::named && part.name == schedule_slot)
            found.flags = peek<schedule_state>(file, part, memory_limit);
    }
    std::set<std::string_view> in_shapes;
    for (const std::vector<std::string_view>& members : file.shapes) {
        std::vector<const type_info*>& shape = found.shapes.emplace_back();
        for (const std::string_view name : members) {
            if (in_shapes.insert(name); in_shapes.size() > most_parts)
                return error{{}, {}, "its entities were spawned with more than 65,536 different components"};
            if (shape.emplace_back(types.component(name)) == nullptr) return refuse(name);
        }
    }
    std::string problem = types.finish(largest_size);
    if (problem.empty()) problem = check_extent(found);
    return problem.empty() ? result<save_meanings>(std::move(found)) : error{{}, {}, std::move(problem)};
}

std::vector<save_part> list_parts(const save_file& file, const save_meanings& meanings, world_view state) {
    std::map<std::pair<bool, std::string_view>, const void*> values;
    for (const resource_slot* slot : state.resources())
        values.emplace(std::pair{slot->kind == slot_kind::named, std::string_view(slot->name)}, slot->value);
    std::vector<save_part> parts;
    for (std::size_t i = 0; i != file.parts.size(); ++i) {
        const saved_part& saved = file.parts[i];
        save_part& part = parts.emplace_back(save_part{static_cast<save_part::kind>(saved.kind),
                                                       std::string(saved.name),
                                                       saved.is_column() ? 0U : 1U,
                                                       saved.value.size(),
                                                       {}});
        for (const saved_page& page : saved.pages) {
            part.count += static_cast<std::size_t>(std::popcount(page.mask));
            part.bytes += page.values.size();
        }
        if (saved.kind != part_kind::marks) part.view.type = meanings.parts[i].type;
        if (!saved.is_column()) part.view.value = values[{saved.kind == part_kind::named, saved.name}];
    }
    return parts;
}

} // namespace
} // namespace detail::saves

result<opened_save> open_save_bytes(std::string_view bytes, std::size_t memory_limit) {
    using namespace detail::saves;
    const result<save_file> file = save_file::read(bytes, memory_limit);
    if (!file) return file.error();
    table_types types(*file);
    const result<save_meanings> meanings = find_meanings(*file, types, memory_limit);
    if (!meanings) return meanings.error();

    detail::schema_rules rules;
    rules.version = file->schema_version;
    rules.memory_limit = memory_limit;
    opened_save opened{world(), file->format_version, file->simulation_version, file->schema_version, {}};
    if (const result<> loaded = load_as(opened.state, *file, rules, *meanings, purpose::replay); !loaded)
        return loaded.error();
    opened.parts = list_parts(*file, *meanings, detail::world_view(opened.state));
    return opened;
}

result<opened_save> open_save(std::string_view path, std::size_t memory_limit) {
    const result<std::string> bytes = detail::read_file(path, memory_limit);
    if (!bytes) return bytes.error();
    result<opened_save> opened = open_save_bytes(*bytes, memory_limit);
    if (!opened) return error{std::string(path), opened.error().place, opened.error().cause};
    return opened;
}

} // namespace takt
