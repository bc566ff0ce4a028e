#include "system_key.hpp"

#include <charconv>

namespace takt::detail {
namespace {

std::string_view separator_of(system_part part) noexcept {
    switch (part) {
    case system_part::local: return "/local";
    case system_part::events: return "/events";
    case system_part::removed: return "/removed";
    case system_part::added: return "/added";
    case system_part::changed: return "/changed";
    case system_part::none: break;
    }
    return {};
}

// The first has no number, and the others have theirs after a space. Zero for anything else.
unsigned ordinal_in(std::string_view text) noexcept {
    if (text.empty()) return 1;
    unsigned number = 0;
    const char* const end = text.data() + text.size();
    const bool whole = text.front() == ' ' && std::from_chars(text.data() + 1, end, number).ptr == end;
    return whole && number > 1 && text[1] != '0' ? number : 0;
}

} // namespace

std::string system_key::text() const {
    std::string spelt = std::string(system).append(separator_of(part));
    if (is_marks() || !subject.empty()) spelt.append(" ").append(subject);
    return ordinal == 1 ? spelt : spelt + ' ' + std::to_string(ordinal);
}

system_key system_key::within(std::string_view own_text) const noexcept {
    if (part == system_part::none) return {};
    // A key with a subject has no number after it.
    return {part, own_text.substr(0, system.size()), own_text.substr(own_text.size() - subject.size()), ordinal};
}

std::optional<system_key> system_key::of_slot(std::string_view text) noexcept {
    const std::size_t slash = text.rfind('/');
    if (slash == std::string_view::npos) return std::nullopt;
    for (const system_part part : {system_part::local, system_part::events, system_part::removed}) {
        if (!text.substr(slash).starts_with(separator_of(part))) continue;
        const std::string_view rest = text.substr(slash + separator_of(part).size());
        if (const unsigned number = ordinal_in(rest)) return system_key{part, text.substr(0, slash), {}, number};
        if (part == system_part::local && rest.size() > 1 && rest[0] == ' ' && (rest[1] < '0' || rest[1] > '9'))
            return system_key{part, text.substr(0, slash), rest.substr(1)};
    }
    return std::nullopt;
}

std::vector<system_key> system_key::of_marks(std::string_view text) {
    std::vector<system_key> readings;
    for (const system_part part : {system_part::changed, system_part::added}) {
        const std::string separator = std::string(separator_of(part)) + ' ';
        if (const std::size_t at = text.rfind(separator); at != std::string_view::npos)
            readings.push_back({part, text.substr(0, at), text.substr(at + separator.size())});
    }
    return readings;
}

} // namespace takt::detail
