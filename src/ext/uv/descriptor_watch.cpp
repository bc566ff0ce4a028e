#include "loop_state.hpp"

#include <sys/stat.h>

#include <optional>
#include <utility>

namespace takt::uv {
namespace detail {
namespace {

static_assert(static_cast<int>(interest::read) == UV_READABLE && static_cast<int>(interest::write) == UV_WRITABLE);

using file_identity = std::optional<std::pair<dev_t, ino_t>>;

file_identity identity_of(int descriptor) noexcept {
    struct stat facts{};
    if (fstat(descriptor, &facts) != 0) return std::nullopt;
    return std::pair{facts.st_dev, facts.st_ino};
}

} // namespace

class descriptor_source final : public source {
public:
    int start(loop_state& state, int descriptor, interest wanted) {
        auto handle = std::make_unique<uv_poll_t>();
        if (const int code = uv_poll_init(&state.loop, handle.get(), descriptor); code != 0) return code;
        handle->data = this;
        handle_ = handle.release();
        state_ = &state;
        descriptor_ = descriptor;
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
        if (!std::exchange(changed_, true)) state_->to_prepare.push_back(weak_from_this());
    }

    // libuv aborts the program if it is told to poll a descriptor that has been closed, so that is ruled out first.
    void prepare() noexcept override {
        changed_ = false;
        if (!active() || broken_) return;
        const auto on_event = [](uv_poll_t* handle, int status, int events) {
            auto& self = *static_cast<descriptor_source*>(handle->data);
            self.note(status < 0 ? self.wanted_ : static_cast<unsigned>(events), status < 0);
        };
        if (identity_of(descriptor_) != identity_ || uv_poll_start(handle_, static_cast<int>(wanted_), on_event) != 0)
            note(0, true);
    }

    void deliver() override {
        if (take(interest::read)) readable(descriptor_);
        if (take(interest::write)) writable(descriptor_);
        if (!broken_ || !active()) return;
        detach();
        failed(descriptor_);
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
    unsigned wanted_ = 0;
    unsigned found_ = 0;
    bool changed_ = false;
    bool broken_ = false;
};

} // namespace detail

namespace {

detail::descriptor_source& held(const std::shared_ptr<detail::descriptor_source>& source) {
    takt::detail::require(source != nullptr, "this descriptor_watch was moved from");
    return *source;
}

} // namespace

result<descriptor_watch> event_loop::watch(int descriptor, interest wanted) {
    const std::string place = "descriptor " + std::to_string(descriptor);
    if (descriptor < 0) return detail::failure(place, UV_EBADF);
    if (state()->descriptors.contains(descriptor))
        return error{"", place, "this loop already watches it: stop that watch, or change its interest"};
    descriptor_watch made(std::make_shared<detail::descriptor_source>());
    const int code = made.source_->start(*state(), descriptor, wanted);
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
