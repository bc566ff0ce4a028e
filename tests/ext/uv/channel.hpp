#pragma once

#include <gtest/gtest.h>

#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace uv_test {

enum class kind : std::uint8_t { pipe, sockets };

/// A pipe or a socket pair. What is sent at `theirs` arrives at `ours`.
struct channel {
    explicit channel(kind of = kind::pipe) {
        int ends[2] = {};
        EXPECT_EQ(of == kind::pipe ? ::pipe(ends) : ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
        ours = ends[0];
        theirs = ends[1];
    }
    channel(const channel&) = delete;
    channel& operator=(const channel&) = delete;
    ~channel() {
        shut(ours);
        shut(theirs);
    }

    static void shut(int& end) {
        if (end >= 0) ::close(std::exchange(end, -1));
    }
    static std::string receive(int end) {
        char text[4096];
        const ssize_t size = ::read(end, text, sizeof text);
        return size < 0 ? "error" : std::string(text, static_cast<std::size_t>(size));
    }
    void send(std::string_view text) const {
        EXPECT_EQ(::write(theirs, text.data(), text.size()), static_cast<ssize_t>(text.size()));
    }

    int ours;
    int theirs;
};

} // namespace uv_test
