#include "track_document.hpp"
#include "track_values.hpp"

#include <takt/assets/detail/track_file.hpp>
#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

#include <cmath>
#include <cstring>
#include <map>
#include <set>

namespace takt::detail {
namespace {

result<json_document> parse_document(std::string_view bytes, std::string_view file) {
    if (bytes.size() > track_limits.bytes) return error{std::string{file}, {}, too_large(track_limits.bytes)};
    {
        const result<std::string> text = decode_text(bytes, file);
        if (!text) return text.error();
        if (trimmed(*text).starts_with('<')) return parse_track_xml(*text, file);
        if (!trimmed(*text).starts_with('{') && !trimmed(*text).starts_with('/'))
            return error{std::string{file}, "line 1", "not a track file: expected XML or a JSON object"};
    }
    return parse_json(bytes, file, track_limits);
}

void check_header(json_value root) {
    if (root["format"].is(json_kind::missing) || root["format"].string() != track_format_name)
        root.fail("not a track file: expected \"format\": " + in_quotes(track_format_name));
    int version = 0;
    read_value(root["version"], {&type_of<int>(), &version});
    if (version != track_format_version)
        root["version"].fail("version " + std::to_string(version) + " is not known: this program reads version " +
                             std::to_string(track_format_version));
}

void read_entry(json_value entry, const type_info& position_type, void* position, const type_info& type, void* value) {
    read_value(entry.object()["at"], {&position_type, position});
    if (position_type.kind == type_kind::floating)
        with_number_type(position_type, [&](auto number) {
            std::memcpy(&number, position, sizeof number);
            if (std::isnan(static_cast<double>(number))) entry["at"].fail("a position cannot be NaN");
        });
    mutable_record{type, value}.for_each([&](const char* name, mutable_value field) {
        read_value(entry[entry_key(name)], field);
        return true;
    });
}

void read_list(json_value list, const type_info& position_type, const list_reader& reader, direction way) {
    const property_type& property = *reader.property;
    const std::string name = in_quotes(list["property"].string());
    if (property.per_direction && !list["direction"])
        list.fail(name + " is kept per direction: its list needs the direction \"forward\" or \"backward\"");
    if (!property.per_direction && list["direction"])
        list["direction"].fail(name + " is shared by both directions: its list cannot have one");
    const json_value entries = list["entries"].array();
    if (list.failed()) return;
    auto next = entries.begin();
    reader.read(reader.lists, way, entries.size(), [&](void* position, void* value) {
        read_entry(*next, position_type, position, *property.type, value);
        ++next;
        return !list.failed();
    });
}

} // namespace

result<std::string> read_track_file(std::string_view path) { return read_file(path, track_limits.bytes); }

result<> parse_track(std::string_view bytes, std::string_view file, const type_info& position,
                     std::initializer_list<list_reader> readers, property_table& table) {
    std::map<std::string, const list_reader*, std::less<>> known;
    for (const list_reader& reader : readers) {
        const type_info& type = *reader.property->type;
        if (const std::string part = undescribed_part(type); !part.empty()) return error{std::string{file}, {}, part};
        if (known.try_emplace(type.stable_name(), &reader).first->second->lists != reader.lists)
            return error{std::string{file}, {}, "two property types are named '" + type.stable_name() + "'"};
    }
    const result<json_document> document = parse_document(bytes, file);
    if (!document) return document.error();
    check_header(document->root());

    std::set<std::pair<std::string_view, direction>> seen;
    std::map<std::string_view, std::string> unknown;
    for (const json_value list : document->root()["lists"].array()) {
        const std::string_view name = list.object()["property"].string();
        direction way = direction::forward;
        if (const json_value given = list["direction"]) {
            if (given.string() != "forward" && given.string() != "backward") given.expected("forward or backward");
            if (given.string() == "backward") way = direction::backward;
        }
        if (!seen.emplace(name, way).second) list.fail("this is the second such list of " + in_quotes(name));
        if (list.failed()) break;
        if (const auto reader = known.find(name); reader != known.end()) {
            read_list(list, position, *reader->second, way);
        } else {
            for (const json_value entry : list["entries"].array()) static_cast<void>(entry.object());
            std::string& kept = unknown[name];
            if (!kept.empty()) kept += ',';
            print_json(list, kept);
        }
    }
    if (document->failed()) return document->failure();
    for (auto& [name, lists] : unknown) table.unknown.push_back({std::string{name}, std::move(lists)});
    return {};
}

} // namespace takt::detail
