#include "match.hpp"

#include <algorithm>

namespace takt::detail::net {
namespace {

using standing = member::standing;

constexpr std::size_t most_saves_held = 2;
constexpr unsigned most_failed_downloads = 5;
/// A save costs its sender a frame, so joining again and again must not make it save all the time.
constexpr nanoseconds time_between_requests = milliseconds(500);

void stop_download(member& who, standing next) {
    who.state = next;
    who.now.download.reset();
    who.now.sender.reset();
    who.now.told_hash = false;
}

bool is_downloading(const member& who, std::uint64_t tick) noexcept {
    return who.now.download && who.now.download->data.tick == tick;
}

} // namespace

bool match::is_lively(const member& who) const noexcept {
    return who.can_vote() && now_ - who.now.line->heard_at < seconds(1);
}

bool match::take(member& from, const hash_message& message) {
    if (from.can_vote()) ballots_.vote(from.as_voter(), message.tick, message.hash, now_);
    return message.tick <= tick_;
}

void match::count_votes() {
    while (ballots_.has_votes_to_count()) {
        voters_.clear();
        for (const member& each : members_)
            if (is_lively(each)) voters_.push_back(each.as_voter());
        const std::optional<ballots::dissent> found = ballots_.count(voters_, now_, options_.timeout / 2);
        if (!found) return;
        member* const odd = member_with(found->member);
        if (odd == nullptr || odd->state != standing::in_step) continue;
        odd->state = standing::waiting;
        odd->now.line->wire.send(desync_message{found->tick, found->last_equal, 1, found->tied_with.empty() ? 0U : 1U});
        for (const std::uint64_t id : found->tied_with)
            if (member* other = member_with(id))
                other->now.line->wire.send(desync_message{found->tick, found->last_equal, 0, 1});
        log(*odd, "is out of step after tick " + std::to_string(found->tick));
    }
}

// The request travels in the tick's frame, so no client can be past that tick when it learns of it. That is why no
// client needs to keep a snapshot of a confirmed tick.
bool match::request_save() {
    if (upload_ || now_ < next_request_at_) return false;
    const auto waits = [](const member& each) { return each.connected() && each.state == standing::waiting; };
    std::erase_if(saves_held_, [](const auto& save) { return save.expired(); });
    if (saves_held_.size() == most_saves_held || std::ranges::none_of(members_, waits)) return false;
    const member& donor = *std::ranges::min_element(members_, {}, [&](const member& each) {
        return std::tuple(!each.can_vote(), !is_lively(each), each.failed_uploads, each.seats.empty());
    });
    upload_ = std::make_shared<transfer>(transfer{bulk_data(tick_), donor.now.id, now_, now_, {}});
    saves_held_.push_back(upload_);
    next_request_at_ = now_ + time_between_requests;
    std::vector<std::uint64_t> receivers;
    for (member& each : members_) {
        if (!waits(each)) continue;
        each.state = standing::receiving;
        each.now.download = upload_;
        each.now.sender.emplace(now_);
        receivers.push_back(each.now.id);
    }
    roster::put_save_request(donor.now.id, receivers, frame_);
    log(donor, "is asked for a save");
    return true;
}

bool match::take(member& from, const chunk_message& message) {
    if (!upload_ || upload_->donor != from.now.id || upload_->data.tick != message.tick) {
        from.now.line->wire.send(chunk_receipt_message{message.tick, ~std::uint64_t{0}, {}}); // no more is needed
    } else if (message.size > options_.max_save_size) {
        cancel_upload("it takes " + std::to_string(message.size) + " bytes compressed, and the relay's limit is " +
                      std::to_string(options_.max_save_size));
    } else {
        const std::size_t before = upload_->data.chunks_here();
        if (!upload_->data.add(message, options_.max_save_size)) return false;
        if (upload_->data.chunks_here() != before) upload_->progress_at = now_;
    }
    return true;
}

bool match::take(member& from, const chunk_receipt_message& message) { // NOLINT(readability-make-member-function-const)
    if (is_downloading(from, message.tick)) from.now.sender->take_receipt(message, now_);
    return true;
}

bool match::take(member& from, const loaded_message& message) {
    if (!is_downloading(from, message.number) || !from.now.told_hash) return false;
    stop_download(from, standing::in_step);
    from.now.in_step_since = message.number;
    from.now.has_state = true;
    from.now.failed_downloads = 0;
    log(from, "is in step");
    return true;
}

bool match::take(member& from, const save_failed_message& message) {
    if (is_downloading(from, message.tick)) {
        if (member* donor = member_with(from.now.download->donor)) ++donor->failed_uploads;
        retry_download(from, printable(message.reason));
    } else if (upload_ && upload_->donor == from.now.id && upload_->data.tick == message.tick) {
        cancel_upload(printable(message.reason));
    }
    return true;
}

void match::retry_download(member& who, const std::string& why) {
    stop_download(who, standing::waiting);
    if (++who.now.failed_downloads == most_failed_downloads) dismiss(who, "no save of the match could be used: " + why);
}

void match::cancel_upload(const std::string& why) {
    if (member* donor = member_with(upload_->donor)) {
        ++donor->failed_uploads;
        log(*donor, "gave no save: " + why);
    }
    for (member& each : members_)
        if (each.now.download == upload_) retry_download(each, why);
    upload_.reset();
}

bool match::is_overdue(const transfer& save, nanoseconds progress_at) const noexcept {
    const double at_least_rate = static_cast<double>(save.data.bytes().size()) / bulk_sender::least_rate;
    return now_ - progress_at > 2 * options_.timeout ||
           in_seconds(now_ - save.began_at - 4 * options_.timeout) > 2 * at_least_rate;
}

void match::watch_upload() {
    if (!upload_) return;
    const member* donor = member_with(upload_->donor);
    const std::optional<std::uint64_t> hash = ballots_.verdict(upload_->data.tick);
    if (donor != nullptr && donor->state != standing::in_step) return cancel_upload("its sender was out of step");
    if (upload_->data.complete() && hash) {
        upload_->hash = hash;
        upload_.reset();
    } else if (donor == nullptr) {
        cancel_upload("its sender left");
    } else if (upload_->data.chunks() != 0 && !is_lively(*donor) &&
               std::ranges::any_of(members_, [&](const member& each) { return is_lively(each); })) {
        cancel_upload("its sender fell silent"); // before the first chunk, it may only be busy saving
    } else if (is_overdue(*upload_, upload_->progress_at)) {
        cancel_upload("its sender was too slow");
    }
}

void match::serve_download(member& to) {
    const transfer& save = *to.now.download;
    if (save.hash && !std::exchange(to.now.told_hash, true)) {
        to.now.line->wire.send(save_hash_message{save.data.tick, *save.hash});
        to.now.sender->progress_at = now_;
    }
    if (save.hash && is_overdue(save, to.now.sender->progress_at))
        return dismiss(to, "the save took too long to arrive and load", refusal_code::try_again);
    to.now.sender->send(save.data, now_, to.now.ping, to.now.line->wire);
}

// Those who wait for a save that nobody can give.
void match::help_the_waiting() {
    const auto will_have_state = [](const member& each) { return each.can_vote() || each.now.told_hash; };
    if (!ended() && std::ranges::any_of(members_, will_have_state)) {
        state_seen_at_ = now_;
        return;
    }
    for (member& each : members_) {
        if (!each.connected() || each.state != standing::waiting) continue;
        if (each.now.has_state) {
            each.state = standing::in_step;
            each.now.in_step_since = tick_;
            each.now.line->wire.send(carry_on_message{tick_});
            if (!ended()) return;
        } else if (ended()) {
            dismiss(each, "the match has ended");
        }
    }
    const auto may_return = [](const member& each) { return each.state == standing::in_step; };
    if (ended() || std::ranges::none_of(members_, &member::connected) ||
        (std::ranges::any_of(members_, may_return) && now_ - state_seen_at_ < options_.timeout))
        return;
    // Ending the match frees its name, so that those who wait can begin a new one.
    ended_at_ = now_;
    for (member& each : members_) {
        each.worth_holding = false;
        each.token = make_token();
        if (each.connected()) dismiss(each, "nobody is left who has the match's state", refusal_code::try_again);
    }
}

} // namespace takt::detail::net
