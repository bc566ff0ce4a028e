#include "train.hpp"

#include <common/quoting.hpp>

#include <algorithm>

namespace rail {
namespace {

force share_of_weight(mass body, permil share) {
    return body * acceleration::from_value(9.80665) * (share.value / 1000);
}

/// Adds `air` times ((V + headwind) / 100 km/h)^2, where the headwind is in hundreds of km/h.
void add_air(train& whole, force air, double headwind) {
    whole.resistance[0] += air * (headwind * headwind);
    whole.resistance[1] += air * (2 * headwind);
    whole.resistance[2] += air;
}

void add_resistances(train& whole, std::span<const vehicle* const> vehicles, bool passenger) {
    constexpr double headwind = 0.15;
    mass cars_loaded;
    double cars = 0;
    for (const vehicle* part : vehicles) {
        if (part->powered()) continue;
        cars_loaded += part->empty + part->load;
        ++cars;
    }
    for (const vehicle* part : vehicles) {
        if (part->powered()) {
            whole.resistance[0] +=
                share_of_weight(part->driven, part->base) + share_of_weight(part->empty - part->driven, part->rolling);
            add_air(whole, share_of_weight(part->empty, part->air), headwind);
        } else { // the cars' coefficients are averaged by count, not by mass
            const mass average = cars_loaded / cars;
            whole.resistance[0] += share_of_weight(average, part->base);
            if (passenger) whole.resistance[1] += share_of_weight(average, part->rolling);
            add_air(whole, share_of_weight(average, part->air), passenger ? headwind : 0);
        }
    }
}

train couple(const formation& listed, std::span<const vehicle* const> vehicles) {
    train whole;
    whole.id = listed.id;
    whole.name = listed.name;
    whole.top_speed = vehicles.front()->top_speed;
    mass empty;
    mass empty_rotating;
    std::optional<acceleration> braking;
    bool passenger = false;
    for (const vehicle* part : vehicles) {
        whole.length += part->length;
        whole.loaded += part->empty + part->load;
        whole.top_speed = std::min(whole.top_speed, part->top_speed);
        empty += part->empty;
        empty_rotating += part->empty * part->rotation_factor;
        if (part->braking) braking = std::min(braking.value_or(*part->braking), *part->braking);
        if (part->powered() && part->tractive_effort) whole.engines.push_back(part->tractive_effort);
        passenger = passenger || part->type == vehicle_type::passenger || part->type == vehicle_type::multiple_unit;
    }
    whole.inertial = whole.loaded * (empty_rotating / empty).value();
    whole.braking = braking.value_or(acceleration::from_value(passenger ? 0.375 : 0.225));
    add_resistances(whole, vehicles, passenger);
    return whole;
}

const vehicle* find_vehicle(const std::string& id, const stock_file& own, std::span<const stock_file> files) {
    if (own.vehicles.contains(id)) return &own.vehicles.at(id);
    for (const stock_file& other : files)
        if (other.vehicles.contains(id)) return &other.vehicles.at(id);
    return nullptr;
}

} // namespace

force train::tractive_effort(speed at) const {
    force total;
    for (const auto& engine : engines) total += engine->interpolate(at, &effort::pull).value_or(force{});
    return total;
}

force train::drag(speed at, permil slope) const {
    const double hundreds = (at / kmh(100)).value();
    return resistance[0] + (resistance[1] + resistance[2] * hundreds) * hundreds + share_of_weight(loaded, slope);
}

takt::result<std::vector<train>> assemble(std::span<const stock_file> files) {
    std::vector<train> trains;
    for (const stock_file& stock : files)
        for (const formation& listed : stock.formations) {
            std::vector<const vehicle*> vehicles;
            for (const std::string& id : listed.vehicles)
                if (vehicles.emplace_back(find_vehicle(id, stock, files)) == nullptr)
                    return takt::error{stock.file, listed.place,
                                       "no --train file has a vehicle with the id " + programs::in_quotes(id)};
            if (trains.emplace_back(couple(listed, vehicles)).engines.empty())
                return takt::error{stock.file, listed.place,
                                   "needs a traction or multiple unit with a tractive_effort"};
            if (trains.size() > most_trains)
                return takt::error{stock.file, listed.place, "at most 100 trains can run together"};
        }
    if (trains.empty() && !files.empty())
        return takt::error{files.front().file, {}, "has vehicles but no trains: add a --train file with a formation"};
    return trains;
}

} // namespace rail
