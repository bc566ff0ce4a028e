#include "command.hpp"

#include <cstdio>
#include <new>
#include <vector>

int main(int argc, char** argv) {
    try {
        const std::vector<std::string_view> arguments(argv + (argc > 0 ? 1 : 0), argv + argc);
        const rail::command_result result = rail::run_command(arguments);
        std::fputs(result.messages.c_str(), stderr);
        if (std::fputs(result.out.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return result.status;
        std::perror("takt-rail: cannot write the report");
    } catch (const std::bad_alloc&) {
        std::fputs("takt-rail: out of memory\n", stderr);
    }
    return 1;
}
