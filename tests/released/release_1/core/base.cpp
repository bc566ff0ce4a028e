#include "../check.hpp"

#include <takt/takt.hpp>

#include <array>
#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

namespace base_names {
struct metres {
    double value;
};
} // namespace base_names

template <>
struct takt::stored_as<base_names::metres> {
    using type = double;
    static takt::unit_info unit() { return {{1}, 3, 2}; }
};

namespace base_names {

int twice(int x) { return 2 * x; }
int overloaded(int x) { return x + 1; }
int overloaded(double) { return 0; }
int seven() { return 7; }

struct counter {
    int total = 0;
    int add(int x) { return total += x; }
};

CASE(delegates_call_and_compare) {
    using call = takt::delegate<int(int)>;
    counter c;
    CHECK(!call() && !call(nullptr));
    CHECK(call(&twice)(4) == 8 && call(overloaded)(4) == 5 && call(&seven)(0) == 7);
    CHECK(call([](int x) { return -x; })(4) == -4);
    CHECK(call(c, &counter::add)(2) == 2 && call(&c, &counter::add)(2) == 4);
    CHECK(takt::delegate<int(int, float)>(call(&twice))(3, 1.0F) == 6);
    CHECK(call::bind<&twice>()(5) == 10 && call::bind<&counter::add>(c)(1) == 5);
    CHECK(takt::make_delegate(&twice) == takt::make_delegate<&twice>());
    CHECK(takt::make_delegate(c, &counter::add) == takt::make_delegate<&counter::add>(c));
    CHECK(static_cast<bool>(takt::make_delegate(&twice)) && call(&twice) != call(&seven));
}

CASE(function_wrappers_hold_callables) {
    int offset = 3;
    const auto add = [&](int x) { return x + offset; };
    CHECK(takt::function_ref<int(int)>(add)(1) == 4 && takt::function_ref<int(int)>(twice)(1) == 2);

    using small = takt::inplace_function<int(int), 16, 8>;
    static_assert(small::capacity::value == 16 && small::alignment::value == 8);
    static_assert(takt::inplace_function<void()>::capacity::value == 32);
    small empty, null = nullptr, first = add;
    small second = first;
    small third = std::move(second);
    CHECK(!empty && null == nullptr && !second && third(2) == 5);
    takt::inplace_function<int(int), 32> wider = first, taken = std::move(third);
    CHECK(wider(0) == 3 && taken(1) == 4);
    empty = first;
    first = nullptr;
    first.swap(empty);
    CHECK(first && !empty);
    swap(first, empty);
    CHECK(!first && empty(7) == 10);
    takt::move_only_inplace_function<int()> owner = [held = std::make_unique<int>(9)] { return *held; };
    CHECK(owner() == 9);
}

struct broken {};

CASE(errors_and_violations_are_reported) {
    const takt::error failure{"file", "place", "cause"};
    CHECK(failure.file == "file" && failure.place == "place" && failure.cause == "cause");
    CHECK(failure.message() == "file: place: cause");
    takt::result<std::string> good = std::string("abc");
    const takt::result<std::string> fixed = good, bad = failure;
    CHECK(good && !bad && bad.error().cause == "cause");
    CHECK(*good == *fixed && good->size() == fixed->size() && *std::move(good) == "abc");
    const takt::result<> done, failed = failure;
    CHECK(done && !failed && failed.error().file == "file");

    CHECK(takt::violation{"rule", std::source_location::current()}.rule == "rule");
    const takt::violation_handler handler = [](const takt::violation& what) {
        CHECK(!what.rule.empty() && what.where.line() != 0);
        throw broken{};
    };
    const takt::violation_handler before = takt::set_violation_handler(handler);
    bool caught = false;
    try {
        (void)*bad;
    } catch (const broken&) {
        caught = true;
    }
    CHECK(caught && takt::set_violation_handler(before) == handler);
    static_assert(takt::simulation_version == 1);
}

using map = takt::slot_map<int>;

struct open_map : map {
    bool sees_its_values() {
        const open_map& fixed = *this;
        return c().size() + fixed.c().size() + std::move(*this).c().size() + std::move(fixed).c().size() == 4 * size();
    }
};

CASE(a_slot_map_finds_values_by_key) {
    static_assert(std::is_same_v<map::key_type, std::pair<unsigned, unsigned>> &&
                  std::is_same_v<map::mapped_type, int>);
    static_assert(std::is_same_v<map::key_size_type, unsigned> && std::is_same_v<map::key_index_type, unsigned>);
    static_assert(std::is_same_v<map::key_generation_type, unsigned> && std::is_same_v<map::value_type, int>);
    static_assert(std::is_same_v<map::container_type, std::vector<int>> && std::is_same_v<map::size_type, std::size_t>);
    static_assert(std::is_same_v<map::pointer, int*> && std::is_same_v<map::const_pointer, const int*>);
    static_assert(std::is_same_v<map::reference, int&> && std::is_same_v<map::const_reference, const int&>);
    map values;
    const map& fixed = values;
    values.reserve(8);
    values.reserve_slots(8);
    CHECK(values.empty() && values.capacity() >= 8 && values.slot_count() >= 8);
    const int three = 3;
    const map::key_type a = values.insert(three), b = values.insert(1), c = values.emplace(2);
    CHECK(values.size() == 3 && values.contains(a) && !values.contains({}));
    CHECK(values[a] == 3 && fixed[b] == 1 && values.at(c) == 2 && fixed.at(c) == 2);
    const map::iterator found = values.find(a);
    const map::const_iterator same = fixed.find(a);
    CHECK(found == same && values.find_unchecked(a) == fixed.find_unchecked(a) && values.key_of(same) == a);
    values.sort();
    const map::reverse_iterator last = values.rbegin();
    const map::const_reverse_iterator fixed_last = fixed.rbegin();
    CHECK(*values.begin() == 1 && *fixed.begin() == 1 && *last == 3 && *fixed_last == 3 && values[a] == 3);
    CHECK(values.end() == fixed.end() && values.cend() - values.cbegin() == 3);
    CHECK(values.rend() == fixed.rend() && values.crend() - values.crbegin() == 3);
    values.sort([](int x, int y) { return x > y; });
    values.swap(values.cbegin(), values.cbegin() + 1);
    CHECK(*values.begin() == 2);
    CHECK(values.partition([](int x) { return x == 1; }) - values.begin() == 1 && *values.begin() == 1);

    map copy = values, moved = std::move(copy), other;
    copy = moved;
    other = std::move(moved);
    CHECK(copy.erase(a) == 1 && copy.erase(a) == 0 && other.contains(a));
    copy.swap(other);
    swap(copy, other);
    copy.erase(copy.cbegin());
    other.erase(other.cbegin(), other.cend());
    values.clear();
    CHECK(copy.size() == 1 && other.empty() && !values.contains(b));
    bool thrown = false;
    try {
        values.at(a);
    } catch (const std::out_of_range&) {
        thrown = true;
    }
    open_map derived;
    derived.insert(1);
    takt::slot_map<int, std::pair<std::uint16_t, std::uint16_t>, std::deque> stable;
    CHECK(thrown && derived.sees_its_values() && stable[stable.insert(5)] == 5);
}

enum class mode : std::int8_t { off = -1, on = 4 };
TAKT_DESCRIBE_ENUM(mode, off, on);
struct point {
    float x, y;
};
TAKT_DESCRIBE(point, x, y);
TAKT_TRAITS(point, takt::trait::boxed | takt::trait::tracked);
template <class A, class B>
struct both {
    A a;
    B b;
};
template <class A, class B>
TAKT_DESCRIBE((both<A, B>), a, b);
struct renamed {};
TAKT_DESCRIBE_AS(renamed, "game.marker");
class purse {
    int coins = 12;
    friend TAKT_DESCRIBE(purse, coins);
};
struct undescribed {
    void* address;
};

template <class T>
constexpr bool has_kind(takt::type_kind kind, int number) {
    return takt::type_of<T>().kind == kind && static_cast<int>(kind) == number;
}

CASE(types_describe_themselves) {
    using kind = takt::type_kind;
    CHECK(has_kind<undescribed>(kind::opaque, 0) && has_kind<bool>(kind::boolean, 1));
    CHECK(has_kind<mode>(kind::signed_integer, 2) && has_kind<char>(kind::unsigned_integer, 3));
    CHECK(has_kind<metres>(kind::floating, 4) && has_kind<takt::entity>(kind::entity, 5));
    CHECK(has_kind<std::string>(kind::string, 6) && has_kind<std::array<int, 2>>(kind::array, 7));
    CHECK(has_kind<std::vector<int>>(kind::vector, 8) && has_kind<std::optional<int>>(kind::optional, 9));
    CHECK(has_kind<point>(kind::structure, 10));
    static_assert(int(takt::trait::none) == 0 && int(takt::trait::boxed) == 1 && int(takt::trait::tracked) == 2);
    static_assert(int(takt::trait::transient) == 4 && int(takt::trait::dies_with_target) == 8);
    static_assert(takt::described<point> && takt::described<mode> && !takt::described<undescribed>);
    static_assert(std::is_same_v<takt::stored_as<std::chrono::duration<float>>::type, float>);

    const takt::type_info& type = takt::type_of<point>();
    CHECK(type.size == 8 && type.alignment == 4 && type.traits == (takt::trait::boxed | takt::trait::tracked));
    CHECK(type.stable_name() == "point" && type.display_name() == "point" && type.sequence == nullptr && !type.unit);
    CHECK(takt::type_of<both<std::int32_t, float>>().stable_name() == "both<i32,f32>");
    CHECK(takt::type_of<std::vector<renamed>>().stable_name() == "vector<game.marker>");
    point p{1, 2};
    const takt::field_info& y = type.fields[1];
    CHECK(type.fields.size() == 2 && std::string(y.name) == "y" && y.type().stable_name() == "f32");
    CHECK(y.of(&p) == &p.y && y.of(&std::as_const(p)) == &p.y && y.address_in(&p) == &p.y);
    CHECK(takt::field_info{"z", y.type, y.address_in}.of(&p) == &p.y);
    const takt::enumerator_info off = takt::type_of<mode>().enumerators[0];
    CHECK(std::string(off.name) == "off" && off.value == -1 && takt::enumerator_info{"on", 4}.value == 4);
    const takt::unit_info length = takt::type_of<metres>().unit();
    CHECK(length.powers[0] == 1 && length.powers[8] == 0 && length.numerator == 3 && length.denominator == 2);
    const takt::unit_info time = takt::type_of<std::chrono::milliseconds>().unit();
    CHECK(time.powers[2] == 1 && time.numerator == 1 && time.denominator == 1000);

    std::vector<float> run;
    const takt::sequence_info& of_run = *takt::type_of<std::vector<float>>().sequence;
    const takt::sequence_info again{of_run.element, of_run.size, of_run.data, of_run.resize};
    again.resize(&run, 3);
    CHECK(again.size(&run) == 3 && again.data(&run) == run.data() && again.element().size == 4);

    std::string seen;
    purse money;
    takt::for_each_field(money, [&](const char* name, int& field) { seen += name + std::to_string(field); });
    CHECK(seen == "coins12");
}

} // namespace base_names
