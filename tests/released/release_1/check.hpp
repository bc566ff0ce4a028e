// The whole test harness of these programs, which depend on nothing outside this folder but Takt.
// A program runs in an empty folder, and its one argument is the path of files/.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace check {

struct test {
    const char* name;
    void (*run)();
};

inline std::vector<test>& tests() {
    static std::vector<test> all;
    return all;
}

inline int failures = 0;
inline std::string kept_folder;

inline void that(bool holds, const char* text, const char* file, int line) {
    if (holds) return;
    std::printf("%s:%d: does not hold: %s\n", file, line, text);
    ++failures;
}

inline void recorded(std::uint64_t actual, std::uint64_t wanted, const char* file, int line) {
    if (actual == wanted) return;
    std::printf("%s:%d: got 0x%016llX, but release 1 gave 0x%016llX\n", file, line,
                static_cast<unsigned long long>(actual), static_cast<unsigned long long>(wanted));
    ++failures;
}

/// Passes a `takt::result` on, or ends the program with its error.
template <class Result>
Result ok(Result outcome) {
    if (outcome) return outcome;
    std::printf("unexpected error: %s\n", outcome.error().message().c_str());
    std::exit(1);
}

/// Sums up a sequence of numbers in one, to compare with release 1's.
struct digest {
    std::uint64_t value = 14695981039346656037U;
    void add(std::uint64_t number) {
        value = (value ^ number) * 1099511628211U;
        value ^= value >> 29;
    }
};

inline std::string kept(const char* name) { return kept_folder + "/" + name; }

inline std::string read(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) {
        std::printf("cannot open %s\n", path.c_str());
        std::exit(1);
    }
    std::string bytes;
    for (int next = 0; (next = std::fgetc(file)) != EOF;) bytes += static_cast<char>(next);
    std::fclose(file);
    return bytes;
}

inline bool contains(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

} // namespace check

#define CASE(name)                                                                                                     \
    static void name();                                                                                                \
    static const bool name##_is_listed = (check::tests().push_back({#name, &name}), true);                             \
    static void name()
#define CHECK(...) check::that(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define RECORDED(wanted, ...) check::recorded(__VA_ARGS__, wanted, __FILE__, __LINE__)
