#pragma once

#include <takt/assets/scene_schema.hpp>
#include <takt/base/detail/byte_range.hpp>
#include <takt/base/function_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/ecs/world.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Levels and prefabs as JSON files that people edit. docs/scenes.md gives the format and its limits.
// Paths are UTF-8 on every system.
namespace takt {

/// \cond
namespace detail {
struct scene_data;
} // namespace detail
/// \endcond

/// A file that has been read and checked, with the prefab files that it names.
///
///     const takt::result<takt::scene> level = takt::read_scene("levels/harbour.json", schema);
///     if (!level) return report(level.error());
///     const auto added = level->add_to(world);
///
/// It never changes, copying it is free, and any number of threads may use it at once.
class scene {
public:
    /// Has no entities and no resources.
    scene() noexcept = default;

    /// Spawns the entities and replaces the resources that the file names. Returns the entities that have no parent, in
    /// the file's order. Observers run once all of it stands. After an error, such as too few ids, or if a constructor
    /// throws, the world is as it was.
    result<std::vector<entity>> add_to(world& target) const;

    /// The root is the file's one top-level entity, or else a new one with all of those as its children.
    /// A resource, or a component that cannot be copied, is an error.
    result<prefab> to_prefab() const;

    /// \cond
    explicit scene(std::shared_ptr<const detail::scene_data> data) noexcept : data_(std::move(data)) {}
    /// \endcond

private:
    std::shared_ptr<const detail::scene_data> data_;
};

/// An error gives the file, the line, the path in the JSON and, for a wrong name, the nearest right one.
result<scene> read_scene(std::string_view path, const scene_schema& schema);

/// The same from an archive or another store: `read` gives the bytes for `path`, and for each file that it names.
result<scene> read_scene(std::string_view path, const scene_schema& schema,
                         function_ref<result<std::string>(std::string_view)> read);

/// The same from memory. It opens no file, so a prefab in another file is an error. `path` names the bytes in errors.
result<scene> parse_scene(std::string_view bytes, const scene_schema& schema, std::string_view path = {});
template <detail::byte_range Bytes>
result<scene> parse_scene(const Bytes& bytes, const scene_schema& schema, std::string_view path = {}) {
    return parse_scene(detail::as_chars(bytes), schema, path);
}

/// Every entity and resource, without the fields that have their default value. It reads back to the same values under
/// the same schema, except that a stale handle becomes null. What would not is an error that names it.
result<std::string> format_scene(const world& of, const scene_schema& schema);
/// Only these entities and their descendants, and no resources. A reference to any other entity is an error.
result<std::string> format_scene(const world& of, const scene_schema& schema, const std::vector<entity>& roots);

/// `format_scene` to a file. After an error the file is as it was.
result<> save_scene(const world& of, std::string_view path, const scene_schema& schema);
result<> save_scene(const world& of, std::string_view path, const scene_schema& schema,
                    const std::vector<entity>& roots);

} // namespace takt
