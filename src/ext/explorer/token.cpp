#include "token.hpp"

#include <takt/base/detail/file.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <random>

namespace takt::detail::explore {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_token = 128;

/// A folder that only this user can open.
std::optional<fs::path> private_folder() {
    using base = std::pair<const char*, const char*>;
    for (const auto& [variable, below] :
         {base{"XDG_RUNTIME_DIR", ""}, base{"XDG_CACHE_HOME", ""}, base{"LOCALAPPDATA", ""}, base{"HOME", ".cache"}}) {
        const char* const value = std::getenv(variable); // NOLINT(concurrency-mt-unsafe): it only reads
        if (value == nullptr || !fs::path(value).is_absolute()) continue;
        fs::path folder = fs::path(value) / below / "takt-explorer";
        std::error_code fault;
        fs::create_directories(folder, fault);
        if (!fault && !fs::is_symlink(folder, fault)) {
            fs::permissions(folder, fs::perms::owner_all, fault);
            if (!fault) return folder;
        }
    }
    return std::nullopt;
}

void forget_unused(const fs::path& folder) {
    const auto oldest = fs::file_time_type::clock::now() - std::chrono::days(7);
    std::error_code fault;
    for (fs::directory_iterator each(folder, fault); !fault && each != fs::directory_iterator(); each.increment(fault))
        if (std::error_code gone; each->path().extension() == ".token" && each->last_write_time(gone) < oldest && !gone)
            fs::remove(each->path(), gone);
}

} // namespace

std::string random_digits() {
    std::random_device source;
    std::string digits(32, '0');
    for (char& digit : digits) digit = "0123456789abcdef"[source() % 16];
    return digits;
}

bool is_token(std::string_view text) noexcept {
    return text.size() >= 8 && text.size() <= longest_token && std::ranges::all_of(text, [](char c) {
               return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' ||
                      c == '_';
           });
}

std::string token_for(std::uint16_t port) {
    const std::optional<fs::path> folder = private_folder();
    if (!folder) return random_digits();
    forget_unused(*folder);
    const std::u8string name = (*folder / (std::to_string(port) + ".token")).u8string();
    const std::string file(name.begin(), name.end());
    const result<std::string> kept = read_file(file, longest_token);
    std::string token = kept && is_token(*kept) ? *kept : random_digits();
    static_cast<void>(replace_file(file, token)); // also marks it as used
    return token;
}

bool same_token(std::string_view given, std::string_view token) noexcept {
    if (given.size() != token.size()) return false;
    volatile unsigned difference = 0;
    for (std::size_t i = 0; i != token.size(); ++i)
        difference = difference | static_cast<unsigned char>(given[i] ^ token[i]);
    return difference == 0;
}

} // namespace takt::detail::explore
