#pragma once

// One end of a connection: a key exchange, then messages that only the two ends can read or make. All cryptography is
// here, and is libsodium's. The client and the relay send everything through one.

#include "messages.hpp"

#include <array>
#include <bitset>

namespace takt::detail::net {

class secure_connection {
public:
    enum class role : std::uint8_t { client, relay };
    /// What a greeting turned out to be.
    enum class greeting : std::uint8_t { accepted, foreign, other_version, relay_is_full };

    secure_connection(transport& link, connection_id connection, role side);
    secure_connection(const secure_connection&) = delete;
    secure_connection& operator=(const secure_connection&) = delete;
    ~secure_connection();

    /// The one message in each direction that is not encrypted.
    void greet();
    static void greet_as_full(transport& link, connection_id connection);
    greeting take_greeting(std::string_view bytes);
    [[nodiscard]] bool has_keys() const noexcept { return has_keys_; }

    template <class Message>
    void send(const Message& message) {
        outgoing_.assign(1, static_cast<char>(Message::kind));
        put_fields(outgoing_, message);
        send_bytes(channel_of(Message::kind), outgoing_);
    }
    void send_bytes(channel on, std::string_view plain);
    /// Nothing for a message that is forged, too long or a repeat. The bytes are valid until the next call.
    std::optional<std::string_view> open(channel on, std::string_view sealed);

    /// What a match keeps of its key: the public half of a signing key that is made from it.
    struct key_proof {
        std::string lock;
        std::string proof; ///< A signature of this connection's public keys, which is of no use on another.
    };
    [[nodiscard]] key_proof prove(std::string_view match, std::string_view key) const;
    [[nodiscard]] bool is_proof(std::string_view lock, std::string_view proof) const;

    /// Of the other end's recent unreliable messages.
    [[nodiscard]] float loss() const noexcept { return loss_; }

    const connection_id id;
    std::uint64_t bytes_sent = 0;

private:
    using key_bytes = std::array<unsigned char, 32>;
    static constexpr std::size_t remembered = 1024;

    [[nodiscard]] std::string both_public_keys() const;
    void note_arrival(std::uint64_t number) noexcept;

    transport& link_;
    const role side_;
    key_bytes public_{}, secret_{}, theirs_{}, to_send_{}, to_receive_{};
    bool has_keys_ = false;
    std::uint64_t sent_[2] = {};     ///< By channel.
    std::uint64_t expected_[2] = {}; ///< One more than the highest number that has arrived.
    std::bitset<remembered> arrived_;
    std::uint64_t counted_from_ = 0;
    std::uint64_t counted_ = 0;
    float loss_ = 0;
    std::string outgoing_, sealed_, opened_;
};

[[nodiscard]] std::string make_token();
/// In constant time.
[[nodiscard]] bool same_token(std::string_view a, std::string_view b) noexcept;
[[nodiscard]] std::string token_as_text(std::string_view token);
/// Empty if it is not one.
[[nodiscard]] std::string token_from_text(std::string_view text);

} // namespace takt::detail::net
