#include "methods.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/base/detail/violation_scope.hpp>

namespace takt::detail::explore {
namespace {

const method& method_named(std::string_view name) {
    for (const auto group : {looking_methods(), editing_methods(), time_methods(), figure_methods()})
        if (const auto found = std::ranges::find(group, name, &method::name); found != group.end()) return *found;
    throw rpc_error(fault::no_such_method, "there is no method " + in_quotes(name));
}

void check_names(const method& of, const json& parameters) {
    if (parameters.is_array() && !parameters.empty())
        throw rpc_error(fault::wrong_parameter, "parameters are passed by name, in an object");
    const std::string known = ' ' + std::string(of.parameters) + ' ';
    for (auto each = parameters.begin(); each != parameters.end(); ++each)
        if (each.key().empty() || each.key().find(' ') != std::string::npos ||
            known.find(' ' + each.key() + ' ') == std::string::npos)
            throw rpc_error(fault::wrong_parameter,
                            std::string(of.name) + " has no parameter " + in_quotes(each.key()) +
                                (of.parameters.empty() ? "" : "; it takes: " + std::string(of.parameters)));
}

} // namespace

json run_method(service& app, std::string_view name, const json* parameters) {
    const method& chosen = method_named(name);
    const json none = json::object();
    const call asked(app, parameters != nullptr ? *parameters : none);
    if (parameters != nullptr) check_names(chosen, *parameters);
    if (chosen.use != method::access::looks)
        if (const std::string reason = app.read_only_reason(); !reason.empty())
            throw rpc_error(fault::read_only, reason);
    if (chosen.use != method::access::edits) return chosen.run(asked);
    // A client's edit must not end the program, as a spawn past the limit of ids would.
    const violation_scope as_error([](const violation& broken) { throw std::logic_error(std::string(broken.rule)); });
    const bool of_state = &asked.world() == &app.app.world();
    json result;
    try {
        result = chosen.run(asked);
    } catch (const rpc_error&) {
        throw; // A refusal has changed nothing.
    } catch (...) {
        app.edited(of_state); // What was done before an observer threw stands.
        throw;
    }
    app.edited(of_state);
    return result;
}

} // namespace takt::detail::explore
