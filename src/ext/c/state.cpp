#include "handles.hpp"

#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

// Snapshots, hashes and saves.
using namespace takt::detail::c;

takt_status takt_snapshot_create(takt_world* world, takt_snapshot** snapshot) {
    return guarded(__func__, [&] {
        takt_snapshot*& out = given(snapshot, "the place for the snapshot");
        out = new takt_snapshot{whole(world).snapshot()};
    });
}

takt_status takt_snapshot_destroy(takt_snapshot* snapshot) {
    return guarded(__func__, [&] { delete snapshot; });
}

takt_status takt_restore(takt_world* world, const takt_snapshot* snapshot) {
    return guarded(__func__, [&] { whole(world).restore(given(snapshot, "the snapshot").state); });
}

takt_status takt_hash(takt_world* world, uint64_t* hash) {
    return guarded(__func__, [&] { given(hash, "the place for the hash") = takt::hash(whole(world)); });
}

takt_status takt_save(takt_world* world, takt_bytes* save) {
    return guarded(__func__, [&] {
        takt_bytes& out = given(save, "the place for the save");
        out = bytes_from(accepted(takt::save_bytes(whole(world))));
    });
}

takt_status takt_load(takt_world* world, const void* save, size_t size) {
    return guarded(__func__, [&] {
        const std::span<const char> bytes = given(static_cast<const char*>(save), size, "the save");
        accepted(takt::load_bytes(whole(world), {bytes.data(), bytes.size()}));
    });
}

takt_status takt_save_file(takt_world* world, const char* path) {
    return guarded(__func__, [&] { accepted(takt::save(whole(world), text_of(path, "the path"))); });
}

takt_status takt_load_file(takt_world* world, const char* path) {
    return guarded(__func__, [&] { accepted(takt::load(whole(world), text_of(path, "the path"))); });
}
