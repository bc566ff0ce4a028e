#pragma once

#include <takt/app/app.hpp>
#include <takt/ecs/external_state.hpp>

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>

// A stand-in for a physics engine, whose bodies belong to entities, and the systems that use it.
namespace pond {

using bodies = std::map<std::uint32_t, std::uint32_t>; ///< From an id to a position.

inline void advance(bodies& all) {
    std::uint32_t wave = 1;
    for (auto& [id, position] : all) wave = position = position * 3 + wave + id;
}

struct water final : takt::external_state {
    /// With a hash of its own, each capture starts with a byte that means nothing.
    explicit water(bool own_hash = false) : has_hash(own_hash) {}

    std::uint32_t add(std::uint32_t position) {
        std::uint32_t id = 0;
        while (all.contains(id)) ++id;
        all[id] = position;
        return id;
    }

    void capture(std::vector<std::byte>& bytes) const override {
        on_call();
        bytes.resize(1 + 8 * all.size(), static_cast<std::byte>(has_hash ? ++captures : 0));
        std::byte* to = bytes.data() + 1;
        for (const auto& [id, position] : all)
            for (const std::uint32_t word : {id, position}) std::memcpy(std::exchange(to, to + 4), &word, 4);
    }

    // As in real engines, a failure leaves it in pieces.
    takt::result<> restore(std::span<const std::byte> bytes) override {
        all.clear();
        on_call();
        if (bytes.size() % 8 != 1 || std::exchange(refuses_once, false)) return takt::error{{}, {}, "is not water"};
        for (bytes = bytes.subspan(1); !bytes.empty(); bytes = bytes.subspan(8)) {
            std::uint32_t words[2];
            std::memcpy(words, bytes.data(), sizeof words);
            all[words[0]] = words[1];
        }
        return {};
    }

    [[nodiscard]] std::optional<std::uint64_t> hash() const override {
        on_call();
        takt::rng mixed(left_out);
        for (const auto& [id, position] : all) mixed = mixed.fork(id).fork(position);
        return has_hash ? std::optional(mixed.next()) : std::nullopt;
    }

    bodies all;
    std::uint64_t left_out = 0; ///< Hashed, but not captured.
    bool has_hash;
    bool refuses_once = false;
    mutable unsigned captures = 0;
    std::function<void()> on_call = [] {};
};

struct duck {
    std::uint32_t body = 0;
    std::uint32_t position = 0;
};
TAKT_DESCRIBE(duck, body, position);
TAKT_TRAITS(duck, takt::trait::tracked);

inline void install(takt::app_ref app, water& engine, std::string_view name = "pond") {
    app.add_external_state(name, engine);
    app.world().on_remove<duck>([&engine](takt::entity, const duck& d) { engine.all.erase(d.body); });
    app.on_tick("swim", [&engine](takt::query<duck> ducks) {
        advance(engine.all);
        ducks.each([&](duck& d) { d.position = engine.all[d.body]; });
    });
}

} // namespace pond
