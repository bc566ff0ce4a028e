#include "../check.hpp"

#include <takt/takt.hpp>

#include <atomic>
#include <bit>
#include <span>
#include <thread>
#include <utility>

namespace jobs_and_math_names {

struct serial_executor final : takt::executor {
    unsigned thread_count() const noexcept override { return 1; }
    void run(std::size_t count, takt::executor::range_body body) override { body(0, count); }
};

void use_executor(takt::executor& pool) {
    std::atomic<std::size_t> sum = 0;
    pool.run(10, [&](std::size_t begin, std::size_t end) { sum += end - begin; });
    pool.parallel_for(10, [&](std::size_t index) { sum += index; });
    pool.parallel_for(10, [&](std::size_t begin, std::size_t end) { sum += end - begin; });
    const auto once = [&] { ++sum; };
    const takt::function_ref<void()> tasks[] = {once, once};
    pool.execute(std::span<const takt::function_ref<void()>>(tasks));
    pool.execute({once, once, once});
    CHECK(sum == 70 && pool.thread_count() >= 1);

    const auto plus = [](auto a, auto b) { return a + b; };
    const float harmonic = pool.parallel_reduce(100'000, 0.0F, [](std::size_t i) { return 1 / float(i + 1); }, plus);
    RECORDED(0x4141713F, std::bit_cast<std::uint32_t>(harmonic));
    CHECK(pool.parallel_reduce(99, std::size_t{0}, [](std::size_t a, std::size_t b) { return b - a; }, plus) == 99);

    std::string order;
    const std::thread::id caller = std::this_thread::get_id();
    const auto first = [&] { order += std::this_thread::get_id() == caller ? 'a' : '?'; };
    takt::task_graph built;
    const takt::task b = built.add([&] { order += 'b'; });
    const takt::task a = built.add(takt::function_ref<void()>(first));
    built.precede(a, b);
    built.pin(a);
    takt::task_graph moved = std::move(built), graph;
    graph = std::move(moved);
    pool.execute(graph);
    CHECK(order == "ab" && graph.size() == 2 && a && !takt::task{} && !(a == b));
    graph.clear();
    CHECK(graph.size() == 0);
}

CASE(executors_run_loops_and_graphs) {
    serial_executor own;
    takt::thread_pool pool(3);
    use_executor(own);
    use_executor(pool);
    std::atomic<std::size_t> covered = 0;
    pool.run(5, [&](std::size_t begin, std::size_t end) { covered += end - begin; });
    CHECK(covered == 5 && pool.thread_count() == 3);
    CHECK(takt::thread_pool().thread_count() == takt::thread_pool::default_thread_count());
}

CASE(math_gives_the_same_bits) {
    namespace math = takt::math;
    check::digest all;
    for (int i = -200; i <= 200; ++i) {
        const float x = float(i) / 200, wide = float(i) * 0.37F;
        for (const float y : {math::sin(wide), math::cos(wide), math::tan(wide), math::asin(x), math::acos(x),
                              math::atan2(x, wide - 3), math::exp(wide), math::log(wide + 75), math::pow(x + 2, wide)})
            all.add(std::bit_cast<std::uint32_t>(y));
    }
    RECORDED(0x33CE77DEF96C238D, all.value);
    CHECK(std::bit_cast<std::uint32_t>(math::pi) == 0x40490FDB);
}

CASE(random_numbers_are_the_same) {
    CHECK(takt::rng() == takt::rng(0) && takt::rng().next() == 0xE220A8397B1DCDAF);
    takt::rng dice = takt::rng(42).fork(7);
    check::digest all;
    for (int i = 0; i != 100; ++i) {
        all.add(dice.below(3'000'000'000U));
        all.add(static_cast<std::uint64_t>(dice.between(-5, 9)));
        all.add(std::bit_cast<std::uint32_t>(dice.unit()));
        all.add(std::bit_cast<std::uint32_t>(dice.between(-1.5F, 8.0F)));
        all.add(dice.chance(0.3F));
    }
    RECORDED(0x3351C0ACE63D9921, all.value);
}

CASE(curves_give_the_same_bits) {
    using enum takt::ease;
    std::vector<takt::curve> curves;
    for (const takt::ease each :
         {linear,      in_quad,      out_quad,    in_out_quad,    in_cubic,     out_cubic,   in_out_cubic, in_quart,
          out_quart,   in_out_quart, in_quint,    out_quint,      in_out_quint, in_sine,     out_sine,     in_out_sine,
          in_expo,     out_expo,     in_out_expo, in_circ,        out_circ,     in_out_circ, in_back,      out_back,
          in_out_back, in_elastic,   out_elastic, in_out_elastic, in_bounce,    out_bounce,  in_out_bounce}) {
        CHECK(static_cast<std::size_t>(each) == curves.size());
        curves.push_back(each);
    }
    int number = 0;
    for (const takt::jump each : {takt::jump::end, takt::jump::start, takt::jump::none, takt::jump::both}) {
        CHECK(static_cast<int>(each) == number++);
        curves.push_back(takt::curve::steps(4, each));
    }
    curves.push_back(takt::curve::cubic_bezier(0.25F, 0.1F, 0.25F, 1));
    check::digest all;
    for (const takt::curve& shape : curves)
        for (int i = 0; i <= 37; ++i) all.add(std::bit_cast<std::uint32_t>(shape(float(i) / 37)));
    RECORDED(0xCC1BBC31754B0364, all.value);
    CHECK(takt::curve() == curves[0] && takt::curve::steps(4) == curves[31]);
    static_assert(takt::curve_like<takt::ease> && takt::curve_like<float (*)(float)> && !takt::curve_like<int>);
}

} // namespace jobs_and_math_names
