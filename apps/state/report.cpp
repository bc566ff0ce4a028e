#include "report.hpp"

#include <common/quoting.hpp>
#include <takt/ecs/runtime_type.hpp>
#include <takt/state/hash.hpp>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace state_tool {
namespace {

constexpr std::size_t longest_preview = 100;
constexpr int widest_name = 48;

std::string hex(std::uint64_t number, int digits = 16) {
    std::ostringstream text;
    text << std::hex << std::setfill('0') << std::setw(digits) << number;
    return text.str();
}

std::string counted(std::uint64_t count, const char* one, const char* many) {
    return std::to_string(count) + ' ' + (count == 1 ? one : many);
}

std::string preview(takt::value_view value) {
    std::string text = takt::to_text(value);
    if (text.size() <= longest_preview) return printable(text);
    std::size_t end = longest_preview;
    while (end != 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) --end;
    return printable(text.substr(0, end)) + "...";
}

void print_parts(std::ostream& out, const takt::opened_save& save, takt::save_part::kind kind, const char* heading) {
    int width = 0;
    for (const takt::save_part& part : save.parts)
        if (part.of_kind == kind) width = std::clamp(static_cast<int>(part.name.size()), width, widest_name);
    if (width != 0) out << '\n' << heading << '\n';
    for (const takt::save_part& part : save.parts) {
        if (part.of_kind != kind) continue;
        out << "  " << std::left << std::setw(width) << printable(part.name) << "  ";
        if (part.view.value != nullptr)
            out << preview(part.view);
        else
            out << counted(part.count, "entity", "entities")
                << (part.bytes != 0 ? ", " + counted(part.bytes, "byte", "bytes") : "");
        out << '\n';
    }
}

std::string enumerators_of(const takt::type_info& type) {
    std::string text;
    for (const takt::enumerator_info& each : type.enumerators)
        text += (text.empty() ? " (" : ", ") + (each.name + (" = " + std::to_string(each.value)));
    return text.empty() ? text : text + ')';
}

void print_entity(std::ostream& out, takt::entity e, const std::vector<takt::value_view>& values) {
    out << takt::to_text({&takt::type_of<takt::entity>(), &e});
    for (const takt::value_view& each : values) {
        const bool is_tag = each.type->kind == takt::type_kind::structure && each.type->fields.empty();
        out << "  " << printable(each.type->stable_name() + (is_tag ? "" : ' ' + takt::to_text(each)));
    }
    out << '\n';
}

} // namespace

std::string printable(std::string_view text) {
    const bool is_text = programs::is_utf8(text);
    std::string safe;
    for (std::size_t i = 0; i != text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        // U+0080 to U+009F are control characters too.
        const bool in_c1 = (byte == 0xC2 && is_text && static_cast<unsigned char>(text[i + 1]) < 0xA0) ||
                           (i != 0 && text[i - 1] == '\xC2' && byte < 0xA0);
        if (byte < ' ' || byte == 0x7F || (byte >= 0x80 && (!is_text || in_c1)))
            safe += "\\x" + hex(byte, 2);
        else
            safe += text[i];
    }
    return safe;
}

void print_save(std::ostream& out, const takt::opened_save& save) {
    out << "save, format version " << save.format_version << ", simulation version " << save.simulation_version
        << ", schema version " << save.schema_version << '\n'
        << counted(save.state.size(), "entity", "entities") << ", hash " << hex(takt::hash(save.state)) << '\n';
    print_parts(out, save, takt::save_part::kind::component, "components");
    print_parts(out, save, takt::save_part::kind::resource, "resources");
    print_parts(out, save, takt::save_part::kind::app_value, "the app and its systems");
    print_parts(out, save, takt::save_part::kind::marks, "change marks");
}

void print_types(std::ostream& out, const takt::opened_save& save) {
    for (const takt::type_info* type : takt::list_types(save.state)) {
        if (type->stable_name().starts_with("takt.")) continue;
        out << printable(type->stable_name() + enumerators_of(*type)) << '\n';
        for (const takt::field_info& field : type->fields)
            out << "  " << printable(field.name + (": " + field.type().display_name()) + enumerators_of(field.type()))
                << '\n';
    }
}

void print_replay(std::ostream& out, const takt::replay_player& replay) {
    const takt::replay_outline outline = replay.outline();
    out << "replay, " << counted(replay.length(), "tick", "ticks") << (replay.cut_off() ? ", cut off" : "") << '\n'
        << counted(outline.hashes, "tick has", "ticks have") << " a hash, and the last hash is "
        << hex(outline.last_hash) << '\n';
    if (!replay.note().empty()) out << "note: " << printable(replay.note()) << '\n';
    if (!outline.float_faults.empty()) out << "recorded with " << outline.float_faults << '\n';
    for (const takt::replay_outline::input& input : outline.inputs)
        out << "input " << printable(input.name) << ", " << counted(input.players, "player", "players") << '\n';
    for (const takt::replay_outline::state& state : outline.states)
        out << "state " << &state - outline.states.data() + 1 << " after " << counted(state.position, "tick", "ticks")
            << ": " << counted(state.save.size(), "byte", "bytes") << ", hash " << hex(state.hash) << '\n';
}

void print_matches(std::ostream& out, const takt::world& state, const takt::dynamic_query& query, std::size_t limit) {
    std::size_t shown = 0;
    takt::dynamic_page page;
    for (takt::query_cursor cursor; shown != limit && out && query.next(cursor, page);)
        for (std::size_t slot = 0; slot != page.size() && shown != limit; ++slot) {
            const takt::entity e = page.entity_at(slot);
            if (!e) continue;
            std::vector<takt::value_view> values;
            bool asks_for_values = false;
            for (std::size_t i = 0; i != query.terms().size(); ++i) {
                const auto [type, kind] = query.terms()[i];
                if (kind != takt::term_kind::read && kind != takt::term_kind::optional_read) continue;
                asks_for_values = true;
                if (const void* value = page.columns()[i].at(slot)) values.push_back({type, value});
            }
            print_entity(out, e, asks_for_values ? values : takt::list_components(state, e));
            ++shown;
        }
    const std::size_t count = query.count();
    out << counted(count, "match", "matches") << (shown != count ? ", " + std::to_string(shown) + " shown" : "")
        << '\n';
}

void print_differences(std::ostream& out, const std::vector<takt::difference>& found, std::size_t limit) {
    for (std::size_t i = 0; i != std::min(found.size(), limit); ++i) out << printable(found[i].message()) << '\n';
    if (found.size() > limit) out << "and more: raise --limit\n";
    if (found.empty()) out << "the states are equal\n";
}

} // namespace state_tool
