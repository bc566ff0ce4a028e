#include "cpu_count.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <string_view>
#include <thread>
#include <vector>

#if defined(__linux__)
#include <sched.h>
#elif defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#endif

namespace takt::detail {

namespace {

std::string read_file(const std::string& path) {
    std::string text;
    std::FILE* const file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) return text;
    char buffer[4096];
    std::size_t size = sizeof buffer;
    while (size == sizeof buffer) {
        size = std::fread(buffer, 1, sizeof buffer, file);
        text.append(buffer, size);
    }
    static_cast<void>(std::fclose(file));
    return text;
}

/// Removes and returns what stands before the next `separator`.
std::string_view take_field(std::string_view& text, char separator) {
    const std::string_view field = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
    return field;
}

bool lists_cpu(std::string_view controllers) {
    while (!controllers.empty()) {
        if (take_field(controllers, ',') == "cpu") return true;
    }
    return false;
}

/// 0 for anything else, such as "max" and "-1", which stand for no limit.
std::uint64_t positive_number(std::string_view text) {
    std::uint64_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

unsigned quota_in(const std::string& folder, bool version_2) {
    const std::string text =
        version_2 ? read_file(folder + "/cpu.max")
                  : read_file(folder + "/cpu.cfs_quota_us") + ' ' + read_file(folder + "/cpu.cfs_period_us");
    std::string_view rest = text;
    const std::uint64_t quota = positive_number(take_field(rest, ' '));
    const std::uint64_t period = positive_number(rest);
    if (quota == 0 || period == 0) return UINT_MAX;
    return static_cast<unsigned>(std::min<std::uint64_t>(((quota - 1) / period) + 1, UINT_MAX));
}

/// This process's group, from lines of the form "id:controllers:path".
std::string_view own_group(std::string_view groups, bool version_2) {
    while (!groups.empty()) {
        std::string_view line = take_field(groups, '\n');
        take_field(line, ':');
        const std::string_view controllers = take_field(line, ':');
        if (version_2 ? controllers.empty() : lists_cpu(controllers)) return line;
    }
    return {};
}

unsigned affinity_count() {
#if defined(__linux__)
    std::vector<cpu_set_t> sets(16); // one holds 1,024 cores, and the kernel refuses a mask smaller than its own
    const std::size_t bytes = sets.size() * sizeof(cpu_set_t);
    if (sched_getaffinity(0, bytes, sets.data()) == 0) return static_cast<unsigned>(CPU_COUNT_S(bytes, sets.data()));
#elif defined(_WIN32)
    DWORD_PTR process = 0;
    DWORD_PTR system = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &process, &system) != 0 && process != system) {
        return static_cast<unsigned>(std::popcount(process));
    }
#endif
    return std::thread::hardware_concurrency();
}

} // namespace

std::optional<unsigned> cgroup_cpu_quota(const std::string& root) {
    const std::string groups = read_file(root + "/proc/self/cgroup");
    const std::string mounts = read_file(root + "/proc/self/mountinfo");
    unsigned tightest = UINT_MAX;
    for (std::string_view lines = mounts; !lines.empty();) {
        // id parent device mounted-group mount-point options [tags] - type source options
        std::string_view line = take_field(lines, '\n');
        for (int skipped = 0; skipped != 3; ++skipped) take_field(line, ' ');
        const std::string_view mounted_group = take_field(line, ' ');
        const std::string mount_point = root + std::string(take_field(line, ' '));
        while (!line.empty() && take_field(line, ' ') != "-") {}
        const std::string_view type = take_field(line, ' ');
        take_field(line, ' ');
        const bool version_2 = type == "cgroup2";
        if (!version_2 && (type != "cgroup" || !lists_cpu(line))) continue;

        // A container often sees only its own part of the tree.
        std::string_view group = own_group(groups, version_2);
        if (mounted_group != "/")
            group.remove_prefix(group.starts_with(mounted_group) ? mounted_group.size() : group.size());
        while (true) {
            tightest = std::min(tightest, quota_in(mount_point + std::string(group), version_2));
            const std::size_t parent = group.rfind('/');
            if (parent == std::string_view::npos) break;
            group = group.substr(0, parent);
        }
    }
    return tightest == UINT_MAX ? std::nullopt : std::optional(tightest);
}

unsigned usable_cores() {
    unsigned cores = affinity_count();
#if defined(__linux__)
    cores = std::min(cores, cgroup_cpu_quota("").value_or(cores));
#endif
    return std::max(cores, 1U);
}

} // namespace takt::detail
