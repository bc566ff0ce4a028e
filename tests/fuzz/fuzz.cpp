#include "fuzz.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <span>

namespace fuzz {
namespace {

struct registered {
    target::reader read;
    target::seed_maker seeds;
};

std::map<std::string_view, registered>& targets() {
    static std::map<std::string_view, registered> all;
    return all;
}

target::reader& chosen() {
    static target::reader read = nullptr;
    return read;
}

/// libFuzzer leaves options with two dashes alone.
std::string option(std::span<char*> arguments, std::string_view prefix) {
    for (const std::string_view argument : arguments)
        if (argument.starts_with(prefix)) return std::string(argument.substr(prefix.size()));
    return {};
}

void choose(std::span<char*> arguments) {
    const auto found = targets().find(option(arguments, "--target="));
    if (found == targets().end()) {
        std::string usage = "Usage: takt-fuzz --target=NAME [libFuzzer's arguments]\nThe names:";
        for (const auto& each : targets()) usage.append(" ").append(each.first);
        std::fprintf(stderr, "%s\n", usage.c_str());
        std::_Exit(2);
    }
    chosen() = found->second.read;
    const std::string folder = option(arguments, "--write-seeds=");
    if (folder.empty() || found->second.seeds == nullptr) return;
    int count = 0;
    for (const std::string& seed : found->second.seeds())
        expect(bool(takt::detail::replace_file(folder + "/seed-" + std::to_string(++count), seed)), "a seed is saved");
}

} // namespace

target::target(std::string_view name, reader read, seed_maker seeds) { targets()[name] = {read, seeds}; }

void expect(bool holds, std::string_view what, std::source_location where) {
    if (holds) return;
    std::fprintf(stderr, "%s:%u: failed: %s\n", where.file_name(), where.line(), std::string(what).c_str());
    std::abort();
}

void expect_clear(const takt::error& refusal) {
    const std::string message = refusal.message();
    expect(!refusal.cause.empty() && message.size() < 8192 &&
               takt::detail::valid_utf8_length(message) == message.size(),
           "a clear message, not: " + message);
}

} // namespace fuzz

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer declares these
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    fuzz::choose({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::chosen()({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
