#pragma once

#include <takt/base/result.hpp>
#include <takt/base/type_info.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Types that are made while the program runs, for editors, mods and other languages. <takt/ecs/by_name.hpp> uses them.
//
//     takt::define_type(world, {"health", {{"points", "i32", "100"}, {"wounds", "vector<f32>"}}});
//
// Such a type is a component, a resource or an event like any other. It is the same type as a C++ struct of that name
// and those fields. Definitions belong to a world but are not state: a restore or a load takes none back.
namespace takt {

class world;

struct field_definition {
    std::string name;
    /// "bool", "i8" to "i64", "u8" to "u64", "f32", "f64", "entity", "string", "array<T,N>", "vector<T>",
    /// "optional<T>", or the name of a type that the world knows.
    std::string type;
    std::string value = {}; ///< The default, as `write_field` takes it. Without one, that of the field's type.
    std::string was = {};   ///< For `redefine_types`: the field's earlier name.

    friend bool operator==(const field_definition&, const field_definition&) = default;
};

struct enumerator_definition {
    std::string name;
    std::int64_t value = 0;

    friend bool operator==(const enumerator_definition&, const enumerator_definition&) = default;
};

/// A struct, or with `enumerators` an enum. With neither those nor fields it is a tag. Fields lie in memory as C would
/// lay them out, and a string or vector is the standard library's.
struct type_definition {
    std::string name; ///< Letters, digits, `_`, `.` and `::`. Fields and enumerators have only the first three.
    std::vector<field_definition> fields = {};
    trait traits = trait::none;
    std::vector<enumerator_definition> enumerators = {};
    std::string underlying = "i32"; ///< Of an enum.

    friend bool operator==(const type_definition&, const type_definition&) = default;
};

/// Gives the world a type. If it knows that name already, from C++ or a definition, the result is that type, or an
/// error that names the first difference. The type lives as long as the world, its snapshots and its prefabs. Limits:
/// 1,024 fields, 4,096 enumerators, names of 256 bytes, values of 16 MiB, and 1,024 types inside a type.
result<const type_info*> define_type(world& in, const type_definition& definition);

/// Defines several types, which may name each other in any order, and replaces earlier definitions that differ; all or
/// nothing. Values keep the fields that still have their name, and get the default for new ones. Snapshots and prefabs
/// from before are converted in the same way when they are used. It needs the world between ticks, runs no observer,
/// and ends references to the values. Afterwards, find the changed types again, and those that hold them.
result<> redefine_types(world& in, std::span<const type_definition> definitions);

/// Lets a type that the world has not met be found by name: `declare_type(world, takt::type_of<position>())`. It may
/// also be a run-time type of another world.
result<> declare_type(world& in, const type_info& type);

/// The type with this stable name, or null. A world knows the types that were defined or declared, those of its
/// components, resources and systems, and the structs and enums inside all of these.
[[nodiscard]] const type_info* find_type(const world& in, std::string_view name);

/// The types that `find_type` finds, sorted by name.
[[nodiscard]] std::vector<const type_info*> list_types(const world& in);

} // namespace takt
