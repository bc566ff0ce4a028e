// The files of a scene as they are written, with every type, field and prefab checked and the whole weighed.
// It is the first step of reading, and takes time in proportion to the files, however many copies they ask for.
#pragma once

#include "scene_types.hpp"

#include <takt/assets/detail/json.hpp>
#include <takt/base/function_ref.hpp>

#include <cstdint>
#include <list>
#include <optional>
#include <vector>

namespace takt::detail::scenes {

/// A component or a resource. Null takes a prefab's component away.
struct written_value {
    const named_type* type;
    json_value value;
};

struct written_link {
    const named_relation* relation;
    json_value target; ///< Null for none. For many targets, an array of references or an object of data by them.
    std::int64_t order = 0;
};

/// What an entity comes to, with its children and its prefab.
struct weight {
    std::uint64_t entities = 0;
    std::uint64_t bytes = 0;
    std::size_t levels = 0;
};

/// An entity, a prefab or an override. An override has its path as the key of `at`.
struct written_entity {
    json_value at;
    std::optional<std::string> name{};
    std::optional<json_value> id{};
    const written_entity* prefab = nullptr;
    std::vector<written_value> components{};
    std::vector<written_link> links{};
    std::vector<written_entity> overrides{};
    std::vector<written_entity> children{};
    weight total{};
};

struct written_file {
    json_document document;
    written_entity top; ///< Has the file's entities as its children, and nothing else.
    std::vector<written_value> resources{};
    std::list<written_entity> prefabs{};

    /// What stands for the file as a prefab.
    [[nodiscard]] const written_entity& root() const noexcept {
        return top.children.size() == 1 ? top.children[0] : top;
    }
};

struct outline {
    std::list<written_file> files; ///< The scene's own comes first.
    std::vector<const written_entity*> unused_prefabs;
};

using file_source = function_ref<result<std::string>(std::string_view)>;

/// Fills `into`, which then points into `types`.
result<> read_outline(outline& into, std::string_view bytes, std::string_view path, file_source read,
                      const scene_types& types, std::size_t memory_limit);

/// Why a scene with resources is no prefab.
inline constexpr std::string_view resources_in_a_prefab =
    "a prefab cannot have resources: move them to the level's file";

} // namespace takt::detail::scenes
