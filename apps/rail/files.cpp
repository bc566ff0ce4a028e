#include "files.hpp"

#include "tree.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>

namespace rail {
namespace {

namespace fs = std::filesystem;

struct file_closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using open_file = std::unique_ptr<std::FILE, file_closer>;

fs::path path_of(const std::string& name) { return std::u8string(name.begin(), name.end()); }
std::error_code last_error() { return {errno, std::generic_category()}; }

#ifdef _WIN32
open_file open_to_read(const fs::path& path) { return open_file(_wfopen(path.c_str(), L"rb")); }
open_file open_to_write(const fs::path& path, bool is_new) {
    return open_file(_wfopen(path.c_str(), is_new ? L"wb" : L"ab"));
}
bool flush(std::FILE* file) { return std::fflush(file) == 0; }
#else
/// A plain open of a named pipe would wait for a writer for ever.
open_file open_to_read(const fs::path& path) {
    const int number = ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY);
    if (number < 0) return nullptr;
    ::fcntl(number, F_SETFL, 0);
    return open_file(::fdopen(number, "rb"));
}
open_file open_to_write(const fs::path& path, bool is_new) {
    return open_file(std::fopen(path.c_str(), is_new ? "wbx" : "ab"));
}
bool flush(std::FILE* file) { return std::fflush(file) == 0 && (::fsync(::fileno(file)) == 0 || errno == EINVAL); }
#endif

std::error_code write_beside_and_rename(const fs::path& target, fs::file_status old, std::string_view bytes) {
    if (fs::exists(old) && !open_to_write(target, false)) return last_error(); // a rename would ignore read-only
    const fs::path draft = target.parent_path() / (".takt-rail-" + std::to_string(std::random_device()()) + ".tmp");
    open_file file = open_to_write(draft, true);
    if (!file) return last_error();
    std::error_code fault;
    std::error_code ignored;
    if (fs::exists(old)) fs::permissions(draft, old.permissions() & fs::perms::all, ignored);
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || !flush(file.get()))
        fault = last_error();
    file.reset();
    if (!fault) fs::rename(draft, target, fault);
    if (fault) fs::remove(draft, ignored);
    return fault;
}

} // namespace

takt::result<std::string> read_file(const std::string& path) {
    const auto refuse = [&](const std::string& cause) { return takt::error{path, {}, cause}; };
    std::error_code fault;
    const fs::file_status status = fs::status(path_of(path), fault);
    if (fault) return refuse("cannot be opened: " + fault.message());
    if (fs::is_directory(status)) return refuse("is a directory, not a file");
    if (!fs::is_regular_file(status) && !fs::is_fifo(status)) return refuse("is a device, not a file");
    const open_file file = open_to_read(path_of(path));
    if (!file) return refuse("cannot be opened: " + last_error().message());

    std::string bytes;
    char block[1 << 14];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file.get()))
        if (bytes.append(block, count).size() > file_limits.bytes()) return refuse(file_limits.too_large());
    if (std::ferror(file.get()) != 0) return refuse("cannot be read: " + last_error().message());
    if (bytes.empty() && fs::is_fifo(status)) return refuse("is a pipe that gave no data");
    return bytes;
}

takt::result<> write_file(const std::string& path, std::string_view bytes) {
    const auto refuse = [&](const std::string& cause) { return takt::error{path, {}, "cannot be written: " + cause}; };
    std::error_code fault;
    fs::path target = path_of(path);
    const fs::file_status old = fs::status(target, fault);
    if (!fs::status_known(old)) return refuse(fault.message()); // as for a loop of links
    if (fs::is_directory(old)) return refuse("it is a directory");
    if (fs::is_other(old)) return refuse("it is a device or pipe, not a file");
    while (fs::is_symlink(target, fault)) target = target.parent_path() / fs::read_symlink(target, fault);
    fault = write_beside_and_rename(target, old, bytes);
    return fault ? refuse(fault.message()) : takt::result<>{};
}

bool same_file(const std::string& a, const std::string& b) {
    std::error_code missing;
    return !a.empty() && (a == b || fs::equivalent(path_of(a), path_of(b), missing));
}

} // namespace rail
