#pragma once

#include <takt/base/result.hpp>
#include <takt/base/type_info.hpp>
#include <takt/ecs/entity.hpp>

#include <string>
#include <string_view>
#include <vector>

// Access by name, for inspectors, consoles and scripts. A path is a type's stable name followed by fields and indices:
// "transform.position.x", "inventory.items[2]". A key stands in the brackets as `to_text` spells it inside a list,
// and the alternative that a variant holds is like a field: `colonist.bag["wood"]`, "colonist.job.haul.load". An error
// has the path as its place.
namespace takt {

class world;

/// A value whose type is known only at run time. It is valid as long as a reference to the value would be.
struct value_view {
    const type_info* type = nullptr;
    const void* value = nullptr;
    bool writable = true; ///< False for the links of a relation, which only `link` and `unlink` change.
};

/// The components of `e` that have a stable name, sorted by it. Empty if `e` is stale.
[[nodiscard]] std::vector<value_view> list_components(const world& in, entity e);
/// Likewise for the resources that have a value.
[[nodiscard]] std::vector<value_view> list_resources(const world& in);

/// The component of `e` that `path` names, or the part of one. The parts of a converted type have no address, so
/// only `read_field` and `write_field` reach them. A key must not be changed through the view.
result<value_view> find_field(const world& in, entity e, std::string_view path);
/// Likewise for a resource.
result<value_view> find_field(const world& in, std::string_view path);

/// The same in any locale, and exact: `{hp: 3, speed: 0.1, mode: idle, target: 12v1, tags: ["a", "b"]}`. An optional is
/// a list of no or one element, and what is not described is `?`. A string alone has no quotes. A map is
/// `[{first: "wood", second: 3}]`, and a variant `{haul: {load: 2}}`.
[[nodiscard]] std::string to_text(value_view of);

/// `to_text` of `find_field`.
result<std::string> read_field(const world& in, entity e, std::string_view path);
result<std::string> read_field(const world& in, std::string_view path);

/// The inverse of `read_field`. A list sets the length, and fields that the text leaves out keep their value. Bad input
/// changes nothing. Snapshots, hashes and `changed` see it as a write through `get`, or for a `takt::name` as an `add`.
result<> write_field(world& in, entity e, std::string_view path, std::string_view text);
result<> write_field(world& in, std::string_view path, std::string_view text);

} // namespace takt
