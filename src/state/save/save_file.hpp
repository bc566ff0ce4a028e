#pragma once

#include "state/codec/type_table.hpp"

#include "ecs/snapshot/packed_column.hpp"
#include "ecs/world_view.hpp"
#include <takt/base/result.hpp>

#include <span>

// The layout of a save: see "Saves" in docs/formats.md.
namespace takt::detail::saves {

inline constexpr std::string_view magic = "TAKTSAVE";
/// A save states the earliest version that has all that it uses.
inline constexpr std::uint32_t newest_format_version = 2;
inline constexpr std::size_t length_offset = 12;
inline constexpr std::size_t most_parts = 65'536;

enum class part_kind : std::uint8_t { component, marks, resource, named };

using saved_page = packed_page;

/// A column or a resource slot.
struct saved_part {
    part_kind kind{};
    std::string_view name;
    std::uint32_t type = 0;
    bool has_values = false;       ///< False for marks, and for a component without fields.
    std::vector<saved_page> pages; ///< Of a column, ascending.
    std::string_view value;        ///< Of a resource slot.

    [[nodiscard]] bool is_column() const noexcept { return kind <= part_kind::marks; }
};

/// The id allocator's state for one page.
struct saved_ids {
    std::uint32_t shape; ///< From 1; zero exactly if nothing lives here.
    std::uint64_t living;
    std::string_view generations; ///< 64, or one that stands for all.

    [[nodiscard]] std::uint32_t generation(unsigned slot) const noexcept {
        return number_at<std::uint32_t>(&generations[generations.size() == 4 ? 0 : std::size_t{slot} * 4]);
    }
};

/// A save whose structure has been checked: every value is whole, and belongs to a living entity. It points into the
/// bytes that it was read from, and needs none of the saved types.
struct save_file {
    /// Bytes that were `just_written` have their checksum taken on trust.
    static result<save_file> read(std::string_view bytes, std::size_t memory_limit, bool just_written = false);

    /// What is or last was at an index, with `dead_bit` if it is not alive.
    [[nodiscard]] std::uint32_t generation_at(std::uint32_t index) const noexcept {
        return index / page_slots < ids.size() ? ids[index / page_slots].generation(index % page_slots) : dead_bit;
    }
    [[nodiscard]] entity entity_at(std::uint32_t index) const noexcept {
        return entity_maker::make(index, generation_at(index) & ~dead_bit);
    }

    /// Calls `visit(index, bytes)` for each value of a page.
    template <class Visit>
    void for_each_value(const saved_part& part, const saved_page& page, Visit&& visit) const {
        byte_reader in(page.values);
        for_each_bit(page.mask, [&](unsigned slot) {
            visit(page.page * page_slots + slot, part.has_values ? types.take(part.type, in) : std::string_view{});
        });
    }

    std::uint32_t format_version = 0;
    std::uint32_t simulation_version = 0;
    std::uint32_t schema_version = 0;
    std::string_view type_bytes;
    type_table types;
    std::vector<std::vector<std::string_view>> shapes; ///< The sorted names of each one's components.
    std::vector<saved_ids> ids;
    std::vector<saved_part> parts; ///< By kind and name.
};

/// With `loadable`, state that could be written but not loaded again is an error too. `left_out` are columns and
/// resource slots.
result<std::string> write_save(world_view world, std::uint32_t schema_version, bool loadable,
                               std::span<const void* const> left_out = {});

/// Empty if a load can make values of `type`. Otherwise a sentence that says why not.
[[nodiscard]] std::string load_obstacle(const type_info& type);

} // namespace takt::detail::saves
