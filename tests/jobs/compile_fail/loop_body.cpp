// error: the body of parallel_for must take
#include <takt/jobs/executor.hpp>

void loop(takt::executor& executor) {
#ifdef MISTAKE
    executor.parallel_for(10, [] {});
#else
    executor.parallel_for(10, [](std::size_t) {});
#endif
}
