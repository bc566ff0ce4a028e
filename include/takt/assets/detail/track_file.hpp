#pragma once

#include <takt/base/function_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/track/track.hpp>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace takt {

/// The two spellings of a track file.
enum class track_format : std::uint8_t { xml, json };

namespace detail {

/// Fills in the next entry's position and value. False when it has failed.
using entry_source = function_ref<bool(void* position, void* value)>;

struct list_reader {
    const property_type* property;
    void* lists;
    void (*read)(void* lists, direction way, std::size_t count, entry_source next);
};

template <class Position, class Property>
list_reader list_reader_of(track<Position>& line) {
    static_assert(std::is_default_constructible_v<Property>, "a property in a track file needs a default constructor");
    const auto read = [](void* lists, direction way, std::size_t count, entry_source next) {
        std::vector<std::pair<Position, Property>> entries;
        while (entries.size() < count) {
            auto& entry = entries.emplace_back();
            if (!next(&entry.first, &entry.second)) return;
        }
        property_operations<Position, Property>::list_in(*static_cast<lists_of<Position, Property>*>(lists), way)
            .assign(std::move(entries));
    };
    return {&property_type_of<Position, Property>, &line.template properties<Property>(), read};
}

result<std::string> read_track_file(std::string_view path);
result<> parse_track(std::string_view bytes, std::string_view file, const type_info& position,
                     std::initializer_list<list_reader> readers, property_table& table);
result<std::string> format_track(const type_info& position, const property_table& table, track_format format);
result<> save_track(const type_info& position, const property_table& table, std::string_view path);

} // namespace detail
} // namespace takt
