// The sentences about what a description lacks. Each way out that they name works when it is followed.

#include <takt/base/detail/values/walk.hpp>

namespace takt::detail {
namespace {

/// The user cannot change its description or its traits.
bool is_takts(const type_info& type) noexcept {
    return type.id.name != nullptr && std::string_view(type.id.name).starts_with("takt.");
}

std::string spelling_of(const type_info& type) { return spelling_in(type.id.signature()); }

// The linker keeps one `type_info` for a type, and it may be that of a file which does not see the description.
constexpr std::string_view unseen_description =
    ", or a source file uses it without seeing its description: write one beside the type";

std::string lack_of(const found_part& found) {
    switch (found.type->id.lack) {
    case description_lack::not_described:
    case description_lack::unnamed_enum: break;
    case description_lack::cannot_be_described: return " cannot be described: keep an id or a number in its place";
    case description_lack::target_not_described:
        return " points to a type that has no TAKT_DESCRIBE" + std::string(unseen_description);
    case description_lack::derived_not_listed:
        return " points to a base class that has no TAKT_DERIVED, or a source file uses it without seeing that: list "
               "the classes that it may point to";
    }
    return " has no TAKT_DESCRIBE" + std::string(unseen_description) + ", or convert it with takt::stored_as";
}

/// The type that keeps `type` from having a name: itself, an element or a template argument.
const type_info* nameless_part(const type_info* type, unsigned depth = 0) {
    if (depth == deepest_name) return type;
    if (type->conversion != nullptr && *type->id.name == '\0')
        return nameless_part(&type->conversion->stored(), depth + 1);
    if (type->sequence != nullptr) return nameless_part(&type->sequence->element(), depth + 1);
    for (const name_argument& argument : type->id.arguments)
        if (argument.type != nullptr && argument.type().stable_name().empty())
            return nameless_part(&argument.type(), depth + 1);
    return type;
}

} // namespace

std::string undescribed_part(const type_info& type) {
    const auto found = find_part(type, [](const type_info& part) { return part.kind == type_kind::opaque; });
    if (!found) return {};
    std::string sentence = found->subject() + lack_of(*found);
    if (found->owner != nullptr && !is_takts(*found->owner))
        sentence += ", or take '" + std::string(found->field) + "' out of the description of '" +
                    found->owner->display_name() + "'";
    return sentence;
}

std::string missing_name(const type_info& type) {
    if (const std::string name = type.stable_name(); !name.empty())
        return "type '" + spelling_of(type) + "' shares the name '" + name +
               "' with another: put one in a described struct";
    const type_info& part = *nameless_part(&type);
    const std::string start = "type '" + type.display_name() + "' has no stable name: ";
    const std::string which = "'" + spelling_of(part) + "'";
    if (part.id.lack == description_lack::unnamed_enum)
        return start + which + " has no TAKT_DESCRIBE_ENUM" + std::string(unseen_description);
    if (part.kind == type_kind::opaque && part.id.lack == description_lack::not_described)
        return start + which + " has no TAKT_DESCRIBE" + std::string(unseen_description);
    return start + "put " + which + " in a described struct";
}

std::string forgotten_base_in(const type_info& type) {
    const auto found = find_part(type, [](const type_info& part) { return part.id.forgotten_base != nullptr; });
    if (!found) return {};
    const std::string base = found->type->id.forgotten_base;
    return "the description of " + found->subject() + " leaves out " +
           (base.empty() ? "several described bases: add a TAKT_BASE for each"
                         : "its described base '" + base + "': add a TAKT_BASE for it") +
           ", or name it in a TAKT_OMIT, which keeps today's hashes and saves";
}

std::string missing_copy(const type_info& type) {
    // Every owning pointer has one of these two, also where it lacks nothing.
    const bool has_pointer = find_part(type, [](const type_info& part) {
                                 return part.id.lack == description_lack::target_not_described ||
                                        part.id.lack == description_lack::derived_not_listed;
                             }).has_value();
    return "'" + type.display_name() + "' cannot be copied: make it copyable" +
           (has_pointer
                ? ", or describe what each std::unique_ptr in it points to and give each class around one a "
                  "default constructor and a description of all its members (or a TAKT_OMIT of the copyable ones)"
                : "");
}

std::string or_make_transient(const type_info& type) {
    if (is_takts(type) || type.id.made != nullptr) return {};
    const std::string name = spelling_of(type);
    return ", or leave the whole type out of the state with TAKT_TRAITS(" +
           (name.find(',') == std::string::npos ? name : '(' + name + ')') + ", takt::trait::transient)";
}

} // namespace takt::detail
