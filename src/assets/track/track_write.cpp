#include "track_document.hpp"
#include "track_values.hpp"

#include <takt/assets/detail/track_file.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/base/detail/values/print.hpp>

#include <algorithm>
#include <map>

namespace takt::detail {
namespace {

/// A property to write: one with a type, or an unknown one.
struct source {
    const property_table::slot* known = nullptr;
    const unknown_property* unknown = nullptr;
};

void write_list(json_builder& out, const std::string& name, const type_info& position, property_table::slot slot,
                direction way) {
    const raw_list list = slot.property->view(slot.lists, way);
    if (list.size == 0) return;
    const type_info& type = *slot.property->type;
    out.open(json_kind::object);
    out.key("property");
    out.string(name);
    if (slot.property->per_direction) {
        out.key("direction");
        out.string(way == direction::forward ? "forward" : "backward");
    }
    out.key("entries");
    out.open(json_kind::array);
    track_style style(out);
    const const_block positions{&position, list.positions, list.size};
    const const_block values{&type, list.values, list.size};
    for (std::size_t i = 0; i < list.size && !out.failed(); ++i) {
        out.open(json_kind::object);
        out.key("at");
        print_value(positions[i], style);
        const_record{type, values[i].address}.for_each([&](const char* field_name, const_value field) {
            out.key(entry_key(field_name));
            return print_value(field, style);
        });
        out.close();
    }
    out.close();
    out.close();
}

void write_property(json_builder& out, const std::string& name, const type_info& position, source from) {
    if (from.known != nullptr) {
        write_list(out, name, position, *from.known, direction::forward);
        if (from.known->property->per_direction) write_list(out, name, position, *from.known, direction::backward);
    } else if (const result<json_document> kept = parse_json("[" + from.unknown->lists + "]", {}, track_limits)) {
        for (const json_value list : kept->root()) out.copy(list);
    } else {
        out.fail(kept.error().cause);
    }
}

/// By name, so that equal tracks give equal files.
result<std::map<std::string, source>> sources_of(const property_table& table) {
    std::map<std::string, source> sources;
    for (const unknown_property& property : table.unknown) sources[property.name].unknown = &property;
    for (const property_table::slot& slot : table.all_slots()) {
        if (slot.property == nullptr || slot.property->view(slot.lists, direction::forward).size +
                                                slot.property->view(slot.lists, direction::backward).size ==
                                            0)
            continue;
        const type_info& type = *slot.property->type;
        if (const std::string part = undescribed_part(type); !part.empty()) return error{{}, {}, part};
        const std::string name = type.stable_name();
        if (name.empty()) return error{{}, {}, "'" + type.display_name() + "' needs a name from TAKT_DESCRIBE_AS"};
        if (!sources.try_emplace(name, source{.known = &slot}).second)
            return error{
                {}, {}, "two properties are named '" + name + "': if one is unknown, name its type to load it"};
    }
    return sources;
}

bool has_extension(std::string_view path, std::string_view lower_case) {
    return path.size() >= lower_case.size() &&
           std::ranges::equal(path.substr(path.size() - lower_case.size()), lower_case,
                              [](char c, char lower) { return (c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c) == lower; });
}

void write_tree(json_value value, json_writer& out, std::size_t levels) {
    const bool object = value.is(json_kind::object);
    if (value.is(json_kind::string)) return out.string(value.string());
    if (!object && !value.is(json_kind::array)) return out.literal(value ? value.text() : "null");
    const json_spacing spacing = levels > 0 ? json_spacing::lines : json_spacing::one_line;
    object ? out.open_object(spacing) : out.open_array(spacing);
    for (const json_value child : value)
        write_tree(child, object ? out.key(child.key()) : out.item(), levels > 0 ? levels - 1 : 0);
    out.close();
}

} // namespace

void print_json(json_value value, std::string& out, std::size_t levels) {
    json_writer writer(out);
    write_tree(value, writer, levels);
}

result<std::string> format_track(const type_info& position, const property_table& table, track_format format) {
    const auto sources = sources_of(table);
    if (!sources) return sources.error();
    json_builder out({}, track_limits); // the reader's limits, so that what is saved can be loaded
    out.open(json_kind::object);
    out.key("format");
    out.string(track_format_name);
    out.key("version");
    out.whole(track_format_version);
    out.key("lists");
    out.open(json_kind::array);
    for (const auto& [name, from] : *sources) {
        write_property(out, name, position, from);
        if (out.failed()) return error{{}, "property '" + name + "'", out.finish().error().cause};
    }
    out.close();
    out.close();

    const json_document document = *out.finish();
    result<std::string> text = format == track_format::xml ? print_track_xml(document.root()) : std::string{};
    if (format == track_format::json) {
        constexpr std::size_t levels_above_an_entry = 4;
        print_json(document.root(), *text, levels_above_an_entry);
        *text += '\n';
    }
    if (text && text->size() > track_limits.bytes) return error{{}, {}, "the track " + too_large(track_limits.bytes)};
    return text;
}

result<> save_track(const type_info& position, const property_table& table, std::string_view path) {
    const bool xml = has_extension(path, ".xml");
    if (!xml && !has_extension(path, ".json"))
        return error{std::string{path}, {}, "the name of a track file must end in .xml or .json"};
    const result<std::string> text = format_track(position, table, xml ? track_format::xml : track_format::json);
    if (!text) return error{std::string{path}, text.error().place, text.error().cause};
    return replace_file(path, *text);
}

} // namespace takt::detail
