#include <takt/jobs/thread_pool.hpp>

#include "cpu_count.hpp"
#include "pool_state.hpp"

#include <takt/base/precondition.hpp>

namespace takt {

thread_pool::thread_pool(unsigned threads) : threads_(threads) {
    if (threads == 1) return;
    detail::require(threads <= 4096, "a thread_pool has at most 4096 threads; was a negative count passed?");
    const unsigned cores = default_thread_count();
    if (threads == 0) threads_ = cores;
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    threads_ = 1;
#endif
    if (threads_ > 1) state_ = new detail::pool_state(threads_, cores);
}

thread_pool::~thread_pool() { delete state_; }

unsigned thread_pool::default_thread_count() { return detail::usable_cores(); }

void thread_pool::run(std::size_t count, range_body body) {
    if (count > 1 && state_ != nullptr) {
        state_->run_loop(count, body);
    } else if (count != 0) {
        body(0, count);
    }
}

void thread_pool::run_throwing(std::size_t count, range_body body) { run(count, body); }

void thread_pool::run_graph(detail::graph_state& graph) { state_->run_graph(graph); }

} // namespace takt
