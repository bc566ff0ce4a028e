#include "fuzz.hpp"

#include <ecs/dynamic/parts.hpp>
#include <takt/ecs/runtime_type.hpp>

namespace fuzz_query {

takt::world& scene() {
    static takt::world world = [] {
        using namespace parts;
        takt::world made;
        introduce(made);
        made.spawn_many(130, position{}, velocity{});
        made.link<takt::child_of>(made.spawn(position{}, health{}, story{}), made.spawn(frozen{}, takt::name{"a"}));
        fuzz::expect(static_cast<bool>(takt::define_type(made, {"const", {{"x", "f32"}}})), "a type may be named so");
        return made;
    }();
    return world;
}

void read(std::string_view text) {
    const takt::result<takt::dynamic_query> query = takt::make_query(scene(), text);
    if (!query) {
        const std::string& place = query.error().place;
        fuzz::expect(text.size() > 4096 ||
                         (place.starts_with("column ") && std::stoul(place.substr(7)) - 1 <= text.size()),
                     "the place lies in the text");
        return fuzz::expect_clear(query.error());
    }
    fuzz::expect(takt::parse_query(scene(), text)->size() == query->terms().size(), "a system can have it too");
    std::size_t visited = 0;
    query->each_page([&](const takt::dynamic_page& page) {
        parts::each_slot(page, [&](std::size_t slot) {
            fuzz::expect(query->contains(page.entity_at(slot)), "what is visited matches");
            ++visited;
        });
    });
    fuzz::expect(visited == query->count(), "every match is visited once");
}

std::vector<std::string> seeds() {
    return {"position, const velocity, !frozen, ?health", "?const story, with frozen | takt.name | both<f32, bool>",
            "const takt.linked<takt.child_of>, const const", "added health, changed health"};
}

const fuzz::target text{"query", read, seeds};

} // namespace fuzz_query
