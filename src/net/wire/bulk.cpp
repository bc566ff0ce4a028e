#include "bulk.hpp"

#include <zstd.h>

#include <algorithm>
#include <utility>

namespace takt::detail::net {
namespace {

/// How many chunks past the first missing one may be under way. A receipt has a bit for each.
constexpr std::size_t chunk_window = 4096;

std::size_t chunks_in(std::size_t size) noexcept { return (size + limit::payload - 1) / limit::payload; }

} // namespace

bulk_data::bulk_data(std::uint64_t of_tick, std::string whole)
    : tick(of_tick), bytes_(std::move(whole)), here_(chunks_in(bytes_.size()), true), count_(here_.size()) {}

bool bulk_data::add(const chunk_message& chunk, std::size_t size_limit) {
    if (chunk.size > size_limit || (!bytes_.empty() && chunk.size != bytes_.size())) return false;
    const auto size = static_cast<std::size_t>(chunk.size);
    if (chunk.index >= chunks_in(size)) return false;
    const auto index = static_cast<std::size_t>(chunk.index);
    if (chunk.bytes.size() != std::min(limit::payload, size - index * limit::payload)) return false;
    bytes_.resize(size);
    here_.resize(chunks_in(size));
    owes_receipt_ = true;
    if (here_[index]) return true;
    std::ranges::copy(chunk.bytes, &bytes_[index * limit::payload]);
    here_[index] = true;
    ++count_;
    while (first_missing_ != chunks() && here_[first_missing_]) ++first_missing_;
    return true;
}

void bulk_data::send_receipt(secure_connection& to) {
    if (!std::exchange(owes_receipt_, false)) return;
    std::string bits;
    for (std::size_t i = 0; i != std::min(chunk_window, chunks() - first_missing_); ++i)
        if (here_[first_missing_ + i]) {
            bits.resize(i / 8 + 1);
            bits.back() = static_cast<char>(bits.back() | 1 << i % 8);
        }
    to.send(chunk_receipt_message{tick, first_missing_, bits});
}

void bulk_sender::adapt_rate(nanoseconds now, nanoseconds round) noexcept {
    if (now - round_began_ < round) return;
    if (sent_in_round_before_ >= 8)
        rate_ = std::clamp(rate_ * (2 * arrived_in_round_ < sent_in_round_before_ ? 0.5 : 2), least_rate, most_rate);
    sent_in_round_before_ = std::exchange(sent_in_round_, 0);
    arrived_in_round_ = 0;
    round_began_ = now;
}

void bulk_sender::send(const bulk_data& data, nanoseconds now, nanoseconds ping, secure_connection& to) {
    const nanoseconds round = ping * 5 / 4 + milliseconds(40);
    adapt_rate(now, round);
    // A burst must fit into a socket's buffer.
    allowance_ = std::min(allowance_ + rate_ * in_seconds(now - std::exchange(updated_at_, now)), 96e3);
    chunks_.resize(data.chunks());
    const std::size_t end = std::min(chunks_.size(), first_missing_ + chunk_window);
    const auto send_chunk = [&](std::size_t i) {
        to.send(
            chunk_message{data.tick, data.bytes().size(), i, data.bytes().substr(i * limit::payload, limit::payload)});
        chunks_[i].sent_at = now;
        allowance_ -= limit::payload;
    };
    for (std::size_t i = first_missing_; i != end && allowance_ > 0; ++i) {
        const chunk_record& chunk = chunks_[i];
        if (chunk.arrived || !data.has(i) || (chunk.sent_at && now - *chunk.sent_at < round)) continue;
        // What was lost once goes twice, since each further loss costs a round trip.
        if (chunk.sent_at) send_chunk(i);
        send_chunk(i);
        ++sent_in_round_;
    }
}

void bulk_sender::take_receipt(const chunk_receipt_message& receipt, nanoseconds now) {
    const auto first = static_cast<std::size_t>(std::min<std::uint64_t>(receipt.first_missing, chunks_.size()));
    for (std::size_t i = first_missing_; i < std::min(first + 8 * receipt.bits.size(), chunks_.size()); ++i) {
        const bool arrived = i < first || (receipt.bits[(i - first) / 8] >> (i - first) % 8 & 1) != 0;
        if (!arrived || std::exchange(chunks_[i].arrived, true)) continue;
        ++arrived_in_round_;
        progress_at = now;
    }
    while (first_missing_ != chunks_.size() && chunks_[first_missing_].arrived) ++first_missing_;
}

std::string compress_save(std::string_view save) {
    std::string packed(ZSTD_compressBound(save.size()), '\0');
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), save.data(), save.size(), 1);
    packed.resize(ZSTD_isError(size) != 0 ? 0 : size);
    return packed;
}

std::optional<std::string> unpack_save(std::string_view packed, std::size_t size_limit) {
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR || size > size_limit) return std::nullopt;
    std::string save(static_cast<std::size_t>(size), '\0');
    if (ZSTD_decompress(save.data(), save.size(), packed.data(), packed.size()) != size) return std::nullopt;
    return save;
}

} // namespace takt::detail::net
