#include "dynamic_system.hpp"

#include <algorithm>

// The rules for a run-time system's access, which the compiler enforces for the parameters of a C++ one.
namespace takt {
namespace detail {
namespace {

constexpr const char* frames_only_read = "a frame system only reads state";

std::string fault_of_local(std::span<const type_use> earlier, const std::string& name) {
    if (name.empty()) return {};
    if ((name[0] >= '0' && name[0] <= '9') || std::ranges::any_of(name, [](char letter) {
            return letter == '/' || static_cast<unsigned char>(letter) < ' ';
        }))
        return "a local's name cannot start with a digit, or hold a slash or a control character";
    const bool taken = std::ranges::any_of(
        earlier, [&](const type_use& other) { return other.kind == use_kind::local && other.name == name; });
    return taken ? "two locals are named '" + name + "'" : "";
}

std::string fault_of_use(std::span<const type_use> earlier, const type_use& use, phase when) {
    if (use.type == nullptr) return "the use has no type";
    if (use.kind > use_kind::input) return "the use is of no known kind";
    const type_info& type = *use.type;
    const auto named = [&](const std::string& rest) { return "'" + type.display_name() + "' " + rest; };
    if (use.kind != use_kind::local && !use.name.empty()) return "only a local has a name";
    if (when == phase::frame &&
        (use.kind == use_kind::write || use.kind == use_kind::write_resource || use.kind == use_kind::send))
        return named(std::string("cannot be written or sent: ") + frames_only_read);
    if (use.kind == use_kind::write && type.id.role != ordinary_role)
        return named("is kept by the world, so it can only be read");
    if (use.kind == use_kind::removed && !has_trait(type.traits, trait::tracked))
        return named("is not tracked, which removed needs");
    if (use.kind < use_kind::local) return {};

    if (std::ranges::any_of(earlier, [&](const type_use& other) {
            return other.kind == use.kind && other.name == use.name && same_type(*other.type, type);
        }))
        return named("is declared twice in this way");
    if (use.kind == use_kind::removed) return {};
    if (type.life.construct == nullptr) return named("needs a default value");
    return use.kind == use_kind::local ? fault_of_local(earlier, use.name) : fault_of_message(type);
}

} // namespace

std::string fault_of_message(const type_info& type) {
    if (type.life.construct != nullptr && type.life.copyable && type.kind != type_kind::boolean &&
        type.alignment <= alignof(chunk) && !type.stable_name().empty())
        return {};
    return "'" + type.display_name() +
           "' cannot be an event or an input, which is copyable, has a stable name and a default value, is no bool and "
           "is aligned to 64 "
           "bytes at most";
}

} // namespace detail

result<> check_access(const system_access& access, phase when) {
    for (std::size_t q = 0; q != access.queries.size(); ++q) {
        const std::vector<query_term>& terms = access.queries[q];
        std::optional<detail::term_fault> fault = detail::first_fault(terms, true);
        for (std::size_t i = 0; !fault && when == phase::frame && i != terms.size(); ++i)
            if (detail::is_write(terms[i].kind) && !terms[i].type->life.empty)
                fault = {i, "'" + terms[i].type->display_name() + "' must be const: " + detail::frames_only_read};
        if (fault)
            return error{
                {}, "query " + std::to_string(q + 1) + ", term " + std::to_string(fault->position + 1), fault->cause};
    }
    const std::span<const type_use> uses = access.uses;
    for (std::size_t i = 0; i != uses.size(); ++i)
        if (std::string cause = detail::fault_of_use(uses.first(i), uses[i], when); !cause.empty())
            return error{{}, "use " + std::to_string(i + 1), std::move(cause)};
    if (access.commands && when == phase::frame) return error{{}, "commands", detail::frames_only_read};
    return {};
}

} // namespace takt
