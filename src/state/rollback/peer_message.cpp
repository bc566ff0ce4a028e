#include "peer_message.hpp"

#include "input_run.hpp"
#include "state/codec/checksum.hpp"
#include <takt/base/detail/bytes.hpp>

#include <takt/app/check_floats.hpp>
#include <takt/state/rollback.hpp>

namespace takt::detail {
namespace {

constexpr std::string_view peer_magic = "Tk";
constexpr std::uint64_t peer_format = 1;

// One list of the header's fields serves both directions. A size of zero is a number of variable length.
template <class Message, class Visit>
void for_each_header_field(Message& message, Visit visit) {
    for (auto* field : {&message.setup.simulation, &message.setup.players, &message.setup.hash_period,
                        &message.setup.float_faults, &message.setup.match})
        visit(*field, 0U);
    visit(message.setup.input_layout, 4U);
    visit(message.setup.start_hash, 8U);
    for (auto* field : {&message.from, &message.to, &message.tick, &message.tick_heard, &message.inputs_received,
                        &message.hashes_compared, &message.first_hash, &message.first_input})
        visit(*field, 0U);
}

error bad_message(std::string cause) { return {{}, {}, std::move(cause)}; }

} // namespace

void write_peer_message(const peer_message& message, std::string& out) {
    out = peer_magic;
    put_fixed(out, peer_format, 1);
    for_each_header_field(message, [&](std::uint64_t value, unsigned size) {
        size != 0 ? put_fixed(out, value, size) : put_leb128(out, value);
    });
    put_leb128(out, message.hashes.size());
    for (const std::uint64_t hash : message.hashes) put_fixed(out, hash, 8);
    put_input_run(out, message.inputs, max_peer_message_size - short_checksum_size);
    put_fixed(out, short_checksum(out, 0), short_checksum_size);
}

result<> read_peer_message(std::string_view bytes, peer_message& into) {
    if (bytes.size() > max_peer_message_size)
        return bad_message("is longer than " + std::to_string(max_peer_message_size) + " bytes");
    if (!bytes.starts_with(peer_magic) || bytes.size() <= peer_magic.size() + short_checksum_size)
        return bad_message("is not a Takt peer message");
    const std::string_view body = bytes.substr(0, bytes.size() - short_checksum_size);
    if (byte_reader(bytes.substr(body.size())).fixed(short_checksum_size) != short_checksum(body, 0))
        return bad_message("is damaged: its checksum does not match");

    byte_reader in(body.substr(peer_magic.size()));
    if (const std::uint64_t format = in.fixed(1); format != peer_format)
        return bad_message("has format version " + std::to_string(format) + ", and this program reads version " +
                           std::to_string(peer_format));
    for_each_header_field(
        into, [&](std::uint64_t& value, unsigned size) { value = size != 0 ? in.fixed(size) : in.leb128(); });
    const std::uint64_t hash_count = in.leb128();
    if (hash_count > peer_message::max_hashes) return bad_message("holds too many hashes");
    into.hashes.resize(static_cast<std::size_t>(hash_count));
    for (std::uint64_t& hash : into.hashes) hash = in.fixed(8);

    if (const char* fault = read_input_run(in, peer_message::max_inputs, peer_message::max_input_size, into.inputs))
        return bad_message(fault);
    if (!in) return bad_message("ends in the middle of a field");
    return {};
}

std::string setup_difference(const peer_setup& mine, const peer_setup& theirs) {
    const auto numbers = [&](const char* what, std::uint64_t peer_setup::* field) {
        return std::string("the peer's ") + what + " is " + std::to_string(theirs.*field) + ", and this one's is " +
               std::to_string(mine.*field);
    };
    if (theirs.match != mine.match) return numbers("match", &peer_setup::match);
    if (theirs.simulation != mine.simulation) return numbers("simulation version", &peer_setup::simulation);
    if (theirs.players != mine.players) return numbers("number of players", &peer_setup::players);
    if (theirs.hash_period != mine.hash_period) return numbers("hash period", &peer_setup::hash_period);
    if (theirs.float_faults != mine.float_faults)
        return "the peer computes with " + name_float_faults(static_cast<unsigned>(theirs.float_faults)) +
               ", and this one with " + name_float_faults(static_cast<unsigned>(mine.float_faults));
    if (theirs.input_layout != mine.input_layout) return "the peer's type of input has another name or other fields";
    if (theirs.start_hash != mine.start_hash) return "the peer began in another state";
    return {};
}

} // namespace takt::detail
