#include "save_file.hpp"
#include "state/codec/checksum.hpp"

#include <takt/base/detail/file.hpp>

#include <algorithm>
#include <utility>

namespace takt::detail::saves {
namespace {

constexpr std::size_t header_size = 28;
constexpr std::size_t checksum_size = 8;
constexpr std::uint32_t most_pages = 0xFFFF'F000 / page_slots;

std::string envelope_fault(std::string_view bytes, std::size_t memory_limit, bool just_written) {
    if (bytes.empty()) return "is empty";
    if (!magic.starts_with(bytes.substr(0, magic.size()))) return "is not a Takt save";
    if (bytes.size() > memory_limit) return too_large(memory_limit);
    const std::string size = std::to_string(bytes.size());
    if (bytes.size() < header_size + checksum_size) return "is cut short: it has only " + size + " bytes";
    if (const auto version = number_at<std::uint32_t>(&bytes[magic.size()]);
        version == 0 || version > newest_format_version)
        return "has format version " + std::to_string(version) + ", and this build of Takt reads versions 1 to " +
               std::to_string(newest_format_version);
    if (const auto length = number_at<std::uint64_t>(&bytes[length_offset]); length != bytes.size())
        return (length > bytes.size() ? "is cut short: it has " : "has bytes past its end: it has ") + size +
               " bytes, and its header says " + std::to_string(length);
    const std::size_t covered = bytes.size() - checksum_size;
    if (!just_written && checksum(bytes.substr(0, covered)) != number_at<std::uint64_t>(&bytes[covered]))
        return "is damaged: its checksum does not match";
    return {};
}

void read_shapes(save_file& file, byte_reader& in) {
    for (std::uint32_t shapes = in.count(4); shapes != 0 && in; --shapes) {
        std::vector<std::string_view>& names = file.shapes.emplace_back();
        for (std::uint32_t left = in.count(4); left != 0 && in; --left) {
            const std::string_view name = take_name(in);
            in.expect(names.empty() || names.back() < name, "the names of a shape are not in order");
            names.push_back(name);
        }
    }
}

void read_ids(save_file& file, byte_reader& in) {
    const std::uint32_t count = in.count(9);
    if (!in.expect(count <= most_pages, "there are more pages than entity ids")) return;
    file.ids.reserve(count);
    std::uint32_t shapes_met = 0;
    while (file.ids.size() != count) {
        saved_ids page{in.fixed<std::uint32_t>(), 0, {}};
        const auto stored = in.fixed<std::uint8_t>();
        in.expect(stored == 1 || stored == page_slots, "a page has neither 1 nor 64 generations");
        page.generations = in.take(std::uint64_t{stored} * 4);
        if (!in) return;
        bool null_lives = false;
        for (unsigned slot = 0; slot != stored; ++slot) {
            null_lives |= page.generation(slot) == 0;
            page.living |= std::uint64_t{page.generation(slot) < dead_bit} << slot;
        }
        if (stored == 1 && page.living != 0) page.living = all_bits;
        in.expect(!null_lives, "a living entity has generation 0");
        in.expect((page.shape != 0) == (page.living != 0), "a page has entities without a shape, or the reverse");
        in.expect(page.shape <= shapes_met + 1, "shapes are not numbered in order of first use");
        shapes_met = std::max(shapes_met, page.shape);
        file.ids.push_back(page);
    }
    in.expect(shapes_met == file.shapes.size(), "the pages do not use exactly the shapes that are listed");
}

void read_pages(const save_file& file, saved_part& part, byte_reader& in) {
    const std::uint32_t count = in.count(12);
    part.pages.reserve(count);
    while (part.pages.size() != count) {
        saved_page next{in.fixed<std::uint32_t>(), in.fixed<std::uint64_t>(), {}};
        in.expect(part.pages.empty() || part.pages.back().page < next.page, "a column's pages are not in order");
        in.expect(next.mask != 0, "a column lists an empty page");
        in.expect(next.page < file.ids.size() && (next.mask & ~file.ids[next.page].living) == 0,
                  "a component belongs to no living entity");
        if (!in) return;
        if (part.has_values) {
            const std::string_view start = in.rest();
            const saved_type& type = file.types[part.type];
            auto left = static_cast<unsigned>(std::popcount(next.mask));
            if (type.fixed) in.take((std::exchange(left, 1) - 1) * type.size);
            for (; left != 0 && in; --left) file.types.take(part.type, in);
            next.values = start.substr(0, start.size() - in.rest().size());
        }
        part.pages.push_back(next);
    }
}

void read_parts(save_file& file, byte_reader& in) {
    const std::uint32_t count = in.count(9);
    in.expect(count <= most_parts, "there are more than 65,536 components and resources");
    while (file.parts.size() != count && in) {
        saved_part part;
        part.kind = static_cast<part_kind>(in.fixed<std::uint8_t>());
        in.expect(part.kind <= part_kind::named, "a part is of an unknown kind");
        part.name = take_name(in);
        in.expect(file.parts.empty() ||
                      std::pair(file.parts.back().kind, file.parts.back().name) < std::pair(part.kind, part.name),
                  "the parts are not in order");
        if (part.kind != part_kind::marks) {
            part.type = in.fixed<std::uint32_t>();
            if (!in.expect(part.type < file.types.size(), "a part has a type that is not in the table")) return;
            const saved_type& type = file.types[part.type];
            part.has_values = !part.is_column() || type.kind != type_kind::structure || !type.fields.empty();
        }
        if (part.is_column())
            read_pages(file, part, in);
        else
            part.value = file.types.take(part.type, in);
        file.parts.push_back(std::move(part));
    }
}

} // namespace

result<save_file> save_file::read(std::string_view bytes, std::size_t memory_limit, bool just_written) {
    if (std::string fault = envelope_fault(bytes, memory_limit, just_written); !fault.empty())
        return error{{}, {}, std::move(fault)};
    byte_reader in(bytes.substr(0, bytes.size() - checksum_size));
    in.take(length_offset + sizeof(std::uint64_t));
    save_file file;
    file.format_version = number_at<std::uint32_t>(&bytes[magic.size()]);
    file.simulation_version = in.fixed<std::uint32_t>();
    file.schema_version = in.fixed<std::uint32_t>();
    const std::string_view table = in.rest();
    file.types.read(in, file.format_version);
    file.type_bytes = table.substr(0, table.size() - in.rest().size());
    read_shapes(file, in);
    read_ids(file, in);
    read_parts(file, in);
    in.expect(in.rest().empty(), "there are bytes after the last part");
    if (!in) return error{{}, "byte " + std::to_string(in.rest().data() - bytes.data()), in.fault()};
    return file;
}

} // namespace takt::detail::saves
