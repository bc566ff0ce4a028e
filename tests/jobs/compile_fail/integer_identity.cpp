// error: parallel_reduce sums in the type of its identity
#include <takt/jobs/executor.hpp>

#ifdef MISTAKE
constexpr int zero = 0;
#else
constexpr double zero = 0;
#endif

double halves(takt::executor& executor) {
    return executor.parallel_reduce(10, zero, [](std::size_t) { return 0.5; }, [](auto a, auto b) { return a + b; });
}
