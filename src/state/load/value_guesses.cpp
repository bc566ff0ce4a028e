#include "fault_list.hpp"
#include "name_rules.hpp"
#include "value_loader.hpp"

#include <algorithm>

// The changes of a type that a value_loader could follow only by guessing, and so leaves to a migration.
namespace takt::detail::saves {
namespace {

bool has_grown(const saved_type& saved, const type_info& today) noexcept {
    return today.kind == type_kind::array && has_elements(saved.kind) &&
           saved.length < const_list{today, nullptr}.array_length();
}

} // namespace

// Either the name has another number now, or it is gone and its number went to another of the saved names.
void value_loader::find_renumbered(conversion& how) const {
    const auto& saved = types_[how.from].enumerators;
    for (const enumerator_info& now : how.to.enumerators)
        for (const auto& [number, name] : saved) {
            if (name != now.name || number == now.value) continue;
            how.renumbered.insert(number);
            const auto displaced = saved.find(now.value);
            if (displaced != saved.end() && std::ranges::none_of(how.to.enumerators, [&](const enumerator_info& each) {
                    return each.name == displaced->second;
                }))
                how.renumbered.insert(now.value);
        }
}

bool value_loader::check_enumerator(const conversion& how, std::string_view bytes) {
    const saved_type& saved = types_[how.from];
    const std::int64_t number = integer_at(saved.kind, static_cast<std::size_t>(saved.size), &bytes.front());
    return !how.renumbered.contains(number) ||
           misfit("was saved as " + in_ticks(saved.enumerators.at(number)) + ", and its number " +
                  std::to_string(number) + " no longer means that in " + how.to.display_name() +
                  ": convert it with save_schema::migrate");
}

bool value_loader::is_unrelated(const conversion& how) const {
    return !how.fields.empty() && !how.to.fields.empty() &&
           std::ranges::none_of(how.fields, [](const conversion::field_step& step) { return step.how != nullptr; }) &&
           name_rules(rules_, version_).of_type(types_[how.from].name) != how.to.stable_name();
}

// Such a type is plain bytes, so it holds no list but arrays and optionals, and cannot hold itself.
bool value_loader::check_all_set(conversion& how) {
    if (how.to.life.construct != nullptr || migrations_around_) return true;
    if (!how.prepared) prepare(how);
    if (how.migration != nullptr) return true;
    if (how.to.kind == type_kind::converted) return check_all_set(*how.element);
    const saved_type& saved = types_[how.from];
    const auto unset = [&](const std::string& part) {
        return refuse(part + " is not in the save, and " + how.to.display_name() +
                      " has no default constructor to give it a value: set it with save_schema::migrate");
    };
    const auto check_fields = [&](const_record today) {
        if (form_of(saved.kind) != value_form::record) return true;
        for (std::size_t i = 0; i != today.size(); ++i) {
            const auto step =
                std::ranges::find_if(how.fields, [&](const auto& each) { return each.how != nullptr && each.to == i; });
            const type_info& field = today.field_type(i);
            const bool has_default = field.kind == type_kind::structure && field.life.construct != nullptr;
            if (step == how.fields.end() && !has_default) return unset("the field " + in_ticks(today.name(i)));
            if (step == how.fields.end()) continue;
            if (has_grown(types_[step->how->from], field))
                return unset("the end of the field " + in_ticks(today.name(i)));
            if (!check_all_set(*step->how)) return false;
        }
        return true;
    };
    const auto check_elements = [&](const_list) {
        return has_grown(saved, how.to) ? unset("its end") : check_all_set(*how.element);
    };
    return walk_type(how.to, cases{check_fields, check_elements, [](const auto&) { return true; }});
}

} // namespace takt::detail::saves
