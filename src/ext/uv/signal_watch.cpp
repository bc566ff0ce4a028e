#include "loop_state.hpp"

#include <csignal>
#include <utility>

namespace takt::uv {
namespace detail {

class signal_source final : public source {
public:
    int start(loop_state& state, int number) {
        auto handle = std::make_unique<uv_signal_t>();
        if (const int code = uv_signal_init(&state.loop, handle.get()); code != 0) return code;
        handle->data = this;
        handle_ = handle.release();
        state_ = &state;
        state.sources.insert(this);
        const auto on_signal = [](uv_signal_t* caught, int /*number*/) {
            auto& self = *static_cast<signal_source*>(caught->data);
            if (self.waiting_++ == 0) self.state_->ready.push_back(self.weak_from_this());
        };
        return uv_signal_start(handle_, on_signal, number);
    }

    void deliver() override {
        while (active() && waiting_ > 0) {
            --waiting_;
            received(handle_->signum);
        }
    }

    void stop() noexcept override {
        if (active()) {
            close_and_delete(std::exchange(handle_, nullptr));
            state_->sources.erase(this);
        }
        received.disconnect_all();
    }

    [[nodiscard]] bool active() const noexcept { return handle_ != nullptr; }

    signal<void(int)> received;

private:
    loop_state* state_ = nullptr;
    uv_signal_t* handle_ = nullptr;
    std::size_t waiting_ = 0;
};

} // namespace detail

namespace {

bool reports_a_fault(int number) noexcept {
#if defined(SIGBUS)
    if (number == SIGBUS) return true;
#endif
    return number == SIGSEGV || number == SIGFPE || number == SIGILL;
}

} // namespace

result<signal_watch> event_loop::watch_signal(int number) {
    const std::string place = "signal " + std::to_string(number);
    if (reports_a_fault(number))
        return error{"", place, "it reports a faulting instruction, and cannot wait for a loop"};
    signal_watch made(std::make_shared<detail::signal_source>());
    const int code = made.source_->start(*state(), number);
    if (code == UV_EINVAL) return error{"", place, "it is no signal that can be caught"};
    if (code != 0) return detail::failure(place, code);
    return made;
}

signal_watch::signal_watch(std::shared_ptr<detail::signal_source> source) noexcept : source_(std::move(source)) {}

signal_watch& signal_watch::operator=(signal_watch&& other) noexcept {
    const signal_watch old(std::exchange(source_, std::move(other.source_)));
    return *this;
}

signal<void(int)>& signal_watch::received() const {
    takt::detail::require(source_ != nullptr, "this signal_watch was moved from");
    return source_->received;
}

void signal_watch::stop() noexcept {
    if (const auto kept = source_) kept->stop();
}

bool signal_watch::active() const noexcept { return source_ && source_->active(); }

} // namespace takt::uv
