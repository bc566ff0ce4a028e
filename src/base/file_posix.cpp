#ifndef _WIN32

#include "file_system.hpp"

#include <takt/base/detail/file.hpp>

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <memory>
#include <system_error>
#include <utility>

namespace takt::detail::file_system {
namespace {

class descriptor {
public:
    explicit descriptor(int number) noexcept : number_(number) {}
    descriptor(const descriptor&) = delete;
    descriptor& operator=(const descriptor&) = delete;
    ~descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    [[nodiscard]] int get() const noexcept { return number_; }
    int release() noexcept { return std::exchange(number_, -1); }

private:
    int number_;
};

error fault(std::string cause) { return {{}, {}, std::move(cause)}; }

error last_fault(const std::string& prefix = {}) { return fault(prefix + std::generic_category().message(errno)); }

// Renaming over a link would replace the link. realpath() cannot do this job: the file need not exist yet.
result<std::string> follow_links(std::string path) {
    for (int hops = 0; hops < 40; ++hops) {
        std::string target(4096, '\0');
        const ssize_t length = ::readlink(path.c_str(), target.data(), target.size());
        if (length <= 0) return path;
        target.resize(static_cast<std::size_t>(length));
        if (target.front() != '/') target.insert(0, folder_of(path));
        path = std::move(target);
    }
    return fault("its symbolic links form a loop");
}

bool write_all(int file, std::string_view bytes) noexcept {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file, bytes.data(), std::min(bytes.size(), std::size_t{1} << 30U));
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

bool flush_to_disk(int file) noexcept {
#ifdef F_FULLFSYNC
    if (::fcntl(file, F_FULLFSYNC) == 0) return true; // On Apple's systems fsync stops at the drive's cache.
#endif
    return ::fsync(file) == 0 || errno == EINVAL; // EINVAL: this file system has nothing to flush.
}

// A temporary file is locked for as long as it is written, and only who holds its lock may rename or remove it. The
// system drops the lock when its holder dies, and it also tells apart threads, containers and machines.
bool lock(int file) noexcept { return ::flock(file, LOCK_EX | LOCK_NB) == 0; }

bool still_names(const std::string& path, int file) noexcept {
    struct stat named{};
    struct stat opened{};
    return ::lstat(path.c_str(), &named) == 0 && ::fstat(file, &opened) == 0 && named.st_dev == opened.st_dev &&
           named.st_ino == opened.st_ino;
}

// Programs built with release 1 take no lock.
bool is_another_live_process(unsigned long number) noexcept {
    if (number > static_cast<unsigned long>(std::numeric_limits<pid_t>::max())) return false;
    const auto process = static_cast<pid_t>(number);
    return process != ::getpid() && (::kill(process, 0) == 0 || errno != ESRCH);
}

void remove_abandoned(const std::string& folder, const std::string& target) {
    const auto close_listing = [](DIR* open) { ::closedir(open); };
    const std::unique_ptr<DIR, decltype(close_listing)> listing(::opendir(folder.empty() ? "." : folder.c_str()));
    if (!listing) return;
    while (const dirent* entry = ::readdir(listing.get())) { // NOLINT(concurrency-mt-unsafe): the listing is its own
        const std::optional<unsigned long> process = process_in(entry->d_name);
        if (!process || is_another_live_process(*process)) continue;
        const std::string path = folder + entry->d_name;
        struct stat status{};
        if (path == target || ::lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
        const descriptor file{::open(path.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
        if (file.get() >= 0 && lock(file.get()) && still_names(path, file.get())) ::unlink(path.c_str());
    }
}

// Negative on failure, with the cause in `errno`.
int create_locked(const std::string& path, mode_t permissions) noexcept {
    {
        descriptor file{::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions)};
        if (file.get() < 0) return -1;
        // On a file system without locks nobody else gets one either.
        if (lock(file.get()) ? still_names(path, file.get()) : errno != EWOULDBLOCK) return file.release();
    }
    errno = EEXIST; // Before the lock, another writer took it for abandoned.
    return -1;
}

} // namespace

result<std::string> read(const std::string& path, std::size_t limit) {
    // Without O_NONBLOCK, opening a named pipe that has no writer never returns.
    const descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)};
    struct stat status{};
    if (file.get() < 0 || ::fstat(file.get(), &status) != 0) return last_fault("cannot be opened: ");
    const bool is_pipe = S_ISFIFO(status.st_mode);
    if (S_ISDIR(status.st_mode)) return fault("is a directory, not a file");
    if (!is_pipe && !S_ISREG(status.st_mode)) return fault("is a device, not a file");
    if (static_cast<std::uintmax_t>(status.st_size) > limit) return fault(too_large(limit));
    if (::fcntl(file.get(), F_SETFL, 0) != 0) return last_fault("cannot be read: ");

    // The size is only a hint: a pipe has none, and a file may grow. The spare byte shows the end.
    std::string bytes(static_cast<std::size_t>(status.st_size) + 1, '\0');
    std::size_t used = 0;
    for (;;) {
        if (used == bytes.size()) bytes.resize(used + std::min(std::max(used, std::size_t{4096}), limit - used) + 1);
        const ssize_t count =
            ::read(file.get(), bytes.data() + used, std::min(bytes.size() - used, std::size_t{1} << 30U));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return last_fault("cannot be read: ");
        if (count > 0) used += static_cast<std::size_t>(count);
        if (used > limit) return fault(too_large(limit));
    }
    if (is_pipe && used == 0) return fault("is a pipe that gave no data");
    bytes.resize(used);
    return bytes;
}

result<> replace(const std::string& path, std::string_view bytes) {
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fault(S_ISDIR(old.st_mode) ? "it is a directory" : "it is a device or pipe, not a file");
    if (exists && ::access(path.c_str(), W_OK) != 0) return last_fault();
    const result<std::string> target = follow_links(path);
    if (!target) return target.error();

    const std::string folder{folder_of(*target)};
    remove_abandoned(folder, *target);
    std::string temporary;
    int number = -1;
    for (unsigned attempt = 0; number < 0; ++attempt) {
        temporary = folder + temporary_name(static_cast<unsigned long>(::getpid()), attempt);
        number = create_locked(temporary, exists ? 0600 : 0666);
        if (number < 0 && (errno != EEXIST || attempt == temporary_attempts)) return last_fault();
    }
    const descriptor file{number}; // Open past the rename, for its lock. The flush reports what closing would.
    if (exists) ::fchmod(number, old.st_mode & 0777U); // Not every file system has permissions.
    if (!write_all(number, bytes) || !flush_to_disk(number) || std::rename(temporary.c_str(), target->c_str()) != 0) {
        error failure = last_fault();
        ::unlink(temporary.c_str());
        return failure;
    }

    // Makes the rename last. The file has been replaced whether or not this works, so it cannot be an error.
    const descriptor directory{::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC)};
    if (directory.get() >= 0) flush_to_disk(directory.get());
    return {};
}

std::FILE* open_to_append(const std::string& path) { return std::fopen(path.c_str(), "abe"); }

bool is_file(const std::string& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

} // namespace takt::detail::file_system

#endif
