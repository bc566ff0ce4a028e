#include "load.hpp"
#include "state/codec/flat_layout.hpp"
#include "state/save/value_text.hpp"
#include "value_loader.hpp"

#include "app/engine.hpp"
#include "ecs/tracking/tracking.hpp"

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

class world_builder {
public:
    world_builder(registry& fresh, const registry& target, const save_file& file, const schema_rules& rules)
        : world_(fresh), target_(target), file_(file), rules_(rules), names_(target, rules, file),
          values_(file.types, rules, file.schema_version) {}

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
        if (result<> sound = check_relations(world_); !sound) return sound;
        if (result<> sound = check_app_state(world_); !sound) return sound;
        rename_systems();
        if (result<> done = migrate(); !done) return done;
        add_defaults();
        return {};
    }

    std::vector<plain_column> left_out;

private:
    result<> load_ids(std::size_t part_count) {
        const std::size_t groups = (file_.ids.size() + group_pages - 1) / group_pages;
        // Beside its generations and living mask, a group has a word in each shape and two in each column.
        if (!values_.charge(groups, group_pages * (page_slots * sizeof(std::uint32_t) + 48) + 8 * file_.shapes.size() +
                                        16 * part_count))
            return error{{}, {}, values_.cause()};
        world_.ids.reserve_groups(groups);

        std::vector<std::uint32_t> shapes{0};
        for (const std::vector<std::string_view>& members : file_.shapes) {
            std::vector<std::uint32_t> numbers;
            for (const std::string_view member : members) {
                const result<meaning> found = names_.of_type(member, "component");
                if (!found) return found.error();
                if (found->type != nullptr) numbers.push_back(world_.column_for(*found->type).number);
            }
            std::sort(numbers.begin(), numbers.end());
            numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
            shapes.push_back(world_.ids.shape_for(numbers));
        }
        for (std::uint32_t page = 0; page != file_.ids.size(); ++page) {
            const saved_ids& saved = file_.ids[page];
            std::uint32_t generations[page_slots];
            if (saved.generations.size() == sizeof generations)
                std::memcpy(generations, saved.generations.data(), sizeof generations);
            else
                std::fill_n(generations, page_slots, saved.generation(0));
            world_.living_column().open_group(page / group_pages);
            world_.ids.install(page, generations, shapes[saved.shape]);
        }
        world_.ids.find_page_end();
        return {};
    }

    bool load_part(const saved_part& part, const meaning& today) {
        const type_info& type = *today.type;
        if (part.kind == part_kind::marks) return load_marks(part, today);
        conversion& how = values_.conversion_for(part.type, type);
        if (part.kind == part_kind::component) return load_column(part, world_.column_for(type), how);
        if (!values_.charge(1, type.size)) return false;
        resource_slot& value = part.kind == part_kind::named ? world_.slot_named(today.name, type, true)
                                                             : world_.slot_for(type, slot_kind::resource);
        make_default(value);
        return values_.read(how, part.value, value.value);
    }

    // A query takes a mark as proof of the component. Components are loaded by now, since parts are sorted by kind.
    bool load_marks(const saved_part& part, const meaning& today) {
        column& values = world_.column_for(*today.type);
        column& marks = world_.marks_named(today.name, true);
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

    [[nodiscard]] bool can_leave_out(const saved_part& part, const type_info& type, const conversion& how) const {
        const column* in_target = target_.find_column(type);
        const auto& migrations = rules_.world_migrations;
        return how.plan->dense && !part.pages.empty() && type.id.role == ordinary_role && !marked_.contains(&type) &&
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
            values.set_cell(page.page, values.build_page(page.mask, nullptr));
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
        resource_slot next(world_.memory(), values.type, slot_kind::scratch, "", false, 0);
        make_default(next);
        const bool by_page = values.bits_suffice && values_.plan_for(how, next.value) != nullptr;
        if (!charge_pages(values, part)) return false;
        if (by_page && can_leave_out(part, values.type, how)) {
            left_out.push_back({&values.type, &part});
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
            place_ = "entity " + entity_text(world_.entity_at(index)) + ": ";
        else if (values.type.id.role == name_role) // so that a migration can find it
            add_value(world_, world_.entity_at(index), values.type, next.value);
        else
            values.insert(index / page_slots, bit_at(index), {next.value, true});
    }

    void rename_systems() {
        const resource_slot* flags = world_.find_slot(type_of<schedule_state>(), slot_kind::named);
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
        if (!rules_.world_migrations.empty()) world_.check_uniformity();
        for (const schema_rules::world_migration& rule : rules_.world_migrations) {
            if (file_.schema_version >= rule.version) continue;
            // Systems see what a migration does as they would any other change.
            for (const auto& [values, marks] : std::exchange(readers_, {}))
                add_change_reader(world_, *values, marks->name,
                                  marks->name.ends_with("/changed " + std::string(values->name)), true);
            if (result<> done = rule.run(*world_.front); !done) return done;
        }
        return {};
    }

    // The app would make these itself, but only once it is too late to fail.
    void add_defaults() {
        for (const auto& used : target_.resources) {
            const type_info& type = used->type;
            if (!used->needed || !used->state || !type.life.copyable || type.life.construct == nullptr) continue;
            resource_slot& value = used->kind == slot_kind::named ? world_.slot_named(used->name, type, true)
                                                                  : world_.slot_for(type, used->kind);
            if (value.value == nullptr) value.set_default();
        }
    }

    registry& world_;
    const registry& target_;
    const save_file& file_;
    const schema_rules& rules_;
    name_resolver names_;
    value_loader values_;
    std::vector<std::pair<column*, column*>> readers_; ///< A component and one system's marks for it.
    std::set<const type_info*> marked_;
    std::string place_;
};

} // namespace

result<std::vector<plain_column>> build_world(registry& fresh, const registry& target, const save_file& file,
                                              const schema_rules& rules) {
    world_builder builder(fresh, target, file, rules);
    if (const result<> done = builder.run(); !done) return done.error();
    return std::move(builder.left_out);
}

} // namespace takt::detail::saves
