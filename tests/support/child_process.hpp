#pragma once

// A process that a test starts, reads from and ends. For POSIX systems.

#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace support {

class child_process {
public:
    /// Runs `work` in a copy of this process. Its result is the exit status.
    explicit child_process(const std::function<int()>& work) {
        int ends[2] = {-1, -1};
        std::fflush(nullptr);
        if (pipe(ends) != 0) return;
        id_ = fork();
        if (id_ == 0) {
            dup2(ends[1], STDOUT_FILENO);
            dup2(ends[1], STDERR_FILENO);
            alarm(600); // should the test itself be killed
            const int status = work();
            std::fflush(nullptr);
            _exit(status);
        }
        close(ends[1]);
        pipe_ = ends[0];
    }
    /// Runs the program that comes first.
    static std::function<int()> program(std::vector<std::string> words) {
        return [words]() mutable {
            std::vector<char*> arguments;
            arguments.reserve(words.size() + 1);
            for (std::string& word : words) arguments.push_back(word.data());
            arguments.push_back(nullptr);
            return execv(arguments[0], arguments.data());
        };
    }
    child_process(const child_process&) = delete;
    child_process& operator=(const child_process&) = delete;
    ~child_process() {
        end(SIGKILL);
        close(pipe_);
    }

    /// Reads on to the next line that holds `words`, and gives the rest of it with them. Empty if none comes.
    std::string await(const std::string& words) {
        for (;;) {
            const std::size_t at = output.find(words, looked_at_), line_end = output.find('\n', at);
            if (line_end != std::string::npos) return output.substr(at, (looked_at_ = line_end) - at);
            if (!read_more()) return {};
        }
    }

    /// Sends the signal unless it is 0, and reads to the end. Gives the exit status, or -1.
    int end(int signal = 0) {
        if (id_ <= 0) return -1;
        if (signal != 0) kill(id_, signal);
        while (read_more()) {}
        if (!closed_) kill(id_, SIGKILL);
        int status = 0;
        waitpid(id_, &status, 0);
        id_ = -1;
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    std::string output;

private:
    bool read_more() {
        constexpr int longest_silence = 100'000;
        pollfd waiting{pipe_, POLLIN, 0};
        char bytes[4096];
        if (poll(&waiting, 1, longest_silence) != 1) return false;
        const ssize_t count = read(pipe_, bytes, sizeof bytes);
        closed_ = count <= 0;
        if (!closed_) output.append(bytes, static_cast<std::size_t>(count));
        return !closed_;
    }

    pid_t id_ = -1;
    int pipe_ = -1;
    bool closed_ = false;
    std::size_t looked_at_ = 0;
};

} // namespace support
