#include "paths.hpp"

#include <algorithm>
#include <vector>

namespace takt::detail {

bool is_absolute(std::string_view path) noexcept {
    return path.starts_with('/') || path.starts_with('\\') || (path.size() >= 2 && path[1] == ':');
}

std::string normal_path(std::string_view path) {
    std::string normal = path.starts_with('/') ? "/" : "";
    std::vector<std::string_view> parts;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(path.size(), part.size() + 1));
        if (part == ".." && !parts.empty() && parts.back() != "..")
            parts.pop_back();
        else if (!part.empty() && part != ".")
            parts.push_back(part);
    }
    for (std::size_t i = 0; i < parts.size(); ++i) normal.append(i == 0 ? "" : "/").append(parts[i]);
    return normal;
}

} // namespace takt::detail
