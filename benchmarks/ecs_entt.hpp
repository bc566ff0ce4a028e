#pragma once

#include "harness/bench.hpp"

// The EnTT sides. Those that iterate use views, or owning groups if asked to.
namespace bench::with_entt {

/// What is done to the entities before they are iterated over.
enum class history : std::uint8_t { fresh, tags, holes, rare };

void iterate(trial& trial, history before, bool group);
void frame(trial& trial, history before, bool churn, bool groups);
void spawn(trial& trial);
void spawn_into_kept_storages(trial& trial);
void spawn_bulk(trial& trial);
void destroy(trial& trial);
void add_remove(trial& trial);
void add_remove_in_kept_storage(trial& trial);
void add_remove_bulk(trial& trial);
void get(trial& trial);
void memory(trial& trial);
void memory_rare(trial& trial);

} // namespace bench::with_entt
