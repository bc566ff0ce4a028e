#include "binding.hpp"

#include "sandbox/sandbox.hpp"

#include <takt/base/detail/text.hpp>

#include <stdexcept>

namespace takt::detail::scripting {
namespace {

/// Otherwise a script could put a value into state that no hash or save can take.
bool is_usable(const type_info& type) {
    return has_trait(type.traits, trait::transient) || undescribed_part(type).empty();
}

use_kind use_for(parameter_kind kind) noexcept {
    switch (kind) {
    case parameter_kind::system_local: return use_kind::local;
    case parameter_kind::event_reader: return use_kind::receive;
    case parameter_kind::event_writer: return use_kind::send;
    case parameter_kind::removed: return use_kind::removed;
    case parameter_kind::input: return use_kind::input;
    default: return use_kind::write_resource;
    }
}

/// Returns why it could not.
std::string add_parameter(const world& in, const type_table& types, const parameter_declaration& wanted,
                          bound_system& system) {
    system_access& access = system.access;
    const bool is_query = wanted.kind == parameter_kind::query;
    system.parameters.push_back({wanted.kind, is_query ? access.queries.size() : access.uses.size()});
    if (wanted.kind == parameter_kind::commands) {
        access.commands = true;
    } else if (is_query) {
        result<std::vector<query_term>> terms = parse_query(in, wanted.text);
        if (!terms) return "in the query " + in_quotes(wanted.text) + ": " + terms.error().message();
        for (const query_term& term : *terms)
            if (!is_usable(*term.type)) return undescribed_part(*term.type);
        access.queries.push_back(*std::move(terms));
    } else {
        constexpr std::string_view constant = "const ";
        const bool only_reads = wanted.kind == parameter_kind::resource && wanted.text.starts_with(constant);
        const std::string name = wanted.text.substr(only_reads ? constant.size() : 0);
        const auto found = types.find(name);
        if (found == types.end()) return "the world has no described type named " + in_quotes(name);
        if (found->second->life.construct == nullptr && wanted.kind != parameter_kind::removed)
            return in_quotes(name) + " has no default value";
        if (wanted.kind == parameter_kind::resource && !only_reads && name.starts_with("takt."))
            return in_quotes(name) + " is Takt's own resource, which a script can only read";
        access.uses.push_back({found->second, only_reads ? use_kind::read_resource : use_for(wanted.kind)});
    }
    const result<> checked = check_access(access);
    return checked ? std::string() : checked.error().cause;
}

template <phase When>
void put_in_phase(app_ref app, const system_declaration& system, const system_access& access, system_body body) {
    const auto added = replace_system<When>(app, system.name, access, std::move(body));
    for (const std::string& other : system.after) added.after(other);
    for (const std::string& other : system.before) added.before(other);
    if constexpr (When == phase::tick) added.every(system.period, system.offset);
}

} // namespace

result<binding> bind_to_world(const world& in, const declarations& declared) {
    binding made;
    made.world = &in.storage();
    for (const type_info* type : list_types(in))
        if (is_usable(*type)) made.types.emplace(type->stable_name(), type);
    for (const system_declaration& system : declared.systems) {
        bound_system& bound = made.systems.emplace_back();
        for (const parameter_declaration& wanted : system.parameters)
            if (std::string cause = add_parameter(in, made.types, wanted, bound); !cause.empty())
                return error{{}, place_in_system(place_of_line(wanted.line), system), std::move(cause)};
    }
    return made;
}

void put_system(app_ref app, const system_declaration& system, const system_access& access, system_body body) {
    (system.when == phase::tick ? put_in_phase<phase::tick> : put_in_phase<phase::start>)(app, system, access,
                                                                                          std::move(body));
}

std::string place_in_system(std::string line_place, const system_declaration& system) {
    if (line_place.empty()) line_place = place_of_line(system.line);
    return line_place + ", system '" + system.name + "'";
}

void throw_violation(const violation& broken) { throw std::runtime_error(std::string(broken.rule)); }

} // namespace takt::detail::scripting
