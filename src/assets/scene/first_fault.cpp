#include "first_fault.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

namespace takt::detail::scenes {
namespace {

constexpr std::size_t compared_bytes = 64;
// Keeps the search through a million names short. Past it, the nearest so far stays.
constexpr std::size_t most_search_steps = 50'000'000;

char lower_case(char letter) noexcept {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// How many letters must be added, dropped, changed or swapped with a neighbour. Case costs nothing.
std::size_t keystrokes(std::string_view from, std::string_view to) noexcept {
    std::array<std::array<std::size_t, compared_bytes + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), std::size_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i - 1) % 3];
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t change = lower_case(from[i - 1]) == lower_case(to[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[from.size() % 3][to.size()];
}

} // namespace

nearest_name& nearest_name::offer(std::string_view name) {
    if (steps_ > most_search_steps) return *this;
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(wrong_, name).in2 - name.begin());
    const std::string_view from = wrong_.substr(shared, compared_bytes);
    const std::string_view to = name.substr(shared, compared_bytes);
    steps_ += from.size() * to.size();
    if (const std::size_t distance = keystrokes(from, to); !best_ || distance < distance_) {
        best_ = name;
        distance_ = distance;
    }
    return *this;
}

std::string nearest_name::complaint(std::string_view what, std::string_view where) const {
    std::string text = "there is no " + std::string{what} + " " + in_quotes(wrong_);
    if (!where.empty()) text.append(" ").append(where);
    if (!best_) return text;
    text += "; the nearest is " + in_quotes(*best_);
    const auto has_odd_space = [](std::string_view name) { return name.find("\xC2\xA0") != std::string_view::npos; };
    return has_odd_space(wrong_) != has_odd_space(*best_) ? text + ". One of the two has a no-break space" : text;
}

bool first_fault::fail(error failure) {
    if (!std::exchange(failed_, true)) failure_ = std::move(failure);
    return false;
}

bool first_fault::each_member(json_value object, std::string_view what, function_ref<bool(json_value)> use,
                              dollar_keys keys) {
    if (!object.is(json_kind::object)) return expected(object, what);
    std::map<std::string_view, json_value> seen;
    for (const json_value member : object) {
        if (keys == dollar_keys::notes && member.key().starts_with('$')) continue;
        const auto [first, fresh] = seen.emplace(member.key(), member);
        if (!fresh && !member.equals(first->second))
            return fail(member,
                        "the key repeats, with another value than on line " + std::to_string(first->second.line()));
        if (fresh && !use(member)) return false;
    }
    return true;
}

} // namespace takt::detail::scenes
