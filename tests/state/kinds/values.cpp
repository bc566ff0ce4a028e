#include "support.hpp"

#include <support/violation.hpp>

#include <cmath>
#include <stack>

namespace kinds_values_test {
using namespace estates;
using namespace kinds_support;
using std::int32_t;

TEST(kinds, have_names_that_do_not_depend_on_the_library) {
    std::string names;
    for (const takt::field_info& field : takt::type_of<holdings>().fields) names += field.type().stable_name() + ' ';
    EXPECT_EQ(names,
              "std::map<string,i32> std::multimap<i8,string> std::unordered_map<entity,std::deque<f32>> "
              "std::unordered_multimap<i16,i32> std::set<entity> std::multiset<u8> std::unordered_set<string> "
              "std::unordered_multiset<i32> std::map<entity,i32> std::list<std::pair<entity,bool>> std::queue<i32> "
              "std::variant<none,idle,haul,i32,std::set<i32>> std::tuple<i32,idle,string> std::bitset<11> "
              "std::vector<bool> seal ");
    EXPECT_EQ(takt::type_of<std::stack<std::unique_ptr<order>>>().stable_name(), "std::stack<std::unique_ptr<order>>");
}

static_assert(takt::type_of<takt::detail::monostate>().kind == takt::type_kind::structure,
              "a null pointer to a hierarchy is recognised however the compiler spells it");

struct counted_map : std::map<int32_t, int32_t> {
    int32_t lookups = 0;
};

TEST(kinds, leave_out_what_has_more_state_than_its_elements) {
    const auto is_opaque = [](const takt::type_info& type) { return type.kind == takt::type_kind::opaque; };
    EXPECT_TRUE(is_opaque(takt::type_of<counted_map>()));
    EXPECT_TRUE(is_opaque(takt::type_of<std::set<int32_t, bool (*)(int32_t, int32_t)>>()));
    EXPECT_TRUE(is_opaque(takt::type_of<std::priority_queue<int32_t>>()));
    EXPECT_TRUE(is_opaque(takt::type_of<std::shared_ptr<haul>>()));
    EXPECT_TRUE(is_opaque(takt::type_of<std::unique_ptr<haul, void (*)(haul*)>>()));
}

TEST(kinds, that_share_a_name_live_in_one_world) {
    using rising = std::set<int32_t>;
    using falling = std::set<int32_t, std::greater<>>;
    takt::world world;
    const takt::entity e = world.spawn(rising{1, 2}, falling{3, 4});
    world.set_resource(rising{5});
    world.set_resource(falling{6});
    EXPECT_EQ(*world.get<rising>(e)->begin() + *world.get<falling>(e)->begin(), 5);
    EXPECT_TRUE(says(cause_of(takt::save_bytes(world)), "shares the name 'std::set<i32>' with another"));
}

TEST(kinds, leave_no_trace_in_the_hash_once_they_are_removed) {
    struct not_described {};
    const auto hash_after = []<class T>(T value) {
        takt::world world;
        world.remove<T>(world.spawn(std::move(value)));
        return takt::hash(world);
    };
    EXPECT_EQ(hash_after(std::set<int32_t>{}), hash_after(not_described{}));
}

TEST(kinds, without_an_order_are_listed_by_value) {
    const float infinity = std::numeric_limits<float>::infinity();
    EXPECT_EQ(*takt::read_field(
                  world_with(std::unordered_multiset<float>{1, std::nanf(""), -infinity, 0.F, -2, -0.F, infinity}),
                  "box.value"),
              "[-inf, -2, -0, 0, 1, inf, nan]");
    EXPECT_EQ(*takt::read_field(world_with(std::unordered_set<std::string>{"\xC3\xA9", "b", "ab", "a"}), "box.value"),
              "[\"a\", \"ab\", \"b\", \"\xC3\xA9\"]");
}

TEST(kinds, differ_by_key_and_by_alternative) {
    holdings left;
    left.bag = {{"iron", 1}, {"wood", 2}};
    left.job = haul{{}, 3};
    left.dice = {6, 6};
    holdings right = left;
    right.bag = {{"gold", 9}, {"wood", 4}};
    right.job = haul{{}, 5};
    right.dice = {6};
    right.skills[10] = true;
    right.badge.rank = 2;
    EXPECT_EQ(differences(world_with(left), world_with(right)), R"(box.value.bag["iron"]: 1 != absent
box.value.bag["wood"]: 2 != 4
box.value.bag["gold"]: absent != 9
box.value.dice[6]: 6 != absent
box.value.job.haul.load: 3 != 5
box.value.skills[10]: false != true
box.value.badge.rank: 0 != 2
)");
    using job = std::variant<idle, int32_t>;
    EXPECT_EQ(differences(world_with(job()), world_with(job(1))), "box.value: {\"idle\": {}} != {\"i32\": 1}\n");
    EXPECT_EQ(differences(world_with(std::set<int32_t>{1, 2}), world_with(std::set<int32_t, std::greater<>>{1, 2})),
              "box.value: [1, 2] != [2, 1]\n");
}

TEST(kinds, are_read_and_written_by_path) {
    takt::world world;
    holdings& h = world.set_resource(holdings{});
    const auto write = [&](std::string_view path, std::string_view text) {
        return cause_of(takt::write_field(world, "holdings." + std::string(path), text));
    };
    EXPECT_EQ(write("bag", R"([{first: "a.b]", second: 1}])") + write("job", "{haul: {load: 3}}"), "");
    EXPECT_EQ(write(R"(bag["a.b]"])", "2") + write("job.haul.target", "4v1") + write("skills[3]", "true") +
                  write("badge.rank", "7") + write("title.2", "sir") + write("dice", "[5, 5]"),
              "");
    EXPECT_TRUE(h.bag.at("a.b]") == 2 && std::get<haul>(h.job).load == 3 && std::get<haul>(h.job).target.index() == 4 &&
                h.skills == 8 && h.badge.rank == 7 && std::get<2>(h.title) == "sir" && h.dice.count(5) == 2);
    EXPECT_EQ(*takt::read_field(world, "holdings.badge.rank") + *takt::read_field(world, "holdings.dice[5]"), "75");
    EXPECT_EQ(takt::find_field(world, R"(holdings.bag["a.b]"])")->value, &h.bag.at("a.b]"));
    EXPECT_TRUE(says(cause_of(takt::find_field(world, "holdings.badge.rank")), "have no address"));

    const holdings before = h;
    EXPECT_TRUE(says(write(R"(bag["x"])", "1"), R"(there is no key "x")"));
    EXPECT_TRUE(says(write("bag[x]", "1"), "a string in double quotes"));
    EXPECT_TRUE(says(write("job.i32", "1"), "it holds haul, not i32"));
    EXPECT_TRUE(says(write("job", "{rest: {}}"), "expected one of none, idle, haul, i32, std::set<i32>"));
    EXPECT_TRUE(says(write("dice[5]", "1"), "write the whole set"));
    EXPECT_TRUE(says(write("badge.rank", "8"), "a rank is at most 7"));
    EXPECT_TRUE(says(cause_of(takt::write_field(world, "holdings", "{seen: [true], badge: {rank: 8}}")), "at most 7"));
    EXPECT_TRUE(
        says(cause_of(takt::write_field(world, "holdings", "{job: {i32: 1}, friends: [1v1, 1v1]}")), "given twice"));
    EXPECT_TRUE(h == before);
}

struct stray : order {};

TEST(kinds, name_a_derived_class_that_is_not_listed) {
    takt::world world = world_with(std::unique_ptr<order>(std::make_unique<stray>()));
    EXPECT_TRUE(support::violates("TAKT_DERIVED does not list", [&] { (void)takt::hash(world); }));
    EXPECT_TRUE(support::violates("TAKT_DERIVED does not list", [&] { (void)world.snapshot(); }));
    EXPECT_TRUE(says(cause_of(takt::save_bytes(world)), "TAKT_DERIVED does not list"));
    EXPECT_TRUE(says(cause_of(takt::save_bytes(world_with(std::unique_ptr<march>()))), "has no TAKT_DERIVED"));
}

struct half_listed {
    std::unique_ptr<node> chain;
    char marks[2];
    bool hidden;
};
TAKT_DESCRIBE(half_listed, chain, marks);
class wholly_private {
    std::vector<std::unique_ptr<node>> chains_[2];
    friend TAKT_DESCRIBE(wholly_private, chains_);
};
class half_private {
    std::unique_ptr<node> chain_;
    std::string hidden_;
    friend TAKT_DESCRIBE(half_private, chain_);
};
struct cached {
    std::unique_ptr<node> chain;
    std::string label;
};
TAKT_DESCRIBE(cached, chain);
TAKT_OMIT(cached, label);
struct handle {
    handle() = default;
    handle(handle&& other) noexcept : id(std::exchange(other.id, 0)) {}
    int32_t id = 0;
};
TAKT_DESCRIBE(handle, id);

TEST(kinds, are_copied_by_parts_only_where_that_is_the_whole_value) {
    EXPECT_TRUE(takt::type_of<wholly_private>().life.copyable);
    EXPECT_FALSE(takt::type_of<half_private>().life.copyable);
    EXPECT_FALSE(takt::type_of<std::unique_ptr<handle>>().life.copyable);
    takt::world world;
    const takt::entity copy = world.clone(world.spawn(cached{std::make_unique<node>(), "kept"}));
    EXPECT_TRUE(world.get<cached>(copy)->chain && world.get<cached>(copy)->label == "kept");
    world.spawn(half_listed{});
    EXPECT_TRUE(support::violates("a description of all its members", [&] { (void)world.snapshot(); }));
}

struct outline : std::map<std::string, outline> {};

TEST(kinds, may_be_their_own_elements) {
    outline book;
    book["a"]["b"];
    takt::world world = world_with(book);
    ASSERT_EQ(cause_of(takt::load_bytes(world, *takt::save_bytes(world))), "");
    EXPECT_EQ(world.resource<box<outline>>()->value.at("a").count("b"), 1U);
}

TEST(kinds, a_diff_tells_an_empty_optional_from_one_that_holds_a_null) {
    using maybe = std::optional<std::unique_ptr<int32_t>>;
    EXPECT_EQ(differences(world_with(maybe()), world_with(maybe(std::in_place))), "box.value: null != [null]\n");
    using anyone = std::optional<takt::entity>;
    EXPECT_EQ(differences(world_with(anyone(std::in_place)), world_with(anyone())), "box.value: [null] != null\n");
}

} // namespace kinds_values_test
