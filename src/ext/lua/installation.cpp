#include "installation.hpp"

#include "app/app_view.hpp"
#include "ecs/runtime/made_type.hpp"

#include <takt/app/app.hpp>
#include <takt/app/schedule.hpp>
#include <takt/base/detail/violation_scope.hpp>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace takt::detail::scripting {
namespace {

/// A page of a component has room for 64 values, whether or not they are used.
constexpr std::size_t largest_type = 64 << 10;

const system_declaration* system_named(const declarations& in, std::string_view name) {
    const auto found = std::ranges::find(in.systems, name, &system_declaration::name);
    return found != in.systems.end() ? &*found : nullptr;
}

/// Whether it is one of the old script's `after` or `before`, which go with it.
bool is_old_order(const declarations& old, const std::string& earlier, const std::string& later) {
    const system_declaration *first = system_named(old, earlier), *second = system_named(old, later);
    return (first != nullptr && std::ranges::count(first->before, later) != 0) ||
           (second != nullptr && std::ranges::count(second->after, earlier) != 0);
}

/// Gives `stand_in` empty systems with the names, stages, groups and order of the real ones.
void imitate_systems(app_ref stand_in, app_view app, const std::vector<system_info>& real, const declarations& old) {
    const auto nothing = [](const system_context&) {};
    std::set<std::string> removed;
    const auto keep_order = [&](const system_info& each, const auto& added) {
        for (const system_info::wait& earlier : each.waits)
            if (earlier.reason.starts_with("ordered after") && !is_old_order(old, earlier.system, each.name))
                added.after(earlier.system);
        const app_view::waiting_orders waiting = app.orders_against_removed(each.name);
        for (const std::string& name : waiting.after) added.after(*removed.insert(name).first);
        for (const std::string& name : waiting.before) added.before(*removed.insert(name).first);
    };
    std::vector<std::pair<const system_info*, system_options<void, phase::tick>>> ticking;
    std::size_t stage = 0;
    for (const system_info& each : real) {
        if (each.when == phase::frame) {
            keep_order(each, add_system<phase::frame>(stand_in, each.name, {}, nothing));
        } else if (each.when == phase::start) {
            keep_order(each, add_system<phase::start>(stand_in, each.name, {}, nothing));
        } else {
            for (; stage < each.stage; ++stage) stand_in.end_stage();
            ticking.emplace_back(&each, each.is_group ? stand_in.add_group(each.name)
                                                      : add_system(stand_in, each.name, {}, nothing));
        }
    }
    for (const auto& [each, added] : ticking) {
        keep_order(*each, added);
        for (const std::string& group : each->groups) added.in_group(group);
    }
    for (const std::string& name : removed) {
        add_system(stand_in, name, {}, nothing);
        stand_in.remove_system(name);
    }
}

/// Gives the error the line of the definition that it is about: the first that is named in it.
error at_definition(const declarations& declared, const error& fault) {
    const std::string message = fault.message();
    for (const std::string& text : {fault.place + '.', fault.cause})
        for (std::size_t i = 0; i != declared.types.size(); ++i) {
            const std::string& name = declared.types[i].name;
            if (text.starts_with(name + '.') || text.find('\'' + name + '.') != std::string::npos ||
                text.find('\'' + name + '\'') != std::string::npos)
                return {{}, place_of_line(declared.type_lines[i]), message};
        }
    return {{}, declared.types.size() == 1 ? place_of_line(declared.type_lines[0]) : "", message};
}

/// A script may repeat a type that the world has from elsewhere, but can change only its own.
result<> check_types(world& stand_in, const declarations& declared, const declarations& old) {
    std::vector<const type_info*> before;
    before.reserve(declared.types.size());
    for (const type_definition& type : declared.types) before.push_back(find_type(stand_in, type.name));
    if (const result<> defined = redefine_types(stand_in, declared.types); !defined)
        return at_definition(declared, defined.error());
    for (std::size_t i = 0; i != declared.types.size(); ++i) {
        const std::string& name = declared.types[i].name;
        const type_info* const now = find_type(stand_in, name);
        const auto refuse = [&](const char* cause) {
            return error{{}, place_of_line(declared.type_lines[i]), "'" + name + "' " + cause};
        };
        if (now != before[i] && default_bytes(*now) > largest_type)
            return refuse("is larger than the limit of 64 KiB, with what its default value holds");
        if (now != before[i] && before[i] != nullptr &&
            std::ranges::count(old.types, name, &type_definition::name) == 0)
            return refuse("was defined otherwise by the app or another script");
    }
    return {};
}

/// The script's systems end up together and in its order, where the first of its old ones was.
result<> swap_systems(app_ref app, program& next, const declarations& old, const std::vector<system_info>& present) {
    std::map<phase, std::string> places;
    for (const system_declaration& each : old.systems) {
        const system_declaration* const successor = system_named(next.declared(), each.name);
        if (successor != nullptr && successor->when != each.when)
            app.remove_system(each.name);
        else if (std::ranges::count(present, each.name, &system_info::name) != 0)
            places.emplace(each.when, each.name);
    }
    if (result<> put = next.put_systems(app); !put) return put;
    for (const system_declaration& each : next.declared().systems)
        if (const auto place = places.find(each.when); place != places.end())
            app_view(app).move_behind(each.name, std::exchange(place->second, each.name));
    for (const system_declaration& each : old.systems)
        if (system_named(next.declared(), each.name) == nullptr) app.remove_system(each.name);
    return {};
}

result<> check_names(app_view app, const declarations& declared, const declarations& old,
                     const std::vector<system_info>& present) {
    const auto is_foreign = [&](const std::string& name) {
        return std::ranges::count(present, name, &system_info::name) != 0 && system_named(old, name) == nullptr;
    };
    for (const system_declaration& each : declared.systems) {
        if (is_foreign(each.name))
            return error{{}, place_in_system({}, each), "the app or another script has a system of this name"};
        if (app.is_frame_name(each.name))
            return error{{}, place_in_system({}, each), "a frame system has had this name: choose another"};
        for (const auto* others : {&each.after, &each.before})
            for (const std::string& other : *others)
                if (!is_foreign(other) && system_named(declared, other) == nullptr)
                    return error{{}, place_in_system({}, each), "no system is named '" + other + "'"};
    }
    return {};
}

result<> rehearse(app_ref app, program& next, const declarations& old, const std::vector<system_info>& present) {
    if (result<> named = check_names(app_view(app), next.declared(), old, present); !named) return named;
    takt::app<> stand_in{{.threads = 1}};
    for (const type_info* type : list_types(app.world())) static_cast<void>(declare_type(stand_in.world(), *type));
    imitate_systems(stand_in, app_view(app), present, old);
    if (result<> defined = check_types(stand_in.world(), next.declared(), old); !defined) return defined;
    if (result<> swapped = swap_systems(stand_in, next, old, present); !swapped) return swapped;
    static_cast<void>(list_systems(stand_in)); // finds an order that cannot be met
    return {};
}

/// Gives a broken rule the line of the first system that it names.
error at_system(const declarations& declared, std::string rule) {
    for (const system_declaration& each : declared.systems)
        if (rule.find('\'' + each.name + '\'') != std::string::npos)
            return {{}, place_in_system({}, each), std::move(rule)};
    return {{}, {}, std::move(rule)};
}

} // namespace

result<> install_program(app_ref app, program& next, const declarations& old) {
    const violation_scope as_errors(throw_violation);
    try {
        for (const type_info* event : app_view(app).event_types()) static_cast<void>(declare_type(app.world(), *event));
        const std::vector<system_info> present = list_systems(app);
        if (result<> rehearsed = rehearse(app, next, old, present); !rehearsed) return rehearsed;
        if (const result<> migrated = redefine_types(app.world(), next.declared().types); !migrated)
            return at_definition(next.declared(), migrated.error());
        return swap_systems(app, next, old, present);
    } catch (const std::runtime_error& broken) {
        return at_system(next.declared(), broken.what());
    }
}

} // namespace takt::detail::scripting
