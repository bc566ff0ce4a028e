#pragma once

#include "estate.hpp"

#include <takt/ecs/reflect.hpp>
#include <takt/ecs/world.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

#include <gtest/gtest.h>

namespace kinds_support {

/// Each is saved as "box", so that one can stand for a later form of another.
template <class T>
struct box {
    T value{};
};
template <class T>
TAKT_DESCRIBE_AS(box<T>, "box", value);

template <class T>
std::string cause_of(const takt::result<T>& outcome) {
    return outcome ? "" : outcome.error().message();
}

template <class T>
takt::world world_with(T value) {
    takt::world world;
    world.set_resource(box<T>{std::move(value)});
    return world;
}

inline std::string differences(const takt::world& left, const takt::world& right) {
    std::string text;
    for (const takt::difference& each : takt::diff(left, right)) text += each.message() + "\n";
    return text;
}

inline testing::AssertionResult says(const std::string& message, std::string_view words) {
    return message.find(words) != std::string::npos ? testing::AssertionSuccess()
                                                    : testing::AssertionFailure() << message;
}

} // namespace kinds_support
