#include "save_file.hpp"
#include "value_text.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/state/save.hpp>

#include <algorithm>
#include <array>

namespace takt {
namespace detail::saves {
namespace {

// A line for each resource and component, so that text tools can search and compare dumps.
class json_dump {
public:
    json_dump(const save_file& file, std::size_t limit) noexcept : file_(file), limit_(limit) {}

    result<std::string> run() {
        json_.open_object(json_spacing::lines);
        json_.key("format_version").literal(std::to_string(file_.format_version));
        json_.key("simulation_version").literal(std::to_string(file_.simulation_version));
        json_.key("schema_version").literal(std::to_string(file_.schema_version));
        write_section("resources", part_kind::resource);
        write_section("app", part_kind::named);
        write_section("marks", part_kind::marks);
        write_entities();
        json_.close();
        out_ += '\n';
        if (full()) return error{{}, {}, "its JSON " + too_large(limit_)};
        return std::move(out_);
    }

private:
    [[nodiscard]] bool full() const noexcept { return out_.size() > limit_; }

    void open(std::string_view key) { json_.key(key).open_object(json_spacing::lines); }

    void write_value(const saved_part& part, std::string_view bytes) {
        write_json(saved_view{&file_.types, part.type, bytes}, json_.key(part.name), limit_);
    }

    void write_marks(const saved_part& part) {
        json_.key(part.name).open_array(json_spacing::one_line);
        for (const saved_page& page : part.pages)
            file_.for_each_value(part, page, [&](std::uint32_t index, std::string_view) {
                if (!full()) json_.item().string(entity_text(file_.entity_at(index)));
            });
        json_.close();
    }

    void write_section(std::string_view title, part_kind kind) {
        open(title);
        for (const saved_part& part : file_.parts)
            if (part.kind == kind && !full())
                kind == part_kind::marks ? write_marks(part) : write_value(part, part.value);
        json_.close();
    }

    // A save goes column by column, and people read entity by entity: the values are regrouped a page at a time.
    void write_entities() {
        std::vector<std::pair<const saved_part*, const saved_page*>> pages;
        for (const saved_part& part : file_.parts)
            if (part.kind == part_kind::component)
                for (const saved_page& page : part.pages) pages.emplace_back(&part, &page);
        std::sort(pages.begin(), pages.end(), [](const auto& a, const auto& b) {
            return std::pair(a.second->page, a.first) < std::pair(b.second->page, b.first);
        });

        open("entities");
        std::array<std::vector<std::pair<const saved_part*, std::string_view>>, page_slots> by_slot;
        auto next = pages.begin();
        for (std::uint32_t page = 0; page != file_.ids.size() && !full(); ++page) {
            for (; next != pages.end() && next->second->page == page; ++next)
                file_.for_each_value(*next->first, *next->second, [&](std::uint32_t index, std::string_view bytes) {
                    by_slot[index % page_slots].emplace_back(next->first, bytes);
                });
            for_each_bit(file_.ids[page].living, [&](unsigned slot) {
                open(entity_text(file_.entity_at(page * page_slots + slot)));
                for (const auto& [part, bytes] : by_slot[slot])
                    if (!full()) write_value(*part, bytes);
                by_slot[slot].clear();
                json_.close();
            });
        }
        json_.close();
    }

    const save_file& file_;
    std::size_t limit_;
    std::string out_;
    json_writer json_{out_, save_dialect};
};

} // namespace
} // namespace detail::saves

result<std::string> save_to_json(std::string_view bytes, std::size_t memory_limit) {
    const auto file = detail::saves::save_file::read(bytes, memory_limit);
    if (!file) return file.error();
    return detail::saves::json_dump(*file, memory_limit).run();
}

} // namespace takt
