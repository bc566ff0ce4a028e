#pragma once

// A save on its way, from a client to the relay and from there to others: chunks in any order, and receipts for them.
// It uses the unreliable channel, where one loss holds up nothing else, so the relay passes chunks on as they come.

#include "secure_connection.hpp"

#include <vector>

namespace takt::detail::net {

/// The bytes of one compressed save, and which chunks of them are here.
class bulk_data {
public:
    explicit bulk_data(std::uint64_t of_tick) noexcept : tick(of_tick) {}
    bulk_data(std::uint64_t of_tick, std::string whole);

    /// False for a chunk that does not fit those before it, or of a save larger than `size_limit`.
    [[nodiscard]] bool add(const chunk_message& chunk, std::size_t size_limit);
    /// Does nothing unless a chunk has come since the last.
    void send_receipt(secure_connection& to);

    [[nodiscard]] std::size_t chunks() const noexcept { return here_.size(); }
    [[nodiscard]] std::size_t chunks_here() const noexcept { return count_; }
    [[nodiscard]] bool has(std::size_t index) const noexcept { return here_[index]; }
    [[nodiscard]] bool complete() const noexcept { return count_ != 0 && count_ == chunks(); }
    [[nodiscard]] std::string_view bytes() const noexcept { return bytes_; }

    const std::uint64_t tick;

private:
    std::string bytes_;
    std::vector<bool> here_;
    std::size_t count_ = 0;
    std::size_t first_missing_ = 0;
    bool owes_receipt_ = false;
};

/// Its rate doubles after a round trip in which most chunks arrived, and halves after one in which they did not.
class bulk_sender {
public:
    static constexpr double least_rate = 64e3, first_rate = 2e6, most_rate = 8e6; ///< In bytes a second.

    explicit bulk_sender(nanoseconds now) noexcept : progress_at(now), updated_at_(now), round_began_(now) {}

    void send(const bulk_data& data, nanoseconds now, nanoseconds ping, secure_connection& to);
    void take_receipt(const chunk_receipt_message& receipt, nanoseconds now);
    [[nodiscard]] bool done() const noexcept { return !chunks_.empty() && first_missing_ == chunks_.size(); }

    nanoseconds progress_at; ///< When a chunk was last acknowledged for the first time.

private:
    struct chunk_record {
        std::optional<nanoseconds> sent_at;
        bool arrived = false;
    };

    void adapt_rate(nanoseconds now, nanoseconds round) noexcept;

    std::vector<chunk_record> chunks_;
    std::size_t first_missing_ = 0;
    double rate_ = first_rate;
    double allowance_ = first_rate / 60;
    nanoseconds updated_at_;
    nanoseconds round_began_;
    std::size_t sent_in_round_ = 0, sent_in_round_before_ = 0, arrived_in_round_ = 0;
};

[[nodiscard]] std::string compress_save(std::string_view save);
/// Nothing if the bytes are damaged or would unpack to more than `size_limit`.
[[nodiscard]] std::optional<std::string> unpack_save(std::string_view packed, std::size_t size_limit);

} // namespace takt::detail::net
