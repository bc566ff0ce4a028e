#include "values/type_match.hpp"

#include <takt/base/detail/values/walk.hpp>
#include <takt/base/precondition.hpp>
#include <takt/base/type_info.hpp>

#include <string_view>

namespace takt {
namespace {

std::string name_at(const type_info& type, unsigned depth);

std::string built_in_name(const type_info& type, unsigned depth) {
    if (type.kind == type_kind::converted) return name_at(type.conversion->stored(), depth + 1);
    std::string name = detail::kind_name(type.kind, type.size);
    if (detail::form_of(type.kind) != detail::value_form::list) return name;
    const detail::const_list list{type, nullptr};
    const std::string element = name_at(list.element_type(), depth + 1);
    if (element.empty()) return {};
    return name + '<' + element + (list.is_array() ? ',' + std::to_string(list.array_length()) : "") + '>';
}

std::string name_at(const type_info& type, unsigned depth) {
    const detail::identity& id = type.id;
    if (id.name == nullptr || depth == detail::deepest_name) return {};
    if (*id.name == '\0') return built_in_name(type, depth);
    if (id.made != nullptr) return id.name;
    std::string_view written = id.name;
    if (written.front() == '(') written = written.substr(1, written.size() - 2);
    if (id.arguments.empty()) return std::string(written);

    std::string name(written.substr(0, written.find('<')));
    char separator = '<';
    for (const detail::name_argument& argument : id.arguments) {
        const std::string part =
            argument.type != nullptr ? name_at(argument.type(), depth + 1) : std::to_string(argument.value);
        if (part.empty()) return {};
        name += separator;
        name += part;
        separator = ',';
    }
    return name + '>';
}

/// The type has a stable name, so this ends.
bool has_loose_part(const type_info& type) noexcept {
    return type.id.name_may_repeat || (type.sequence != nullptr && has_loose_part(type.sequence->element())) ||
           std::any_of(type.id.arguments.begin(), type.id.arguments.end(), [](const detail::name_argument& argument) {
               return argument.type != nullptr && has_loose_part(argument.type());
           });
}

} // namespace

std::string type_info::stable_name() const { return name_at(*this, 0); }

// Only a virtual base makes `of` read the value, and a trivial type has none.
std::size_t type_info::offset_of(const field_info& field) const {
    const bool needs_value = !life.trivial && id.made == nullptr;
    if (needs_value && life.construct == nullptr)
        detail::fail("the offsets in '" + display_name() + "' are not known, as it has no default constructor");
    detail::temporary_value sample(*this);
    void* const start = needs_value ? sample.make_default().address : sample.room();
    return static_cast<std::size_t>(static_cast<std::byte*>(field.of(start)) - static_cast<std::byte*>(start));
}

void detail::refuse_plain_pointer() {
    fail("the functions of a type that was made at run time cannot be kept in plain pointers: keep them as `auto`");
}

bool detail::has_loose_name(const type_info& type) { return !type.stable_name().empty() && has_loose_part(type); }

std::string type_info::display_name() const {
    std::string name = stable_name();
    return name.empty() ? detail::spelling_in(id.signature()) : name;
}

std::string detail::spelling_in(std::string_view text) {
    if (const auto start = text.find("T = "); start != std::string_view::npos)
        return std::string(text.substr(start + 4, text.rfind(']') - start - 4));
    text.remove_prefix(text.find('<') + 1);
    return std::string(text.substr(0, text.rfind('>')));
}

void detail::refuse_same_name(const type_info& a, const type_info& b) {
    if (const std::string name = a.stable_name(); !name.empty() && name == b.stable_name()) fail(name_clash(a, b));
}

} // namespace takt
