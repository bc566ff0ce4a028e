#include "roster.hpp"

namespace takt::detail::net {
namespace {

/// An entry's first byte is its seat plus one of these.
enum entry_kind : std::uint8_t { patch_entry = 0, input_entry = 64, flags_entry = 128, order_entry = 192 };
constexpr unsigned seat_bits = 63;
constexpr unsigned travelling_flags = seat_flag::present | seat_flag::replaced | seat_flag::returned;
/// In place of flags.
constexpr unsigned save_request = 128, match_end = 129;

void put_head(std::string& frame, unsigned seat, entry_kind kind) { frame += static_cast<char>(seat | kind); }

void put_flags(std::string& frame, unsigned seat, unsigned flags) {
    put_head(frame, seat, flags_entry);
    frame += static_cast<char>(flags);
}

// For each eight bytes, a mask and those of them that differ.
void put_patch(std::string& frame, std::string_view before, std::string_view after) {
    std::size_t mask_at = 0;
    for (std::size_t i = 0; i != after.size(); ++i) {
        if (i % 8 == 0) {
            mask_at = frame.size();
            frame += '\0';
        }
        if (before[i] == after[i]) continue;
        frame[mask_at] = static_cast<char>(frame[mask_at] | 1 << i % 8);
        frame += after[i];
    }
}

void apply_patch(byte_reader& in, std::string& input) {
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i != input.size(); ++i) {
        if (i % 8 == 0) mask = in.fixed(1);
        if ((mask >> i % 8 & 1U) != 0) input[i] = static_cast<char>(in.fixed(1));
    }
}

} // namespace

void roster::set(unsigned seat, unsigned flags, std::string_view input, std::string& frame) {
    seat_state& state = seats_[seat];
    if (flags != state.flags) put_flags(frame, seat, flags);
    state.flags = flags;
    if (input == state.input) return;
    if (input.size() == state.input.size()) {
        put_head(frame, seat, patch_entry);
        put_patch(frame, state.input, input);
    } else {
        put_head(frame, seat, input_entry);
        put_field(frame, input);
    }
    state.input = input;
}

void roster::put_order(unsigned seat, std::string_view bytes, std::string& frame) {
    put_head(frame, seat, order_entry);
    put_field(frame, bytes);
}

void roster::put_save_request(std::uint64_t donor, std::span<const std::uint64_t> receivers, std::string& frame) {
    put_flags(frame, 0, save_request);
    put_field(frame, donor);
    put_field(frame, receivers.size());
    for (const std::uint64_t receiver : receivers) put_field(frame, receiver);
}

void roster::put_end(std::string& frame) { put_flags(frame, 0, match_end); }

std::string roster::as_frame() const {
    roster empty;
    std::string frame;
    for (unsigned seat = 0; seat != limit::seats; ++seat)
        empty.set(seat, seats_[seat].flags, seats_[seat].input, frame);
    return frame;
}

bool roster::apply_flags(unsigned seat, byte_reader& in, frame_news& news) {
    const auto flags = static_cast<unsigned>(in.fixed(1));
    if (flags == match_end) {
        news.is_last = true;
    } else if (flags == save_request) {
        news.donor = in.leb128();
        const std::uint64_t count = in.leb128();
        if (count > limit::seats + limit::spectators) return false;
        news.receivers.resize(static_cast<std::size_t>(count));
        for (std::uint64_t& receiver : news.receivers) receiver = in.leb128();
    } else {
        if ((flags & ~travelling_flags) != 0) return false;
        const bool was_present = (seats_[seat].flags & seat_flag::present) != 0;
        const bool present = (flags & seat_flag::present) != 0;
        seats_[seat].flags = flags | (present == was_present ? 0 : present ? seat_flag::joined : seat_flag::left);
    }
    return true;
}

bool roster::apply(std::string_view frame, frame_news& news) {
    news.clear();
    for (seat_state& state : seats_) state.flags &= travelling_flags;
    byte_reader in(frame);
    while (!in.rest().empty()) {
        const auto head = static_cast<unsigned>(in.fixed(1));
        const unsigned seat = head & seat_bits;
        const unsigned kind = head - seat;
        if (kind == patch_entry) {
            apply_patch(in, seats_[seat].input);
        } else if (kind == flags_entry) {
            if (!apply_flags(seat, in, news)) return false;
        } else {
            const std::string_view bytes = in.take(in.leb128());
            if (bytes.size() > (kind == input_entry ? limit::input_size : limit::order_size)) return false;
            if (kind == input_entry)
                seats_[seat].input = bytes;
            else
                news.orders.push_back({seat, bytes});
        }
    }
    return static_cast<bool>(in);
}

} // namespace takt::detail::net
