#include "client_core.hpp"

namespace takt::net {

client_base::client_base(app_ref app, transport& link, time_source& time, client_options options,
                         const type_info& inputs, const type_info& orders)
    : core_(std::make_unique<detail::net::client_core>(app, link, time, std::move(options), inputs, orders)) {}
client_base::client_base(client_base&& other) noexcept = default;
client_base& client_base::operator=(client_base&& other) noexcept = default;
client_base::~client_base() = default;

detail::net::client_core& client_base::core() const {
    detail::require(core_ != nullptr, "a client that was moved from cannot be used");
    return *core_;
}

const client_status& client_base::status() const { return core().status; }
std::span<const unsigned> client_base::local_seats() const { return core().game.seats; }
std::string client_base::token() const { return detail::net::token_as_text(core().token); }
float client_base::alpha() const { return core().alpha(); }
std::chrono::nanoseconds client_base::idle_time() const { return core().idle_time(); }
void client_base::end_match() { core().end_match(); }
result<> client_base::update(function_ref<void(unsigned, void*)> read) { return core().update(read); }
result<> client_base::send_order(const void* order, unsigned player) { return core().send_order(order, player); }
void client_base::set_predictor(std::function<void(void*)> change) { core().game.input.predictor = std::move(change); }

connection client_base::on_event(std::function<void(const client_event&)> handler) {
    return core().events.connect(std::move(handler));
}

void client_base::set_trouble(const link_trouble& trouble) {
    const auto is_short = [](std::chrono::nanoseconds time) {
        return time.count() >= 0 && time <= std::chrono::seconds(10);
    };
    detail::require(is_short(trouble.delay) && is_short(trouble.jitter),
                    "added delay and jitter are from 0 to 10 seconds");
    detail::require(trouble.loss >= 0 && trouble.loss <= 0.9F, "added loss is from 0 to 0.9");
    core().link.trouble = trouble;
}

} // namespace takt::net
