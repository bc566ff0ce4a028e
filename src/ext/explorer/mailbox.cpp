#include "mailbox.hpp"

namespace takt::detail::explore {

mailbox::outcome mailbox::submit(task work, std::chrono::milliseconds patience) {
    const auto mine = std::make_shared<letter>(letter{std::move(work)});
    std::unique_lock lock(mutex_);
    if (closed_) return outcome::closed;
    letters_.push_back(mine);
    count_ = letters_.size();
    changed_.notify_all();
    if (!changed_.wait_for(lock, patience, [&] { return mine->begun || closed_; })) {
        std::erase(letters_, mine);
        count_ = letters_.size();
        return outcome::not_begun;
    }
    changed_.wait(lock, [&] { return mine->done || closed_; });
    return mine->done ? outcome::done : outcome::closed;
}

void mailbox::close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    letters_.clear();
    count_ = 0;
    changed_.notify_all();
}

bool mailbox::wait(std::chrono::milliseconds longest) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, longest, [&] { return !letters_.empty(); });
}

void mailbox::serve(service& app) {
    std::unique_lock lock(mutex_);
    for (std::size_t left = letters_.size(); left != 0 && !letters_.empty(); --left) {
        const std::shared_ptr<letter> first = letters_.front();
        first->begun = true;
        lock.unlock();
        const bool done = first->work(app);
        lock.lock();
        if (!done) return;
        first->done = true;
        std::erase(letters_, first);
        count_ = letters_.size();
        changed_.notify_all();
    }
}

} // namespace takt::detail::explore
