#include <takt/state/save_schema.hpp>

#include <algorithm>

namespace takt {
namespace detail::saves {
namespace {

template <class Rule>
void insert_by_version(std::vector<Rule>& rules, Rule rule, std::uint32_t current) {
    require(rule.version >= 1 && rule.version <= current,
            "a migration's version is from 1 to the schema's own: give that to the constructor of save_schema");
    const auto later =
        std::find_if(rules.begin(), rules.end(), [&](const Rule& r) { return r.version > rule.version; });
    rules.insert(later, std::move(rule));
}

std::uint32_t checked_version(std::uint32_t version, std::uint32_t current) {
    require(version == save_schema::any_version || (version >= 1 && version <= current),
            "a rule's version is from 1 to the schema's own: give that to the constructor of save_schema");
    return version;
}

schema_rules::renaming checked_renaming(std::string_view from, std::string_view to, std::uint32_t version,
                                        std::uint32_t current) {
    require(!from.empty() && !to.empty(), "a rename needs two names");
    return {checked_version(version, current), std::string(from), std::string(to)};
}

} // namespace
} // namespace detail::saves

void save_schema::add_type(const type_info& type) {
    if (type.stable_name().empty()) detail::fail("a save knows types by name, but " + detail::missing_name(type));
    for (const type_info* known : rules_.types) {
        if (detail::same_type(*known, type)) return;
        detail::refuse_same_name(*known, type);
    }
    rules_.types.push_back(&type);
}

save_schema& save_schema::rename(std::string_view from, std::string_view to, std::uint32_t version) {
    rules_.type_names.push_back(detail::saves::checked_renaming(from, to, version, rules_.version));
    return *this;
}

save_schema& save_schema::add_field_name(const type_info& owner, std::string_view from, std::string_view to,
                                         std::uint32_t version) {
    auto rule = detail::saves::checked_renaming(from, to, version, rules_.version);
    rule.owner = &owner;
    rules_.field_names.push_back(std::move(rule));
    return *this;
}

save_schema& save_schema::rename_system(std::string_view from, std::string_view to, std::uint32_t version) {
    rules_.system_names.push_back(detail::saves::checked_renaming(from, to, version, rules_.version));
    return *this;
}

save_schema& save_schema::disable_system(std::string_view name, std::uint32_t version) {
    detail::require(version != any_version, "disable_system needs the version that brought the system");
    rules_.disabled_systems.push_back({detail::saves::checked_version(version, rules_.version), std::string(name)});
    return *this;
}

save_schema& save_schema::drop(std::string_view saved_name, std::uint32_t version) {
    rules_.dropped.push_back({detail::saves::checked_version(version, rules_.version), std::string(saved_name)});
    return *this;
}

save_schema& save_schema::drop_unknown() noexcept {
    rules_.drop_unknown = true;
    return *this;
}

save_schema& save_schema::add_migration(detail::schema_rules::value_migration rule) {
    for (const auto& known : rules_.value_migrations)
        if (known.version == rule.version && detail::same_type(*known.type, *rule.type))
            detail::fail("'" + rule.type->display_name() + "' already has a migration for that version");
    detail::saves::insert_by_version(rules_.value_migrations, std::move(rule), rules_.version);
    return *this;
}

save_schema& save_schema::add_migration(detail::schema_rules::world_migration rule) {
    detail::saves::insert_by_version(rules_.world_migrations, std::move(rule), rules_.version);
    return *this;
}

save_schema& save_schema::limit_memory(std::size_t bytes) noexcept {
    rules_.memory_limit = bytes;
    return *this;
}

} // namespace takt
