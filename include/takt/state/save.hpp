#pragma once

#include <takt/app/app_ref.hpp>
#include <takt/base/detail/byte_range.hpp>
#include <takt/base/result.hpp>
#include <takt/state/save_schema.hpp>

#include <string>
#include <string_view>
#include <vector>

// Paths are UTF-8 on every system. Like `snapshot`, all of these need the world to themselves, between ticks.
namespace takt {

/// Writes all that `takt::hash` covers, by described names. The file is replaced atomically: after an error, a kill or
/// a full disk the old one is still there. State that this world could not load again with this schema, such as a
/// value of a type that is neither described nor transient, is an error that names it.
result<> save(const world& of, std::string_view path, const save_schema& schema = save_schema());

/// Replaces all state with that of a save. After an error `into` is untouched, whatever the file holds.
/// It can load the types that `into` has met and those that `schema` lists, so add an app's systems first.
/// As with `restore`, no observer runs and references to components end.
result<> load(world& into, std::string_view path, const save_schema& schema = save_schema());

/// The bytes that `save` would write. Equal states give equal bytes.
result<std::string> save_bytes(const world& of, const save_schema& schema = save_schema());
result<> load_bytes(world& into, std::string_view bytes, const save_schema& schema = save_schema());

/// The save that the world or app would have given when the snapshot was taken. These may run on any thread while the
/// game goes on. They cannot see its systems, so they do not check that those could load it.
result<> save(const snapshot& of, std::string_view path, const save_schema& schema = save_schema());
result<std::string> save_bytes(const snapshot& of, const save_schema& schema = save_schema());

/// The bytes of a save as JSON for people to read. It needs none of the saved types, and cannot be loaded.
result<std::string> save_to_json(std::string_view bytes, std::size_t memory_limit = save_schema::default_memory_limit);

inline result<> save(const app_ref& of, std::string_view path, const save_schema& schema = save_schema()) {
    return save(of.world(), path, schema);
}
inline result<> load(app_ref into, std::string_view path, const save_schema& schema = save_schema()) {
    return load(into.world(), path, schema);
}
inline result<std::string> save_bytes(const app_ref& of, const save_schema& schema = save_schema()) {
    return save_bytes(of.world(), schema);
}
inline result<> load_bytes(app_ref into, std::string_view bytes, const save_schema& schema = save_schema()) {
    return load_bytes(into.world(), bytes, schema);
}

/// Replaces what is in `bytes` with the save of a world, app or snapshot. After an error they are untouched.
template <class State>
result<> save_bytes(const State& of, std::vector<std::byte>& bytes, const save_schema& schema = save_schema()) {
    return save_bytes(of, schema).transform([&](const std::string& made) {
        const auto seen = std::as_bytes(std::span{made});
        bytes.assign(seen.begin(), seen.end());
    });
}
/// From a span, vector or array of `std::byte`, into a world or app.
template <class State, detail::byte_range Bytes>
result<> load_bytes(State&& into, const Bytes& bytes, const save_schema& schema = save_schema()) {
    return load_bytes(std::forward<State>(into), detail::as_chars(bytes), schema);
}
template <detail::byte_range Bytes>
result<std::string> save_to_json(const Bytes& bytes, std::size_t memory_limit = save_schema::default_memory_limit) {
    return save_to_json(detail::as_chars(bytes), memory_limit);
}

} // namespace takt
