#include <takt/track/track.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace track_model_test {

using takt::direction;

struct mark {
    int id;
};

// Unsorted, in the order added. Every question is answered by looking at every entry.
struct model {
    int sign;
    std::vector<std::pair<int, mark>> entries;

    [[nodiscard]] int in_force(double position) const {
        const std::pair<int, mark>* best = nullptr;
        for (const auto& entry : entries)
            if (sign * entry.first <= sign * position && (!best || sign * best->first <= sign * entry.first))
                best = &entry;
        return best != nullptr ? best->second.id : -1;
    }
    std::size_t erase(int from, int to) {
        return std::erase_if(entries, [&](const auto& entry) {
            return from <= to ? from <= entry.first && entry.first < to : to < entry.first && entry.first <= from;
        });
    }
    [[nodiscard]] int minimum(int rear, int front) const {
        const int step = rear < front || (rear == front && sign > 0) ? 1 : -1;
        int least = -1;
        for (int p = rear; p != front + step; p += step)
            if (const int id = in_force(p + step * 0.5); id >= 0 && (least < 0 || id < least)) least = id;
        return least;
    }
};

int id_of(const mark* found) { return found != nullptr ? found->id : -1; }

void run_against_model(direction order) {
    std::mt19937 random(7); // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded on purpose
    const auto below = [&](unsigned bound) { return static_cast<int>(random() % bound); };
    takt::property_list<int, mark> list(order);
    model expected{order == direction::forward ? 1 : -1, {}};
    takt::track_cursor<int> cursor;
    for (int step = 0; step < 4000; ++step) {
        const int p = below(60);
        const int q = p + below(9) - 4;
        const mark value{below(1000)};
        switch (below(12)) {
        case 0: ASSERT_EQ(list.erase(p), expected.erase(p, p + 1)); break;
        case 1:
            ASSERT_EQ(list.between(p, q).size(), expected.erase(p, q));
            list.erase(p, q);
            break;
        case 2: list.assign(expected.entries); break;
        case 3:
            list.replace(p, value);
            expected.erase(p, p + 1);
            expected.entries.emplace_back(p, value);
            break;
        default: list.add(p, value); expected.entries.emplace_back(p, value);
        }
        ASSERT_EQ(list.size(), expected.entries.size());
        ASSERT_EQ(id_of(list.at(q)), expected.in_force(q));
        ASSERT_EQ(id_of(list.previous(q).value), expected.in_force(q - expected.sign * 0.5));
        ASSERT_EQ(list.minimum(p, q, &mark::id).value_or(-1), expected.minimum(p, q));
        const int followed = id_of(list.follow(cursor, step % 4 == 0 ? p : cursor.position + q - p));
        ASSERT_EQ(followed, expected.in_force(cursor.position + (cursor.heading == direction::forward ? 0.5 : -0.5)));
    }
}

TEST(property_list, agrees_with_a_simple_model_forward) { run_against_model(direction::forward); }
TEST(property_list, agrees_with_a_simple_model_backward) { run_against_model(direction::backward); }

} // namespace track_model_test
