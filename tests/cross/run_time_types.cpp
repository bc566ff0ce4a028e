// A type that is defined at run time is the C++ one with this standard library too, whose containers it must lie like.

#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>
#include <takt/takt.hpp>

#include <cstdio>

namespace run_time_types {

struct pack {
    std::uint8_t slots;
    std::vector<std::string> items;
    std::optional<double> weight;
    std::vector<std::int64_t> marks;
};
TAKT_DESCRIBE(pack, slots, items, weight, marks);

void grow(takt::world& world, takt::entity e) {
    pack& held = *world.get<pack>(e);
    held.items.emplace_back("a name that is too long to lie inside its string");
    held.marks.push_back(static_cast<std::int64_t>(held.weight.value_or(0)));
}

} // namespace run_time_types

int main() {
    using run_time_types::pack;
    takt::world defined;
    takt::define_type(
        defined,
        {"pack", {{"slots", "u8"}, {"items", "vector<string>"}, {"weight", "optional<f64>"}, {"marks", "vector<i64>"}}})
        .value();
    const takt::entity e =
        takt::spawn_entity(defined, {{"pack", R"({slots: 2, items: ["rope"], weight: [7.5], marks: [-1]})"}}).value();
    takt::world compiled;
    compiled.spawn(pack{2, {"rope"}, 7.5, {-1}});
    for (takt::world* each : {&defined, &compiled}) {
        run_time_types::grow(*each, e);
        each->restore(each->snapshot());
    }
    std::puts(takt::read_field(defined, e, "pack").value().c_str());
    return takt::hash(defined) == takt::hash(compiled) && takt::save_bytes(defined) == takt::save_bytes(compiled) ? 0
                                                                                                                  : 1;
}
