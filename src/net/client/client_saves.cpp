#include "client_core.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/state/diff.hpp>
#include <takt/state/hash.hpp>
#include <takt/state/save.hpp>

namespace takt::detail::net {
namespace {

constexpr nanoseconds time_between_receipts = milliseconds(4);

std::string desync_summary(const desync_message& desync) {
    return "desync: the state at tick " + std::to_string(desync.tick) +
           (desync.is_tie != 0 ? " differs between players, and there is no majority"
                               : " differs from the majority's") +
           ". At tick " + std::to_string(desync.last_equal) + " it was equal.";
}

} // namespace

void client_core::save_wanted() {
    if (!is_in()) return;
    const std::uint64_t tick = game.simulation.tick();
    const result<std::string> save = save_bytes(game.simulation.app, options.schema);
    if (!save) return send(save_failed_message{tick, printable(save.error().message())});
    visit_->sending =
        std::make_unique<upload>(upload{bulk_data(tick, compress_save(*save)), bulk_sender(time_.now() - born_)});
}

bool client_core::take(const chunk_receipt_message& message) {
    if (visit_->sending && visit_->sending->data.tick == message.tick)
        visit_->sending->sender.take_receipt(message, now_);
    return true;
}

bool client_core::take(const chunk_message& message) {
    std::unique_ptr<bulk_data>& download = visit_->download;
    if (!game.wants_save_of(message.tick) || (download && message.tick < download->tick)) return true;
    const std::size_t size_limit = std::min(limit::save_size, options.schema.rules().memory_limit);
    if (message.size > size_limit) {
        give_up("the match's save is larger than this client's limit of " + std::to_string(size_limit) + " bytes");
        return true;
    }
    if (!download || message.tick != download->tick) download = std::make_unique<bulk_data>(message.tick);
    game.hold_at(message.tick);
    return download->add(message, size_limit);
}

bool client_core::take(const save_hash_message& message) {
    visit_->download_hash = message;
    return true;
}

void client_core::exchange_saves() {
    if (!visit_) return;
    if (visit_->download && now_ - visit_->receipt_sent_at >= time_between_receipts) {
        visit_->download->send_receipt(*visit_->wire);
        visit_->receipt_sent_at = now_;
    }
    if (std::unique_ptr<upload>& sending = visit_->sending) {
        const nanoseconds now = time_.now() - born_;
        sending->sender.send(sending->data, now, ping(), *visit_->wire);
        if (sending->sender.done() || now - sending->sender.progress_at > 2 * options.timeout) sending.reset();
    }
}

std::optional<std::uint64_t> client_core::tick_of_ready_save() const noexcept {
    if (!visit_ || !visit_->download || !visit_->download->complete() || !visit_->download_hash) return std::nullopt;
    const std::uint64_t tick = visit_->download->tick;
    return visit_->download_hash->tick == tick ? std::optional(tick) : std::nullopt;
}

void client_core::load_ready_save() {
    const std::optional<std::uint64_t> tick = tick_of_ready_save();
    if (!tick ||
        (game.has_state() ? game.confirmed() != tick || game.simulation.tick() != tick : game.frames_read() != tick))
        return;
    const std::size_t size_limit = options.schema.rules().memory_limit;
    const std::optional<std::string> save = unpack_save(std::exchange(visit_->download, nullptr)->bytes(), size_limit);
    const result<std::string> own = visit_->desync ? save_bytes(game.simulation.app, options.schema) : std::string();
    const result<> loaded =
        save ? load_checked(*save, *tick, visit_->download_hash->hash)
             : error{{}, {}, "it is damaged, or unpacks to more than " + std::to_string(size_limit) + " bytes"};
    if (!save || !loaded) {
        game.release(*tick);
        return send(save_failed_message{*tick, printable(loaded.error().message())});
    }
    game.adopt_state();
    send(loaded_message{*tick});
    visit_->catching_up_from = *tick;
    if (visit_->desync) report_desync(own, *save);
    visit_->desync.reset();
}

result<> client_core::load_checked(std::string_view save, std::uint64_t tick, std::uint64_t expected_hash) const {
    app_ref app = game.simulation.app;
    const snapshot before = app.snapshot();
    if (result<> loaded = load_bytes(app, save, options.schema); !loaded) return loaded;
    if (app.clock().tick() == tick && hash(app) == expected_hash) return {};
    app.restore(before);
    return error{{}, {}, "its hash is not the one that the others reported"};
}

bool client_core::take(const desync_message& message) {
    if (message.is_odd != 0) visit_->desync = message;
    tell(event::kind::desync, message.tick, desync_summary(message));
    return true;
}

bool client_core::take(const carry_on_message& message) {
    game.release(message.number);
    visit_->download.reset();
    visit_->desync.reset();
    return true;
}

void client_core::report_desync(const result<std::string>& own_save, std::string_view right_save) {
    std::string report = desync_summary(*visit_->desync) + "\nAt tick " + std::to_string(game.confirmed()) +
                         ", with this client's value first and then the one that it was given:\n";
    const auto differences = own_save ? diff_saves(*own_save, right_save) : own_save.error();
    if (!differences) {
        report += "  the states cannot be compared: " + differences.error().message() + "\n";
    } else {
        for (const difference& each : *differences) report += "  " + each.message() + "\n";
        if (differences->empty()) report += "  nothing differs any more\n";
    }
    if (!options.desync_report.empty())
        if (const result<> written = replace_file(options.desync_report, report); !written)
            report += "The report was not written: " + written.error().message() + "\n";
    tell(event::kind::repaired, game.confirmed(), std::move(report));
}

} // namespace takt::detail::net
