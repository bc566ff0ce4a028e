#pragma once

// A UDP proxy on loopback that delays and loses one client's datagrams, and counts their bytes.
// Unlike `set_trouble` it lies below ENet, so ENet's own handshake and resends are measured too.

#include <takt/math/random.hpp>

#include <enet/enet.h>

#include <atomic>
#include <chrono>
#include <deque>
#include <string>
#include <thread>

namespace crowd {

class bad_line {
public:
    bad_line(const std::string& relay, std::chrono::milliseconds ping, float loss, std::uint64_t seed)
        : ping_(ping), loss_(loss), dice_(seed) {
        enet_address_set_host(&own_, "127.0.0.1");
        relay_ = {own_.host, static_cast<enet_uint16>(std::stoi(relay.substr(relay.rfind(':') + 1)))};
        enet_socket_bind(socket_, &own_);
        enet_socket_get_address(socket_, &own_);
        enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
        enet_socket_set_option(socket_, ENET_SOCKOPT_RCVBUF, 2 << 20);
        thread_ = std::thread([this] {
            while (!stops_) forward();
        });
    }
    bad_line(const bad_line&) = delete;
    bad_line& operator=(const bad_line&) = delete;
    ~bad_line() {
        stops_ = true;
        thread_.join();
        enet_socket_destroy(socket_);
    }

    [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(own_.port); }

    /// With the headers of UDP and IPv4, and with what was then lost.
    std::atomic<std::uint64_t> bytes_down = 0, bytes_up = 0;

private:
    struct datagram {
        std::chrono::steady_clock::time_point due;
        ENetAddress to;
        std::string bytes;
    };

    static ENetBuffer buffer_of(std::string& bytes) {
        ENetBuffer buffer;
        buffer.data = bytes.data();
        buffer.dataLength = bytes.size();
        return buffer;
    }

    void forward() {
        constexpr std::size_t header_size = 28;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const auto now = std::chrono::steady_clock::now();
        std::string room(ENET_PROTOCOL_MAXIMUM_MTU, '\0');
        ENetBuffer buffer = buffer_of(room);
        ENetAddress from{};
        for (int size = 0; (size = enet_socket_receive(socket_, &from, &buffer, 1)) > 0;) {
            const bool down = from.port == relay_.port;
            if (!down) client_ = from;
            (down ? bytes_down : bytes_up) += static_cast<std::size_t>(size) + header_size;
            if (!dice_.chance(loss_))
                held_.push_back(
                    {now + ping_ / 2, down ? client_ : relay_, room.substr(0, static_cast<std::size_t>(size))});
        }
        for (; !held_.empty() && held_.front().due <= now; held_.pop_front()) {
            buffer = buffer_of(held_.front().bytes);
            enet_socket_send(socket_, &held_.front().to, &buffer, 1);
        }
    }

    ENetSocket socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress own_{}, relay_{}, client_{};
    std::chrono::milliseconds ping_;
    float loss_;
    takt::rng dice_;
    std::deque<datagram> held_;
    std::atomic<bool> stops_ = false;
    std::thread thread_;
};

} // namespace crowd
