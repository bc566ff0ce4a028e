#include "file_system.hpp"

#include <takt/base/detail/file.hpp>

#include <cerrno>
#include <charconv>
#include <cstdint>
#include <system_error>

namespace takt::detail {
namespace {

const char* fault_of_path(std::string_view path) noexcept {
    if (path.empty()) return "the file name is empty";
    if (path.find('\0') != std::string_view::npos) return "the file name holds a null character";
    return nullptr;
}

error write_failure(const std::string& path) {
    const int code = errno;
    return {path, {}, "cannot be written: " + std::generic_category().message(code)};
}

} // namespace

result<std::string> read_file(std::string_view path, std::size_t limit) {
    if (const char* fault = fault_of_path(path)) return error{{}, {}, fault};
    const std::string name{path};
    result<std::string> bytes = file_system::read(name, limit);
    if (!bytes) return error{name, {}, bytes.error().cause};
    return bytes;
}

result<> replace_file(std::string_view path, std::string_view bytes) {
    if (const char* fault = fault_of_path(path)) return error{{}, {}, fault};
    const std::string name{path};
    if (const result<> done = file_system::replace(name, bytes); !done)
        return error{name, {}, "cannot be written: " + done.error().cause};
    return {};
}

result<appended_file> appended_file::create(std::string_view path, std::string_view first) {
    if (const result<> done = replace_file(path, first); !done) return done.error();
    appended_file made;
    made.path_ = path;
    made.file_.reset(file_system::open_to_append(made.path_));
    if (!made.file_ || std::setvbuf(made.file_.get(), nullptr, _IONBF, 0) != 0) return write_failure(made.path_);
    return made;
}

result<> appended_file::append(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) return write_failure(path_);
    return {};
}

bool is_file(std::string_view path) {
    return fault_of_path(path) == nullptr && file_system::is_file(std::string{path});
}

std::string_view folder_of(std::string_view path) noexcept {
#ifdef _WIN32
    const std::size_t last = path.find_last_of("/\\:");
#else
    const std::size_t last = path.rfind('/');
#endif
    return path.substr(0, last == std::string_view::npos ? 0 : last + 1);
}

std::string too_large(std::size_t limit) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20U;
    const bool round = limit != 0 && limit % mebibyte == 0;
    return "is larger than the limit of " + std::to_string(round ? limit / mebibyte : limit) +
           (round ? " MiB" : " bytes");
}

std::string file_system::temporary_name(unsigned long process, unsigned attempt) {
    return ".takt-" + std::to_string(process) + "-" + std::to_string(attempt) + ".tmp";
}

std::optional<unsigned long> file_system::process_in(std::string_view name) {
    constexpr std::string_view front = ".takt-";
    if (!name.starts_with(front)) return std::nullopt;
    const char* const end = name.data() + name.size();
    std::uint32_t process = 0;
    unsigned attempt = 0;
    const char* const dash = std::from_chars(name.data() + front.size(), end, process).ptr;
    if (dash != end) std::from_chars(dash + 1, end, attempt);
    if (process == 0 || attempt > temporary_attempts || name != temporary_name(process, attempt)) return std::nullopt;
    return process;
}

} // namespace takt::detail
