#include "secure_connection.hpp"

#include <takt/base/precondition.hpp>

#include <sodium.h>

#include <algorithm>

namespace takt::detail::net {
namespace {

constexpr std::string_view greeting_magic = "TkN";
constexpr char protocol_version = 1;
constexpr std::size_t tag_size = crypto_aead_chacha20poly1305_ABYTES;
constexpr std::size_t number_size = 2;

const unsigned char* raw(std::string_view bytes) noexcept {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}
unsigned char* writable(std::string& bytes) noexcept { return reinterpret_cast<unsigned char*>(bytes.data()); }

std::array<unsigned char, crypto_aead_chacha20poly1305_NPUBBYTES> nonce_for(channel on, std::uint64_t number) noexcept {
    std::array<unsigned char, crypto_aead_chacha20poly1305_NPUBBYTES> nonce{};
    store_fixed(reinterpret_cast<char*>(nonce.data()), 2 * number + static_cast<unsigned>(on), nonce.size());
    return nonce;
}

std::size_t size_limit_of(channel on) noexcept {
    return on == channel::reliable ? takt::net::max_reliable_size : takt::net::max_unreliable_size;
}

} // namespace

secure_connection::secure_connection(transport& link, connection_id connection, role side)
    : id(connection), link_(link), side_(side) {
    require(sodium_init() >= 0, "libsodium needs a source of random numbers");
    crypto_kx_keypair(public_.data(), secret_.data());
}

secure_connection::~secure_connection() {
    for (key_bytes* key : {&secret_, &to_send_, &to_receive_}) sodium_memzero(key->data(), key->size());
}

void secure_connection::greet() {
    std::string bytes = std::string(greeting_magic) + protocol_version;
    bytes.append(public_.begin(), public_.end());
    link_.send(id, channel::reliable, as_bytes(bytes));
    bytes_sent += bytes.size();
}

void secure_connection::greet_as_full(transport& link, connection_id connection) {
    link.send(connection, channel::reliable, as_bytes(std::string(greeting_magic) + protocol_version));
}

secure_connection::greeting secure_connection::take_greeting(std::string_view bytes) {
    if (!bytes.starts_with(greeting_magic) || bytes.size() == greeting_magic.size()) return greeting::foreign;
    if (bytes[greeting_magic.size()] != protocol_version) return greeting::other_version;
    bytes.remove_prefix(greeting_magic.size() + 1);
    if (bytes.empty()) return greeting::relay_is_full;
    if (bytes.size() != theirs_.size()) return greeting::foreign;
    std::ranges::copy(bytes, reinterpret_cast<char*>(theirs_.data()));
    const auto derive = side_ == role::client ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
    has_keys_ = derive(to_receive_.data(), to_send_.data(), public_.data(), secret_.data(), theirs_.data()) == 0;
    return has_keys_ ? greeting::accepted : greeting::foreign;
}

void secure_connection::send_bytes(channel on, std::string_view plain) {
    require(has_keys_, "nothing is sent before the keys are agreed");
    const std::uint64_t number = sent_[static_cast<unsigned>(on)]++;
    const std::size_t start = on == channel::unreliable ? number_size : 0;
    sealed_.resize(start + plain.size() + tag_size);
    store_fixed(sealed_.data(), number, start);
    crypto_aead_chacha20poly1305_encrypt(writable(sealed_) + start, nullptr, raw(plain), plain.size(), nullptr, 0,
                                         nullptr, nonce_for(on, number).data(), to_send_.data());
    link_.send(id, on, as_bytes(sealed_));
    bytes_sent += sealed_.size();
}

std::optional<std::string_view> secure_connection::open(channel on, std::string_view sealed) {
    const std::size_t start = on == channel::unreliable ? number_size : 0;
    if (!has_keys_ || sealed.size() < start + tag_size || sealed.size() > size_limit_of(on)) return std::nullopt;
    std::uint64_t& expected = expected_[static_cast<unsigned>(on)];
    std::uint64_t number = expected;
    if (on == channel::unreliable) {
        // Only the low bits travel. The nearest number that has them is the one.
        const auto step = static_cast<std::int16_t>(byte_reader(sealed).fixed(number_size) - expected);
        number += static_cast<std::uint64_t>(std::int64_t{step});
        if (step < 0 && (number > expected || expected - number > remembered || arrived_[number % remembered]))
            return std::nullopt;
    }
    opened_.resize(sealed.size() - start - tag_size);
    if (crypto_aead_chacha20poly1305_decrypt(writable(opened_), nullptr, nullptr, raw(sealed) + start,
                                             sealed.size() - start, nullptr, 0, nonce_for(on, number).data(),
                                             to_receive_.data()) != 0)
        return std::nullopt;
    if (on == channel::unreliable)
        note_arrival(number);
    else
        ++expected;
    return opened_;
}

void secure_connection::note_arrival(std::uint64_t number) noexcept {
    std::uint64_t& expected = expected_[static_cast<unsigned>(channel::unreliable)];
    if (number > expected + remembered) expected = number - remembered;
    for (; expected <= number; ++expected) arrived_.reset(expected % remembered);
    arrived_.set(number % remembered);
    ++counted_;
    if (const std::uint64_t span = expected - counted_from_; span >= 32) {
        const std::uint64_t taken = std::min(counted_, span);
        loss_ +=
            (static_cast<float>(span - taken) / static_cast<float>(span) - loss_) * (counted_from_ == 0 ? 1 : 0.25F);
        counted_ -= taken;
        counted_from_ = expected;
    }
}

std::string secure_connection::both_public_keys() const {
    std::string keys(greeting_magic);
    for (const key_bytes& key : side_ == role::client ? std::array{public_, theirs_} : std::array{theirs_, public_})
        keys.append(key.begin(), key.end());
    return keys;
}

secure_connection::key_proof secure_connection::prove(std::string_view match, std::string_view key) const {
    if (key.empty()) return {};
    std::string both;
    put_field(both, match);
    put_field(both, key);
    unsigned char seed[crypto_sign_SEEDBYTES];
    unsigned char signing_key[crypto_sign_SECRETKEYBYTES];
    key_proof made{std::string(crypto_sign_PUBLICKEYBYTES, '\0'), std::string(crypto_sign_BYTES, '\0')};
    crypto_generichash(seed, sizeof seed, raw(both), both.size(), nullptr, 0);
    crypto_sign_seed_keypair(writable(made.lock), signing_key, seed);
    const std::string keys = both_public_keys();
    crypto_sign_detached(writable(made.proof), nullptr, raw(keys), keys.size(), signing_key);
    sodium_memzero(seed, sizeof seed);
    sodium_memzero(signing_key, sizeof signing_key);
    return made;
}

bool secure_connection::is_proof(std::string_view lock, std::string_view proof) const {
    const std::string keys = both_public_keys();
    return lock.size() == crypto_sign_PUBLICKEYBYTES && proof.size() == crypto_sign_BYTES &&
           crypto_sign_verify_detached(raw(proof), raw(keys), keys.size(), raw(lock)) == 0;
}

std::string make_token() {
    std::string token(token_size, '\0');
    randombytes_buf(token.data(), token.size());
    return token;
}

bool same_token(std::string_view a, std::string_view b) noexcept {
    return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string token_as_text(std::string_view token) {
    std::string text(2 * token.size() + 1, '\0');
    sodium_bin2hex(text.data(), text.size(), raw(token), token.size());
    text.pop_back();
    return text;
}

std::string token_from_text(std::string_view text) {
    std::string token(token_size, '\0');
    const bool read = text.size() == 2 * token_size && sodium_hex2bin(writable(token), token.size(), text.data(),
                                                                      text.size(), nullptr, nullptr, nullptr) == 0;
    return read ? token : std::string();
}

} // namespace takt::detail::net
