#include "load.hpp"
#include "name_resolver.hpp"
#include "state/save/value_text.hpp"
#include "value_loader.hpp"

#include "app/app_state.hpp"
#include "ecs/world_builder.hpp"

#include <algorithm>
#include <set>

namespace takt::detail::saves {
namespace {

// Plain bytes that have no default constructor start as zeros.
void make_default(resource_slot& value) {
    if (value.type.life.construct != nullptr) return value.set_default();
    std::vector<std::byte> zeros(value.type.size);
    value.set(zeros.data());
}

class world_loader {
public:
    world_loader(const world& target, const save_file& file, const schema_rules& rules)
        : world_(target), view_(world_.built()), target_(target), file_(file), rules_(rules),
          names_(target_, rules, file), values_(file.types, rules, file.schema_version) {}

    result<> run() {
        // Names come first, so that a missing type is reported before any memory is spent.
        std::vector<meaning> meanings;
        std::set<std::pair<part_kind, std::string>> taken;
        for (const saved_part& part : file_.parts) {
            result<meaning> found = names_.of_part(part);
            if (!found) return found.error();
            if (found->type != nullptr && !taken.emplace(part.kind, found->name).second)
                return error{{}, {}, "holds two things that are both named '" + found->name + "' after renaming"};
            if (found->type != nullptr)
                if (std::string cause = load_obstacle(*found->type); !cause.empty()) return error{{}, {}, cause};
            if (part.kind == part_kind::marks) marked_.insert(found->type);
            meanings.push_back(*std::move(found));
        }
        if (result<> done = load_ids(meanings.size()); !done) return done;
        for (std::size_t i = 0; i != meanings.size(); ++i)
            if (meanings[i].type != nullptr && !load_part(file_.parts[i], meanings[i]))
                return error{{}, place_ + meanings[i].name + values_.path(), values_.cause()};
        if (result<> sound = world_.finish(); !sound) return sound;
        if (result<> sound = check_app_state(view_); !sound) return sound;
        rename_systems();
        if (result<> done = migrate(); !done) return done;
        add_defaults();
        return {};
    }

    void move_into(world& target) const { world_.move_into(target, packed_); }

private:
    result<> load_ids(std::size_t part_count) {
        const std::size_t groups = (file_.ids.size() + group_pages - 1) / group_pages;
        // Beside its generations and living mask, a group has a word in each shape and two in each column.
        if (!values_.charge(groups, group_pages * (page_slots * sizeof(std::uint32_t) + 48) + 8 * file_.shapes.size() +
                                        16 * part_count))
            return error{{}, {}, values_.cause()};
        world_.reserve_groups(groups);

        std::vector<std::uint32_t> shapes{0};
        for (const std::vector<std::string_view>& members : file_.shapes) {
            std::vector<const type_info*> types;
            for (const std::string_view member : members) {
                const result<meaning> found = names_.of_type(member, "component");
                if (!found) return found.error();
                if (found->type != nullptr) types.push_back(found->type);
            }
            shapes.push_back(world_.shape_for(types));
        }
        for (std::uint32_t page = 0; page != file_.ids.size(); ++page) {
            const saved_ids& saved = file_.ids[page];
            std::uint32_t generations[page_slots];
            if (saved.generations.size() == sizeof generations)
                std::memcpy(generations, saved.generations.data(), sizeof generations);
            else
                std::fill_n(generations, page_slots, saved.generation(0));
            world_.set_ids(page, generations, shapes[saved.shape]);
        }
        return {};
    }

    bool load_part(const saved_part& part, const meaning& today) {
        const type_info& type = *today.type;
        if (part.kind == part_kind::marks) return load_marks(part, today);
        conversion& how = values_.conversion_for(part.type, type);
        if (part.kind == part_kind::component) return load_column(part, world_.column_for(type), how);
        if (!values_.charge(1, type.size)) return false;
        resource_slot& value =
            part.kind == part_kind::named ? world_.slot_named(today.name, today.key, type) : world_.resource_for(type);
        make_default(value);
        return values_.read(how, part.value, value.value);
    }

    // A query takes a mark as proof of the component. Components are loaded by now, since parts are sorted by kind.
    bool load_marks(const saved_part& part, const meaning& today) {
        column& values = world_.column_for(*today.type);
        column& marks = world_.marks_for(today.key);
        if (!charge_pages(marks, part)) return false;
        for (const saved_page& page : part.pages) {
            if (const std::uint64_t slot_bits = page.mask & values.mask(page.page))
                marks.insert(page.page, slot_bits, {nullptr});
        }
        readers_.emplace_back(&values, &marks);
        return true;
    }

    bool charge_pages(const column& values, const saved_part& part) {
        std::uint64_t slot_bits = 0;
        std::uint64_t groups = 0;
        std::uint32_t last_group = no_page;
        for (const saved_page& page : part.pages) {
            slot_bits += values.boxed ? static_cast<unsigned>(std::popcount(page.mask)) : page_slots;
            if (std::exchange(last_group, page.page / group_pages) != page.page / group_pages) ++groups;
        }
        return values_.charge(values.tag ? 0 : slot_bits, values.type.size + (values.boxed ? 4 * sizeof(void*) : 0)) &&
               values_.charge(groups, sizeof(group));
    }

    // Columns whose saved bytes are their values are the bulk of most saves, so they skip the world that is built
    // aside.
    [[nodiscard]] bool goes_in_packed(const saved_part& part, const column& values, const conversion& how) const {
        const type_info& type = values.type;
        const column* in_target = target_.find_column(type);
        const auto& migrations = rules_.world_migrations;
        return how.plan->dense && !part.pages.empty() && !values.watched() && !marked_.contains(&type) &&
               (in_target == nullptr || !in_target->tracking) &&
               (migrations.empty() || migrations.back().version <= file_.schema_version) &&
               std::all_of(part.pages.begin(), part.pages.end(), [&](const saved_page& page) {
                   return values_.are_valid(how, page.values.data(), page.values.size() / type.size);
               });
    }

    // False for a page with an invalid value: loading it value by value finds which.
    bool copy_page(column& values, const conversion& how, const saved_page& page, const void* initial) {
        if (how.plan->dense) {
            values.open_group(page.page / group_pages);
            values.swap_in(page.page, values.build_page(page.mask, nullptr));
        } else {
            values.insert(page.page, page.mask, {initial});
        }
        const char* from = page.values.data();
        bool valid = true;
        for_each_bit_run(page.mask, [&](unsigned first, unsigned count) {
            valid = valid && values_.copy_values(how, from, values.at(page.page * page_slots + first), count);
            from += count * file_.types[how.from].size;
        });
        if (!valid) values.erase(page.page, page.mask);
        return valid;
    }

    bool load_column(const saved_part& part, column& values, conversion& how) {
        resource_slot next(view_.memory(), values.type);
        make_default(next);
        const bool by_page = values.bits_suffice && values_.plan_for(how, next.value) != nullptr;
        if (!charge_pages(values, part)) return false;
        if (by_page && goes_in_packed(part, values, how)) {
            packed_.push_back({&values.type, part.pages});
            return true;
        }
        for (const saved_page& page : part.pages) {
            if (by_page && (values.tag || !part.has_values)) {
                values.insert(page.page, page.mask, {next.value});
            } else if (!by_page || !copy_page(values, how, page, next.value)) {
                file_.for_each_value(part, page, [&](std::uint32_t index, std::string_view bytes) {
                    if (!values_.failed()) load_value(values, how, index, bytes, next);
                });
            }
            if (values_.failed()) return false;
        }
        return true;
    }

    void load_value(column& values, conversion& how, std::uint32_t index, std::string_view bytes, resource_slot& next) {
        make_default(next);
        if (!values_.read(how, bytes, next.value))
            place_ = "entity " + entity_text(view_.entity_at(index)) + ": ";
        else
            values.insert(index / page_slots, bit_at(index), {next.value, true});
    }

    void rename_systems() {
        const resource_slot* flags = view_.find_slot(type_of<schedule_state>(), slot_kind::named);
        if (flags == nullptr || flags->value == nullptr) return;
        auto& state = *static_cast<schedule_state*>(flags->value);
        for (std::vector<std::string>* list : {&state.disabled, &state.started}) {
            for (std::string& name : *list) name = names_.of_system(name);
            std::erase(*list, std::string());
            std::sort(list->begin(), list->end());
            list->erase(std::unique(list->begin(), list->end()), list->end());
        }
    }

    result<> migrate() {
        for (const schema_rules::world_migration& rule : rules_.world_migrations) {
            if (file_.schema_version >= rule.version) continue;
            // Systems see what a migration does as they would any other change.
            for (const auto& [values, marks] : std::exchange(readers_, {}))
                world_.follow_changes(values->type, marks->key);
            if (result<> done = rule.run(world_.built()); !done) return done;
        }
        return {};
    }

    // The app would make these itself, but only once it is too late to fail.
    void add_defaults() {
        for (const resource_slot* used : target_.resources()) {
            const type_info& type = used->type;
            if (!used->needed || !used->state || !type.life.copyable || type.life.construct == nullptr) continue;
            resource_slot& value = used->kind == slot_kind::named ? world_.slot_named(used->name, used->key, type)
                                                                  : world_.resource_for(type);
            if (value.value == nullptr) value.set_default();
        }
    }

    world_builder world_;
    world_view view_;
    world_view target_;
    const save_file& file_;
    const schema_rules& rules_;
    name_resolver names_;
    value_loader values_;
    std::vector<std::pair<column*, column*>> readers_; ///< A component and one system's marks for it.
    std::set<const type_info*> marked_;
    std::vector<packed_column> packed_;
    std::string place_;
};

} // namespace

result<> load_world(world& into, const save_file& file, const schema_rules& rules) {
    world_loader loader(into, file, rules);
    if (result<> done = loader.run(); !done) return done;
    loader.move_into(into);
    return {};
}

} // namespace takt::detail::saves
