#include "loop_state.hpp"

#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <poll.h>
#include <sys/socket.h>
#endif

#include <climits>
#include <optional>
#include <utility>

namespace takt::uv {
namespace detail {
namespace {

static_assert(static_cast<int>(interest::read) == UV_READABLE && static_cast<int>(interest::write) == UV_WRITABLE);

using file_identity = std::optional<std::pair<dev_t, ino_t>>;

#ifdef _WIN32
// Only sockets can be polled, and nothing tells one from a later one with the same number.
file_identity identity_of(int socket) noexcept {
    int kind = 0;
    int size = sizeof kind;
    if (getsockopt(static_cast<SOCKET>(socket), SOL_SOCKET, SO_TYPE, reinterpret_cast<char*>(&kind), &size) != 0)
        return std::nullopt;
    return file_identity{std::in_place};
}

std::uintptr_t socket_of(int descriptor) noexcept { return static_cast<std::uintptr_t>(_get_osfhandle(descriptor)); }

// There libuv has no POLLERR, and stops only when polling itself has failed.
bool survives_its_error(int /*descriptor*/) noexcept { return false; }
void discard_errors(int /*descriptor*/) noexcept {}
#else
file_identity identity_of(int descriptor) noexcept {
    struct stat facts{};
    if (fstat(descriptor, &facts) != 0) return std::nullopt;
    return std::pair{facts.st_dev, facts.st_ino};
}

std::uintptr_t socket_of(int descriptor) noexcept { return static_cast<std::uintptr_t>(descriptor); }

/// libuv has one code for every error. That of a socket which has not hung up is about one message, such as "port
/// unreachable", and the socket goes on working.
bool survives_its_error(int descriptor) noexcept {
    struct stat facts{};
    pollfd state{descriptor, 0, 0};
    return fstat(descriptor, &facts) == 0 && S_ISSOCK(facts.st_mode) && ::poll(&state, 1, 0) >= 0 &&
           (state.revents & (POLLHUP | POLLNVAL)) == 0;
}

/// An error that stays pending would end every wait at once.
void discard_errors(int descriptor) noexcept {
#ifdef MSG_ERRQUEUE
    // The queue holds the reports of IP_RECVERR, and time stamps. Only IP has one: others would give their data.
    sockaddr_storage address{};
    socklen_t length = sizeof address;
    if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &length) == 0 &&
        (address.ss_family == AF_INET || address.ss_family == AF_INET6 || address.ss_family == AF_PACKET)) {
        msghdr report{};
        while (recvmsg(descriptor, &report, MSG_ERRQUEUE | MSG_DONTWAIT) >= 0) {}
    }
#endif
    int code = 0;
    socklen_t size = sizeof code;
    getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &code, &size);
}
#endif

} // namespace

class descriptor_source final : public source {
public:
    /// `descriptor` is the system's own number for it. Slots get `known_as`.
    int start(loop_state& state, int descriptor, int known_as, interest wanted) {
        auto handle = std::make_unique<uv_poll_t>();
        if (const int code = uv_poll_init_socket(&state.loop, handle.get(), static_cast<uv_os_sock_t>(descriptor));
            code != 0)
            return code;
        handle->data = this;
        handle_ = handle.release();
        state_ = &state;
        descriptor_ = descriptor;
        known_as_ = known_as;
        identity_ = identity_of(descriptor);
        state.sources.insert(this);
        state.descriptors.insert(descriptor);
        set_interest(wanted);
        return 0;
    }

    void set_interest(interest wanted) noexcept {
        if (!active() || broken_ || wanted_ == static_cast<unsigned>(wanted)) return;
        wanted_ = static_cast<unsigned>(wanted) & static_cast<unsigned>(interest::read_write);
        found_ &= wanted_;
        poll_anew();
    }

    // libuv aborts the program if it is told to poll a descriptor that has been closed, so that is ruled out first.
    void prepare() noexcept override {
        changed_ = false;
        if (!active() || broken_) return;
        const auto on_event = [](uv_poll_t* handle, int status, int events) {
            auto& self = *static_cast<descriptor_source*>(handle->data);
            if (status >= 0) return self.note(static_cast<unsigned>(events), false);
            self.interrupted_ = survives_its_error(self.descriptor_);
            self.note(self.wanted_, !self.interrupted_);
        };
        if (identity_of(descriptor_) != identity_ || uv_poll_start(handle_, static_cast<int>(wanted_), on_event) != 0)
            note(0, true);
    }

    void deliver() override {
        if (take(interest::read)) readable(known_as_);
        if (take(interest::write)) writable(known_as_);
        if (active() && std::exchange(interrupted_, false)) {
            if (identity_of(descriptor_) == identity_ && survives_its_error(descriptor_)) discard_errors(descriptor_);
            poll_anew();
        }
        if (!broken_ || !active()) return;
        detach();
        failed(known_as_);
        stop();
    }

    void stop() noexcept override {
        detach();
        readable.disconnect_all();
        writable.disconnect_all();
        failed.disconnect_all();
    }

    [[nodiscard]] bool active() const noexcept { return handle_ != nullptr; }

    signal<void(int)> readable;
    signal<void(int)> writable;
    signal<void(int)> failed;

private:
    void poll_anew() noexcept {
        if (!std::exchange(changed_, true)) state_->to_prepare.push_back(weak_from_this());
    }

    void note(unsigned events, bool broken) noexcept {
        found_ = events & wanted_;
        broken_ = broken;
        state_->ready.push_back(weak_from_this());
    }

    bool take(interest event) noexcept {
        const auto bit = static_cast<unsigned>(event);
        return (std::exchange(found_, found_ & ~bit) & bit) != 0;
    }

    void detach() noexcept {
        if (!active()) return;
        found_ = 0;
        close_and_delete(std::exchange(handle_, nullptr));
        state_->sources.erase(this);
        state_->descriptors.erase(descriptor_);
    }

    loop_state* state_ = nullptr;
    uv_poll_t* handle_ = nullptr;
    file_identity identity_;
    int descriptor_ = -1;
    int known_as_ = -1;
    unsigned wanted_ = 0;
    unsigned found_ = 0;
    bool changed_ = false;
    bool broken_ = false;
    bool interrupted_ = false; ///< libuv has stopped polling, for an error that the socket survives.
};

} // namespace detail

namespace {

detail::descriptor_source& held(const std::shared_ptr<detail::descriptor_source>& source) {
    takt::detail::require(source != nullptr, "this descriptor_watch was moved from");
    return *source;
}

} // namespace

result<descriptor_watch> event_loop::watch(int descriptor, interest wanted) {
    return watch_as(descriptor < 0 ? UINTPTR_MAX : detail::socket_of(descriptor), descriptor, wanted);
}

result<descriptor_watch> event_loop::watch_socket(std::uintptr_t socket, interest wanted) {
    return watch_as(socket, static_cast<int>(socket), wanted);
}

result<descriptor_watch> event_loop::watch_as(std::uintptr_t native, int known_as, interest wanted) {
    const std::string place = "descriptor " + std::to_string(known_as);
    if (native > INT_MAX) return detail::failure(place, UV_EBADF);
    const auto descriptor = static_cast<int>(native);
    if (state()->descriptors.contains(descriptor))
        return error{"", place, "this loop already watches it: stop that watch, or change its interest"};
    descriptor_watch made(std::make_shared<detail::descriptor_source>());
    const int code = made.source_->start(*state(), descriptor, known_as, wanted);
    if (code == UV_EPERM) return error{"", place, "it cannot be polled: a regular file or a folder is always ready"};
    if (code != 0) return detail::failure(place, code);
    return made;
}

descriptor_watch::descriptor_watch(std::shared_ptr<detail::descriptor_source> source) noexcept
    : source_(std::move(source)) {}

descriptor_watch& descriptor_watch::operator=(descriptor_watch&& other) noexcept {
    const descriptor_watch old(std::exchange(source_, std::move(other.source_)));
    return *this;
}

signal<void(int)>& descriptor_watch::readable() const { return held(source_).readable; }

signal<void(int)>& descriptor_watch::writable() const { return held(source_).writable; }

signal<void(int)>& descriptor_watch::failed() const { return held(source_).failed; }

void descriptor_watch::set_interest(interest wanted) noexcept {
    if (source_) source_->set_interest(wanted);
}

void descriptor_watch::stop() noexcept {
    if (const auto kept = source_) kept->stop();
}

bool descriptor_watch::active() const noexcept { return source_ && source_->active(); }

} // namespace takt::uv
