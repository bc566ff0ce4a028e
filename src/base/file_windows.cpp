#ifdef _WIN32

#include "file_system.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/scope_guard.hpp>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace takt::detail::file_system {
namespace {

class handle {
public:
    explicit handle(HANDLE value) noexcept : value_(value) {}
    handle(const handle&) = delete;
    handle& operator=(const handle&) = delete;
    ~handle() { close(); }

    [[nodiscard]] HANDLE get() const noexcept { return value_; }
    [[nodiscard]] bool valid() const noexcept { return value_ != INVALID_HANDLE_VALUE; }
    bool close() noexcept { return !valid() || ::CloseHandle(std::exchange(value_, INVALID_HANDLE_VALUE)) != 0; }

private:
    HANDLE value_;
};

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t largest_transfer = std::size_t{1} << 24U;

error fault(std::string cause) { return {{}, {}, std::move(cause)}; }

error last_fault(const char* prefix = "") {
    const DWORD code = ::GetLastError();
    if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND)
        return fault(prefix + std::string{"No such file or directory"});
    return fault(prefix + std::system_category().message(static_cast<int>(code)));
}

/// Empty unless `text` is UTF-8.
std::wstring widen(const std::string& text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(static_cast<std::size_t>(
        ::MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text.data(), size, wide.data(), size)));
    return wide;
}

bool has_attribute(const std::wstring& path, DWORD attribute) noexcept {
    const DWORD attributes = ::GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

handle open_existing(const std::wstring& path, DWORD access) noexcept {
    return handle{::CreateFileW(path.c_str(), access, share_all, nullptr, OPEN_EXISTING, 0, nullptr)};
}

result<std::wstring> follow_links(const std::wstring& path) {
    const handle file = open_existing(path, 0);
    if (!file.valid()) return path;
    if (::GetFileType(file.get()) != FILE_TYPE_DISK) return fault("it is a device or pipe, not a file");
    std::wstring target(32768, L'\0');
    const DWORD length = ::GetFinalPathNameByHandleW(file.get(), target.data(), static_cast<DWORD>(target.size()), 0);
    if (length == 0 || length >= target.size()) return path;
    target.resize(length);
    return target;
}

bool write_all(HANDLE file, std::string_view bytes) noexcept {
    while (!bytes.empty()) {
        DWORD count = 0;
        const auto wanted = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
        if (::WriteFile(file, bytes.data(), wanted, &count, nullptr) == 0) return false;
        bytes.remove_prefix(count);
    }
    return true;
}

bool is_live_process(unsigned long number) noexcept {
    const HANDLE found = ::OpenProcess(SYNCHRONIZE, FALSE, number);
    if (found == nullptr) return ::GetLastError() != ERROR_INVALID_PARAMETER;
    const handle process{found};
    return ::WaitForSingleObject(process.get(), 0) != WAIT_OBJECT_0;
}

// A writer shares its temporary file with nobody, and closes it only to rename it: its process covers that moment.
void remove_abandoned(const std::wstring& folder, const std::wstring& target) {
    WIN32_FIND_DATAW entry{};
    const HANDLE listing = ::FindFirstFileW((folder + L".takt-*.tmp").c_str(), &entry);
    if (listing == INVALID_HANDLE_VALUE) return;
    const scope_guard close_listing{[&] { ::FindClose(listing); }};
    do {
        char name[4 * MAX_PATH]{};
        ::WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name - 1, nullptr, nullptr);
        const std::optional<unsigned long> process = process_in(name);
        const std::wstring path = folder + entry.cFileName;
        if (!process || is_live_process(*process) || path == target ||
            (entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) != 0)
            continue;
        const handle removed{::CreateFileW(path.c_str(), GENERIC_WRITE | DELETE, 0, nullptr, OPEN_EXISTING,
                                           FILE_FLAG_DELETE_ON_CLOSE, nullptr)};
    } while (::FindNextFileW(listing, &entry) != 0);
}

} // namespace

result<std::string> read(const std::string& path, std::size_t limit) {
    const std::wstring wide = widen(path);
    if (wide.empty()) return fault("the file name is not UTF-8");
    if (has_attribute(wide, FILE_ATTRIBUTE_DIRECTORY)) return fault("is a directory, not a file");
    const handle file = open_existing(wide, GENERIC_READ);
    if (!file.valid()) return last_fault("cannot be opened: ");
    const DWORD type = ::GetFileType(file.get());
    if (type != FILE_TYPE_DISK && type != FILE_TYPE_PIPE) return fault("is a device, not a file");
    LARGE_INTEGER size{};
    if (type == FILE_TYPE_DISK && ::GetFileSizeEx(file.get(), &size) == 0) return last_fault("cannot be read: ");
    if (static_cast<unsigned long long>(size.QuadPart) > limit) return fault(too_large(limit));

    // The size is only a hint: a pipe has none, and a file may grow. The spare byte shows the end.
    std::string bytes(static_cast<std::size_t>(size.QuadPart) + 1, '\0');
    std::size_t used = 0;
    for (;;) {
        if (used == bytes.size()) bytes.resize(used + std::min(std::max(used, std::size_t{4096}), limit - used) + 1);
        DWORD count = 0;
        const auto wanted = static_cast<DWORD>(std::min(bytes.size() - used, largest_transfer));
        if (::ReadFile(file.get(), bytes.data() + used, wanted, &count, nullptr) == 0 &&
            ::GetLastError() != ERROR_BROKEN_PIPE)
            return last_fault("cannot be read: ");
        if (count == 0) break;
        used += count;
        if (used > limit) return fault(too_large(limit));
    }
    if (type == FILE_TYPE_PIPE && used == 0) return fault("is a pipe that gave no data");
    bytes.resize(used);
    return bytes;
}

result<> replace(const std::string& path, std::string_view bytes) {
    const std::wstring wide = widen(path);
    if (wide.empty()) return fault("the file name is not UTF-8");
    if (has_attribute(wide, FILE_ATTRIBUTE_DIRECTORY)) return fault("it is a directory");
    if (has_attribute(wide, FILE_ATTRIBUTE_READONLY)) return fault("it is read-only");
    const result<std::wstring> target = follow_links(wide);
    if (!target) return target.error();

    const std::wstring folder = target->substr(0, target->find_last_of(L"/\\:") + 1);
    remove_abandoned(folder, *target);
    std::wstring temporary;
    HANDLE value = INVALID_HANDLE_VALUE;
    for (unsigned attempt = 0; value == INVALID_HANDLE_VALUE; ++attempt) {
        temporary = folder + widen(temporary_name(::GetCurrentProcessId(), attempt));
        value = ::CreateFileW(temporary.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
        if (value == INVALID_HANDLE_VALUE && (::GetLastError() != ERROR_FILE_EXISTS || attempt == temporary_attempts))
            return last_fault();
    }
    handle file{value};
    if (!write_all(value, bytes) || ::FlushFileBuffers(value) == 0 || !file.close() ||
        ::MoveFileExW(temporary.c_str(), target->c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0) {
        error failure = last_fault();
        file.close();
        ::DeleteFileW(temporary.c_str());
        return failure;
    }
    return {};
}

std::FILE* open_to_append(const std::string& path) { return ::_wfopen(widen(path).c_str(), L"abN"); }

bool is_file(const std::string& path) {
    const handle file = open_existing(widen(path), 0);
    return file.valid() && ::GetFileType(file.get()) == FILE_TYPE_DISK;
}

} // namespace takt::detail::file_system

#endif
