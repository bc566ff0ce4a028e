#pragma once

// Sends exactly the given bytes to a port of loopback, which an HTTP library would not. For POSIX systems.

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <string>

namespace explorer_tests {

struct reply {
    int status = 0; ///< Zero if none came.
    std::string head, body;
};

/// The explorer at a URL that a test's own program has printed.
struct site {
    explicit site(const std::string& url)
        : port(static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)))),
          token(url.substr(url.find('=') + 1)), host("Host: 127.0.0.1:" + std::to_string(port) + "\r\n"),
          bearer("Authorization: Bearer " + token + "\r\n") {}

    [[nodiscard]] reply exchange(const std::string& bytes) const {
        const int link = socket(AF_INET, SOCK_STREAM, 0);
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(port);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        std::string all;
        if (connect(link, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
            send(link, bytes.data(), bytes.size(), MSG_NOSIGNAL) >= 0) {
            char part[4096];
            for (ssize_t count = 0; (count = recv(link, part, sizeof part, 0)) > 0;)
                all.append(part, static_cast<std::size_t>(count));
        }
        close(link);
        const std::size_t gap = all.find("\r\n\r\n");
        if (gap == std::string::npos) return {};
        return {std::stoi(all.substr(all.find(' '))), all.substr(0, gap), all.substr(gap + 4)};
    }

    [[nodiscard]] reply get(const std::string& target) const {
        return exchange("GET " + target + " HTTP/1.1\r\n" + host + "\r\n");
    }
    [[nodiscard]] reply post(const std::string& headers, const std::string& body) const {
        return exchange("POST /rpc HTTP/1.1\r\n" + headers + "Content-Length: " + std::to_string(body.size()) +
                        "\r\n\r\n" + body);
    }
    [[nodiscard]] reply call(const std::string& method, const std::string& parameters = "") const {
        return post(host + bearer,
                    R"({"jsonrpc":"2.0","id":1,"method":")" + method + R"(","params":{)" + parameters + "}}");
    }

    std::uint16_t port;
    std::string token;
    std::string host, bearer; ///< Whole lines of a request.
};

} // namespace explorer_tests
