#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace support {

/// An empty folder that is removed with everything in it. Names and paths are UTF-8.
class scratch_folder {
public:
    scratch_folder() {
        std::random_device entropy;
        do root_ = std::filesystem::temp_directory_path() / ("takt-test-" + std::to_string(entropy()));
        while (!std::filesystem::create_directory(root_));
    }
    scratch_folder(const scratch_folder&) = delete;
    scratch_folder& operator=(const scratch_folder&) = delete;
    ~scratch_folder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    [[nodiscard]] std::string path(std::string_view name = {}) const {
        const std::u8string text = native(name).generic_u8string();
        return {text.begin(), text.end()};
    }

    /// Makes the file, and the folders that lead to it. Returns its path.
    std::string write(std::string_view name, std::string_view bytes) const { // NOLINT(modernize-use-nodiscard)
        std::filesystem::create_directories(native(name).parent_path());
        std::ofstream{native(name), std::ios::binary} << bytes;
        return path(name);
    }

    [[nodiscard]] std::ptrdiff_t entries() const {
        return std::distance(std::filesystem::directory_iterator{root_}, {});
    }

private:
    [[nodiscard]] std::filesystem::path native(std::string_view name) const {
        return root_ / std::u8string{name.begin(), name.end()};
    }

    std::filesystem::path root_;
};

} // namespace support
