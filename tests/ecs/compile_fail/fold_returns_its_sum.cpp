// error: the fold adds to its T& sum in place
#include <takt/ecs/query.hpp>

int total(takt::query<const int> all) {
#ifdef MISTAKE
    const auto fold = [](int sum, int value) { return sum + value; };
#else
    const auto fold = [](int& sum, int value) { sum += value; };
#endif
    return all.par_reduce(0, fold, [](int a, int b) { return a + b; });
}
