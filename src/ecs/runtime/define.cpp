#include "convert.hpp"
#include "definition.hpp"
#include "ecs/types/type_catalog.hpp"
#include "retype.hpp"

#include <takt/base/detail/values/walk.hpp>
#include <takt/ecs/reflect.hpp>

#include <set>

// Brings definitions into a world: finds which are new, equal or changed, and what else a change reaches.
namespace takt {
namespace detail {
namespace {

bool has_all(trait traits, trait wanted) noexcept { return (traits | wanted) == traits; }

/// Of two types with the same fields. A C++ type may have defaults that the definition does not mention.
std::string default_difference(const type_info& known, const made_type& wanted) {
    if (known.life.construct == nullptr) return {};
    temporary_value old(known);
    temporary_value now(wanted.info);
    const const_record first{known, old.make_default().address};
    const const_record second{wanted.info, now.make_default().address};
    for (std::size_t i = 0; i != wanted.parts.size(); ++i) {
        if (wanted.parts[i].value.empty() && known.id.made == nullptr) continue;
        const std::string a = to_text({first[i].type, first[i].address});
        const std::string b = to_text({second[i].type, second[i].address});
        if (a != b) return "the default of '" + wanted.name + '.' + first.name(i) + "' is " + versus(a, b);
    }
    return {};
}

/// Empty if `known` is what the definition asks for. A C++ type may also be boxed or tracked.
std::string first_difference(const type_info& known, const made_type& wanted) {
    if (std::string found = type_difference(known, wanted.info, likeness::fields); !found.empty()) return found;
    const trait optional = known.id.made == nullptr ? trait::boxed | trait::tracked : trait::none;
    if (!has_all(known.traits, wanted.info.traits) || !has_all(wanted.info.traits | optional, known.traits))
        return "their traits are not the same";
    return default_difference(known, wanted);
}

class type_update {
public:
    type_update(world& in, bool may_replace)
        : front_(in), world_(registry_of(in)), catalog_(world_.types.catalog()), may_replace_(may_replace) {}

    result<> run(std::span<const type_definition> definitions) {
        if (result<> sorted = find_changes(definitions); !sorted || wanted_.empty()) return sorted;
        if (!changed_.empty()) world_.require_at_rest("given a changed type");
        if (result<> added = add_dependants(); !added) return added;
        result<defined_types> made = make_types(wanted_, front_);
        if (!made) return made.error();
        made_ = *std::move(made);
        if (result<> planned = plan_successors(); !planned) return planned;
        type_catalog::update update(catalog_, made_.by_name, successors_);
        if (!successors_.empty())
            if (result<> converted = retype(world_, successors_); !converted) return converted;
        update.commit();
        return {};
    }

private:
    // Equal definitions keep their type, so all are first made on trial.
    result<> find_changes(std::span<const type_definition> definitions) {
        const result<defined_types> trial = make_types(definitions, front_);
        if (!trial) return trial.error();
        for (const type_definition& each : definitions) {
            const type_info* const known = find_type(front_, each.name);
            const std::string found =
                known != nullptr ? first_difference(*known, *made_of(*trial->by_name.at(each.name))) : std::string();
            if (known == nullptr || !found.empty()) wanted_.push_back(each);
            if (found.empty()) continue;
            if (known->id.made == nullptr || !may_replace_ || catalog_.is_compiled(each.name))
                return error{{},
                             each.name,
                             std::string(catalog_.is_compiled(each.name) ? "a C++ type" : "an earlier definition") +
                                 " has this name, and differs from this one: " + found};
            changed_.insert(each.name);
        }
        return {};
    }

    [[nodiscard]] bool is_outdated(const type_info& type) const {
        return !changed_.empty() && !for_each_type_in(type, [&](const type_info& part) {
            return made_of(part) == nullptr || !changed_.contains(made_of(part)->name);
        });
    }

    /// The definitions that hold a changed type are made anew as they are.
    result<> add_dependants() {
        for (const type_info* type : changed_.empty() ? std::vector<const type_info*>() : list_types(front_)) {
            const made_type* const made = made_of(*type);
            if (made == nullptr || !made->defined || changed_.contains(made->name) || !is_outdated(*type)) continue;
            if (catalog_.is_compiled(made->name)) return error{{}, made->name, "a C++ type holds a changed one"};
            wanted_.push_back(definition_of(*made));
        }
        return {};
    }

    /// Null for a type that nobody could define: a link, or one from a save.
    const type_info* successor_of(const type_info& type) {
        if (!is_outdated(type)) return &type;
        const made_type& old = *made_of(type);
        if (const auto named = made_.by_name.find(old.name); named != made_.by_name.end()) return named->second;
        const bool is_inbox = old.element != nullptr && old.name.starts_with("takt.inbox<");
        if (!is_inbox && !(old.name.empty() && type.kind == type_kind::vector)) return nullptr;
        const type_info* const held = successor_of(*old.element);
        return held != nullptr ? &add_holder(*made_.owner, is_inbox ? holder::inbox : holder::vector, *held) : nullptr;
    }

    result<> plan(const type_info& type) {
        if (successors_.contains(&type) || !is_outdated(type)) return {};
        const type_info* const next = successor_of(type);
        if (next == nullptr)
            return error{{},
                         type.display_name(),
                         type.id.role != 0 ? "a relation cannot be changed once it has had a link"
                                           : "it holds a changed type, and has no definition"};
        if (has_trait(type.traits, trait::transient) != has_trait(next->traits, trait::transient))
            return error{{}, type.display_name(), "a redefinition cannot change trait::transient"};
        successors_.emplace(&type, next);
        return {};
    }

    result<> plan_successors() {
        std::vector<const type_info*> in_use;
        for (const column* values : world_.types.columns()) in_use.push_back(&values->type);
        for (const resource_slot* value : world_.types.resources()) {
            if (value->kind == slot_kind::input && is_outdated(value->type))
                return error{{}, value->type.display_name(), "an input cannot be changed: replays and peers hold it"};
            in_use.push_back(&value->type);
        }
        for (const auto& [key, type] : catalog_.holders)
            if (key.first == holder::vector || key.first == holder::inbox) in_use.push_back(type);
        for (const auto& [name, type] : made_.by_name)
            if (const type_info* const known = find_type(front_, name)) in_use.push_back(known);
        for (const type_info* type : in_use)
            if (result<> planned = plan(*type); !planned) return planned;
        if (std::string problem = made_.owner->finish(largest_defined_size); !problem.empty())
            return error{{}, {}, std::move(problem)};
        for (const type_info* type : in_use)
            if (const auto next = successors_.find(type); next != successors_.end())
                if (std::string obstacle = conversion_obstacle(*type, *next->second); !obstacle.empty())
                    return error{{}, {}, std::move(obstacle)};
        return {};
    }

    world& front_;
    registry& world_;
    type_catalog& catalog_;
    bool may_replace_;
    std::vector<type_definition> wanted_; ///< Those that are new, changed, or hold one that is.
    std::set<std::string, std::less<>> changed_;
    defined_types made_;
    type_successors successors_;
};

} // namespace
} // namespace detail

result<const type_info*> define_type(world& in, const type_definition& definition) {
    detail::check_change(in.storage());
    if (const result<> done = detail::type_update(in, false).run({&definition, 1}); !done) return done.error();
    return find_type(in, definition.name);
}

result<> redefine_types(world& in, std::span<const type_definition> definitions) {
    detail::check_change(in.storage());
    return detail::type_update(in, true).run(definitions);
}

result<> declare_type(world& in, const type_info& type) {
    detail::check_change(in.storage(), &type);
    if (type.stable_name().empty()) return error{{}, {}, detail::missing_name(type)};
    detail::type_directory& types = detail::registry_of(in).types;
    if (std::string clash = types.clash_of(type); !clash.empty()) return error{{}, {}, std::move(clash)};
    types.catalog().meet(type, true);
    return {};
}

} // namespace takt
