#pragma once

#include <takt/base/result.hpp>
#include <takt/state/saved_value.hpp>

#include <functional>
#include <string>
#include <vector>

namespace takt {
class world;
}

namespace takt::detail {

/// What a `save_schema` was told. A rule with a `version` is for the saves that are older than that.
struct schema_rules {
    struct renaming {
        std::uint32_t version;
        std::string from;
        std::string to;
        const type_info* owner = nullptr; ///< For a field: today's type.
    };
    struct named_rule {
        std::uint32_t version;
        std::string name;
    };
    struct value_migration {
        std::uint32_t version;
        const type_info* type;
        std::function<void(const saved_value&, void*)> run;
    };
    struct world_migration {
        std::uint32_t version;
        std::function<result<>(world&)> run;
    };

    std::uint32_t version = 0;
    std::size_t memory_limit = 0;
    bool drop_unknown = false;
    std::vector<const type_info*> types;
    std::vector<named_rule> dropped;
    std::vector<named_rule> disabled_systems;
    std::vector<renaming> type_names; ///< And those of systems' locals.
    std::vector<renaming> field_names;
    std::vector<renaming> system_names;
    std::vector<value_migration> value_migrations; ///< By version.
    std::vector<world_migration> world_migrations; ///< By version.
};

} // namespace takt::detail
