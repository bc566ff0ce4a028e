#include "state/load/load.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/state/save.hpp>

namespace takt {
namespace detail::saves {
namespace {

world_view between_ticks(const world& handle) {
    world_view(handle).require_at_rest("saved or loaded");
    return world_view(handle);
}

error in_file(error failure, std::string_view path) {
    failure.file = path;
    return failure;
}

result<> write_to(std::string_view path, const result<std::string>& bytes) {
    return bytes ? replace_file(path, *bytes) : in_file(bytes.error(), path);
}

} // namespace

result<std::string> save_state(const world& of, const schema_rules& rules, purpose use) {
    const world_view state = between_ticks(of);
    const auto alone = state.flush_writes(open_writes::keep);
    result<std::string> bytes = write_save(state, rules.version, true);
    if (!bytes) return error{{}, {}, "cannot be saved: " + bytes.error().cause};
    if (bytes->size() > rules.memory_limit)
        return error{{}, {}, "the state " + too_large(rules.memory_limit) + ": see save_schema::limit_memory"};
    const result<save_file> file = save_file::read(*bytes, rules.memory_limit, true);
    if (!file) return error{{}, {}, "cannot be saved: " + file.error().cause};
    if (const result<> loads = check_loads_again(of, *file, rules, use); !loads)
        return error{{}, {}, "cannot be saved, since it would not load again: " + loads.error().message()};
    return bytes;
}

result<> load_state(world& into, std::string_view bytes, const schema_rules& rules, purpose use) {
    const std::size_t id_limit = between_ticks(into).id_limit();
    const result<save_file> file = save_file::read(bytes, rules.memory_limit);
    if (!file) return file.error();
    if (file->schema_version > rules.version)
        return error{{},
                     {},
                     "was saved by a later version of the program: its schema version is " +
                         std::to_string(file->schema_version) + ", and this one is " + std::to_string(rules.version)};
    if (file->ids.size() > id_limit / page_slots)
        return error{{},
                     {},
                     "needs " + std::to_string(file->ids.size() * page_slots) +
                         " entity ids, and the world's limit is " + std::to_string(id_limit)};
    return load_world(into, *file, rules, use);
}

} // namespace detail::saves

result<std::string> save_bytes(const world& of, const save_schema& schema) {
    return detail::saves::save_state(of, schema.rules(), detail::saves::purpose::save);
}

result<std::string> save_bytes(const snapshot& of, const save_schema& schema) {
    world aside;
    aside.restore(of);
    return save_bytes(aside, schema);
}

result<> save(const world& of, std::string_view path, const save_schema& schema) {
    return detail::saves::write_to(path, save_bytes(of, schema));
}

result<> save(const snapshot& of, std::string_view path, const save_schema& schema) {
    return detail::saves::write_to(path, save_bytes(of, schema));
}

result<> load_bytes(world& into, std::string_view bytes, const save_schema& schema) {
    return detail::saves::load_state(into, bytes, schema.rules(), detail::saves::purpose::save);
}

result<> load(world& into, std::string_view path, const save_schema& schema) {
    const result<std::string> bytes = detail::read_file(path, schema.rules().memory_limit);
    if (!bytes) return bytes.error();
    if (const result<> loaded = load_bytes(into, *bytes, schema); !loaded)
        return detail::saves::in_file(loaded.error(), path);
    return {};
}

} // namespace takt
