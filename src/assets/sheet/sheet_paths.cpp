#include "sheet_reader.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::sheets {
namespace {

std::string_view file_name_of(std::string_view path) noexcept { return path.substr(path.find_last_of("/\\") + 1); }

std::string_view without_extension(std::string_view name) noexcept { return name.substr(0, name.rfind('.')); }

} // namespace

image_search find_image(std::string_view json, std::string_view written, bool only, bool on_disk) {
    const std::string folder{folder_of(json)};
    const std::string_view name = file_name_of(written);
    std::vector<std::string> places;
    const auto add = [&](std::string place) {
        if (std::ranges::find(places, place) == places.end()) places.push_back(std::move(place));
    };
    if (!name.empty()) {
        if (!is_absolute(written)) add(folder + normal_path(written));
        add(folder + std::string{name});
        if (written.starts_with('/') && !written.starts_with("//")) add(std::string{written});
    }
    const std::size_t by_its_name = places.size();
    if (only || places.empty()) {
        const std::string_view stem = without_extension(file_name_of(json));
        if (!name.empty()) add(folder + std::string{stem}.append(name.substr(without_extension(name).size())));
        add(folder + std::string{stem} + ".png");
        add(folder + std::string{without_extension(stem)} + ".png"); // hero.aseprite.json, hero.png.json
    }
    if (!on_disk) return {places.front(), {}};

    const auto found = std::ranges::find_if(places, is_file);
    if (found == places.end()) {
        std::string warning = "the image was not found; looked for ";
        for (std::size_t i = 0; i < places.size(); ++i) warning.append(i == 0 ? "" : ", ").append(places[i]);
        return {places.front(), warning};
    }
    if (name.empty() || static_cast<std::size_t>(found - places.begin()) < by_its_name) return {*found, {}};
    return {*found, "there is no image " + in_quotes(name) + ", so " + *found + " is used"};
}

} // namespace takt::detail::sheets
