#include "scene_outline.hpp"

#include "assets/paths.hpp"
#include "entity_reader.hpp"
#include "scene_format.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/text.hpp>

#include <algorithm>

namespace takt::detail::scenes {
namespace {

/// A prefab is read when it is first used, so that prefabs may use each other in any order.
struct prefab_entry {
    json_value at;
    const written_entity* root = nullptr;
    bool used = false;
};

/// A file while it is being read.
struct open_file {
    written_file& file;
    std::string_view path;
    std::map<std::string_view, prefab_entry> prefabs{};
    std::optional<json_value> entities{};
    std::optional<json_value> resources{};
};

std::optional<json_value> member_of(json_value object, std::string_view key) {
    for (const json_value member : object)
        if (member.key() == key) return member;
    return std::nullopt;
}

class outline_reader {
public:
    outline_reader(outline& into, file_source read, const scene_types& types, std::size_t memory_limit) noexcept
        : into_(into), read_(read), entities_(types, memory_limit, fault_) {}

    result<> run(std::string_view bytes, std::string_view path) {
        const written_file* file = read_file(bytes, path, 0);
        if (file == nullptr || !entities_.add(beside_, file->top.total, file->top.at)) return fault_.failure();
        return {};
    }

private:
    const written_file* read_file(std::string_view bytes, std::string_view path, std::size_t level) {
        result<json_document> document = parse_json(bytes, path, file_limits);
        if (!document) return fault_.fail(document.error()), nullptr;
        const json_value root = document->root();
        bytes_ += bytes.size();
        values_ += document->value_count();
        open_file open{into_.files.emplace_back(written_file{*std::move(document), {root}}), path};
        if (values_ > file_limits.values)
            return fault_.fail(root, "the files of the scene together hold more than the limit of " +
                                         std::to_string(file_limits.values) + " values"),
                   nullptr;

        const written_file*& known = files_[normal_path(path)];
        if (!read_header(root) || !read_sections(open) || !read_content(open, level)) return nullptr;
        return known = &open.file;
    }

    bool read_header(json_value root) {
        const std::optional<json_value> format = member_of(root, "format");
        if (!format || !format->is(json_kind::string) || format->string() != format_name)
            return fault_.fail(format.value_or(root),
                               R"(not a scene: expected an object with "format": )" + in_quotes(format_name));
        const std::string own = std::to_string(format_version);
        const std::optional<json_value> version = member_of(root, "version");
        if (!version) return fault_.fail(root, R"(the scene needs "version": )" + own);
        if (version->is(json_kind::number) ? version->number() == format_version
                                           : version->is(json_kind::string) && version->string() == own)
            return true;
        return fault_.expected(*version, "version " + own + ", which is the one that this program reads");
    }

    bool read_sections(open_file& open) {
        const bool has_entities = member_of(open.file.top.at, "entities").has_value();
        const auto add_prefab = [&](json_value member) {
            return open.prefabs.emplace(member.key(), prefab_entry{member}).second;
        };
        return fault_.each_member(open.file.top.at, {}, [&](json_value member) {
            const std::string_view key = member.key();
            if (key == "format" || key == "version" || !member) return true;
            if (key == "prefabs") return fault_.each_member(member, "an object of prefabs by name", add_prefab);
            if (key == "entities") return open.entities = member, true;
            if (key == "resources") return open.resources = member, true;
            if (key == "components" || key == "children" || key == "relations" || key == "overrides")
                return fault_.fail(member, in_quotes(key) + R"( belongs to an entity, inside "entities")");
            // Editors and pipelines add keys of their own here, so only a likely slip is a mistake.
            nearest_name nearest{key};
            nearest.offer("entities").offer("prefabs").offer("resources");
            if (nearest.is_close() || (member.is(json_kind::array) && !has_entities))
                return fault_.fail(member, nearest.complaint("key", "in a scene"));
            return true;
        });
    }

    bool read_content(open_file& open, std::size_t level) {
        written_file& file = open.file;
        const auto find = [&](json_value name, std::size_t at) { return find_prefab(open, name, at); };
        if (open.resources && !entities_.read_resources(file.resources, *open.resources, beside_)) return false;
        if (level != 0 && !file.resources.empty()) return fault_.fail(*open.resources, resources_in_a_prefab);
        if (open.entities && !entities_.read_children(file.top, *open.entities, level, find)) return false;
        if (level != 0) ++file.top.total.entities; // as a prefab's root, it is an entity too

        for (auto& [name, prefab] : open.prefabs)
            if (prefab.root == nullptr && !read_prefab(open, prefab, level + 1)) return false;
        for (const auto& [name, prefab] : open.prefabs) {
            if (prefab.used) continue;
            if (!entities_.add(beside_, prefab.root->total, prefab.at)) return false;
            into_.unused_prefabs.push_back(prefab.root);
        }
        return true;
    }

    const written_entity* find_prefab(open_file& open, json_value name, std::size_t level) {
        const auto found = open.prefabs.find(name.string());
        if (found == open.prefabs.end()) {
            const std::string complaint = nearest_name{name.string()}
                                              .offer_keys(open.prefabs)
                                              .complaint("prefab", R"(under this file's "prefabs")");
            return fault_.fail(name, complaint), nullptr;
        }
        prefab_entry& prefab = found->second;
        prefab.used = true;
        if (const auto again = std::ranges::find(reading_, &prefab); again != reading_.end())
            return refuse_cycle(name, {again, reading_.end()}), nullptr;
        return prefab.root != nullptr || read_prefab(open, prefab, level) ? prefab.root : nullptr;
    }

    bool refuse_cycle(json_value at, std::span<const prefab_entry* const> cycle) {
        constexpr std::size_t most_named = 6;
        std::string names;
        for (const prefab_entry* each : cycle.first(std::min(cycle.size(), most_named)))
            names += in_quotes(each->at.key()) + " uses ";
        if (cycle.size() > most_named) names += "... uses ";
        return fault_.fail(at, "a prefab cannot hold itself: " + names + in_quotes(cycle.front()->at.key()));
    }

    bool read_prefab(open_file& open, prefab_entry& prefab, std::size_t level) {
        reading_.push_back(&prefab);
        if (prefab.at.is(json_kind::string)) {
            if (const written_file* file = file_named(prefab.at, open.path, level)) prefab.root = &file->root();
        } else {
            written_entity& root = open.file.prefabs.emplace_back(written_entity{prefab.at});
            if (entities_.read(root, level,
                               [&](json_value name, std::size_t at) { return find_prefab(open, name, at); }))
                prefab.root = &root;
        }
        reading_.pop_back();
        return prefab.root != nullptr;
    }

    const written_file* file_named(json_value name, std::string_view from, std::size_t level) {
        const auto refuse = [&](const std::string& cause) { return fault_.fail(name, cause), nullptr; };
        constexpr std::size_t longest_path = 1024;
        if (name.string().empty() || name.string().size() > longest_path || is_absolute(name.string()) ||
            name.string().find('\0') != std::string_view::npos)
            return fault_.expected(name, "an entity, or the path of a file relative to this one"), nullptr;
        const std::string path = std::string{folder_of(from)} + normal_path(name.string());
        if (const auto known = files_.find(normal_path(path)); known != files_.end()) {
            if (known->second != nullptr) return known->second;
            return refuse("a prefab cannot hold itself: " + in_quotes(name.string()) +
                          " is this file, or one that uses it");
        }
        if (!entities_.check_level(level, name)) return nullptr;
        if (files_.size() == most_files)
            return refuse("the scene has more than the limit of " + std::to_string(most_files) + " files");
        const result<std::string> bytes = read_(path);
        if (!bytes) return refuse("cannot read " + in_quotes(path) + ": " + bytes.error().cause);
        if (bytes_ + bytes->size() > file_limits.bytes)
            return refuse("with this file, the scene " + too_large(file_limits.bytes));
        return read_file(*bytes, path, level);
    }

    outline& into_;
    file_source read_;
    first_fault fault_;
    entity_reader entities_;
    std::map<std::string, const written_file*> files_; ///< Null while one is being read.
    std::vector<const prefab_entry*> reading_;
    weight beside_; ///< Of the resources, and of the unused prefabs, which are built once to check them.
    std::size_t bytes_ = 0;
    std::size_t values_ = 0;
};

} // namespace

result<> read_outline(outline& into, std::string_view bytes, std::string_view path, file_source read,
                      const scene_types& types, std::size_t memory_limit) {
    return outline_reader{into, read, types, memory_limit}.run(bytes, path);
}

} // namespace takt::detail::scenes
