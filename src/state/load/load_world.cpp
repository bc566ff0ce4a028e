#include "load.hpp"
#include "load_memory.hpp"
#include "loose_values.hpp"
#include "name_resolver.hpp"
#include "state/save/value_text.hpp"
#include "value_loader.hpp"

#include "app/app_state.hpp"
#include "ecs/world_builder.hpp"

#include <algorithm>
#include <list>
#include <set>

namespace takt::detail::saves {
namespace {

// Plain bytes that have no default constructor start as zeros, apart from the structs inside them that have one.
void construct_parts(mutable_value plain) {
    if (plain.type->kind == type_kind::converted) return;
    const auto inside = [](mutable_value part) {
        if (part.type->life.construct != nullptr)
            part.type->life.construct(part.address);
        else
            construct_parts(part);
        return true;
    };
    walk(plain, cases{[&](mutable_record record) {
                          record.for_each([&](const char*, mutable_value field) { return inside(field); });
                      },
                      [&](mutable_list list) {
                          if (list.is_array()) list.for_each(inside);
                      },
                      [](const auto&) {}});
}

void make_default(resource_slot& value) {
    if (value.type.life.construct != nullptr) return value.set_default();
    std::vector<std::byte> zeros(value.type.size);
    value.set(zeros.data());
    construct_parts({&value.type, value.value});
}

class world_loader {
public:
    world_loader(const world& target, const save_file& file, const schema_rules& rules, const save_meanings& names)
        : world_(target), view_(world_.built()), target_(target), file_(file), rules_(rules), names_(names),
          values_(file.types, rules, file.schema_version) {}

    result<> run(purpose use) {
        for (std::size_t i = 0; i != file_.parts.size(); ++i)
            if (file_.parts[i].kind == part_kind::marks) marked_.insert(names_.parts[i].type);
        if (result<> done = load_ids(); !done) return done;
        for (std::size_t i = 0; i != file_.parts.size(); ++i)
            if (const meaning& today = names_.parts[i]; today.type != nullptr && !load_part(file_.parts[i], today))
                return error{{}, place_ + today.name + values_.path(), values_.cause()};
        if (result<> sound = world_.finish(); !sound) return sound;
        if (result<> sound = check_app_state(view_); !sound) return sound;
        if (schedule_state flags = names_.flags; !flags.disabled.empty() || app_value<schedule_state>(view_) != nullptr)
            world_.slot_named(schedule_slot, {}, type_of<schedule_state>()).set(&flags);
        if (result<> done = migrate(); !done) return done;
        add_defaults();
        const auto origin = file_.schema_version < rules_.version ? state_origin::older_save : state_origin::save;
        return use == purpose::save ? check_resources(world_view(world_.built()), target_, origin) : result<>();
    }

    result<> move_into(world& target) const { return world_.move_into(target, packed_); }

private:
    result<> load_ids() {
        if (!values_.charge(1, memory_of_ids(file_))) return error{{}, {}, values_.cause()};
        world_.reserve_groups((file_.ids.size() + group_pages - 1) / group_pages);

        std::vector<std::uint32_t> shapes{0};
        for (const std::vector<const type_info*>& types : names_.shapes) shapes.push_back(world_.shape_for(types));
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
        if (!values_.check_all_set(how)) return false;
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
        if (!values_.charge(1, memory_of_pages(marks, part))) return false;
        for (const saved_page& page : part.pages) {
            if (const std::uint64_t slot_bits = page.mask & values.mask(page.page))
                marks.insert(page.page, slot_bits, {nullptr});
        }
        readers_.emplace_back(&values, &marks);
        return true;
    }

    /// Whether nothing needs a component in the world that is built aside.
    [[nodiscard]] bool may_go_straight(const saved_part& part, const column& values) const {
        const column* in_target = target_.find_column(values.type);
        const auto& migrations = rules_.world_migrations;
        return !part.pages.empty() && !values.watched() && values.type.id.role == 0 &&
               !marked_.contains(&values.type) &&
               (in_target == nullptr || (!in_target->tracking && in_target->boxed == values.boxed)) &&
               (migrations.empty() || migrations.back().version <= file_.schema_version);
    }

    // Columns whose saved bytes are their values are the bulk of most saves, and are not read at all.
    [[nodiscard]] bool goes_in_packed(const saved_part& part, const column& values, const conversion& how) const {
        return how.plan->dense && may_go_straight(part, values) &&
               std::all_of(part.pages.begin(), part.pages.end(), [&](const saved_page& page) {
                   return values_.are_valid(how, page.values.data(), page.values.size() / values.type.size);
               });
    }

    bool load_loose(const saved_part& part, column& values, conversion& how) {
        loose_values& made = loose_.emplace_back(values, part.pages);
        for (const saved_page& page : part.pages) {
            const cell& built = made.add_page();
            byte_reader in(page.values);
            for_each_bit(page.mask, [&](unsigned slot) {
                if (!values_.failed() && !values_.read(how, in, values.at(built, slot)))
                    note_place(page.page * page_slots + slot);
            });
            if (values_.failed()) return false;
        }
        packed_.push_back(made.packed());
        return true;
    }

    void note_place(std::uint32_t index) { place_ = "entity " + entity_text(view_.entity_at(index)) + ": "; }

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
        if (!values_.charge(1, memory_of_pages(values, part))) return false;
        if (!values.type.life.trivial && may_go_straight(part, values)) return load_loose(part, values, how);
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
            note_place(index);
        else
            values.insert(index / page_slots, bit_at(index), {next.value, true});
    }

    result<> migrate() {
        bool first = true;
        for (const schema_rules::world_migration& rule : rules_.world_migrations) {
            if (file_.schema_version >= rule.version) continue;
            if (std::exchange(first, false)) follow_edits();
            if (result<> done = rule.run(world_.built()); !done) return done;
        }
        return {};
    }

    // The systems that the save knows see what a migration does as they would any other edit between two ticks.
    void follow_edits() {
        for (const auto& [values, marks] : readers_) world_.follow_changes(values->type, marks->key);
        const auto* time = app_value<timeline>(view_);
        for (const system_outline& system : target_.systems())
            for (const auto& [inbox, component] : system.removals) {
                if (!inbox->state) continue;
                resource_slot& removed = world_.slot_named(inbox->name, inbox->key, inbox->type);
                if (removed.value != nullptr)
                    world_.follow_removals(*component, removed, time != nullptr ? time->tick : 0);
            }
    }

    // The app would make these itself, but only once it is too late to fail.
    void add_defaults() {
        for (const resource_slot* used : target_.resources()) {
            const type_info& type = used->type;
            if (!used->needed || !used->state || !type.life.copyable || type.life.construct == nullptr) continue;
            if (is_external_name(used->name)) continue; // Its default is the engine as it was added.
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
    const save_meanings& names_;
    value_loader values_;
    std::vector<std::pair<column*, column*>> readers_; ///< A component and one system's marks for it.
    std::set<const type_info*> marked_;
    std::list<loose_values> loose_;
    std::vector<packed_column> packed_;
    std::string place_;
};

/// Values of a run-time type are written as bytes, which need not make a `bool` or a handle.
bool may_hold_invalid_bytes(const meaning& part) {
    return part.type->id.made != nullptr && find_part(*part.type, [](const type_info& leaf) {
               return leaf.kind == type_kind::boolean || leaf.kind == type_kind::entity;
           });
}

} // namespace

result<> load_world(world& into, const save_file& file, const schema_rules& rules, purpose use) {
    // Names come first, so that a missing type is reported before any memory is spent.
    const result<save_meanings> names = resolve_names(world_view(into), rules, file, use);
    if (!names) return names.error();
    return load_as(into, file, rules, *names, use);
}

result<> load_as(world& into, const save_file& file, const schema_rules& rules, const save_meanings& names,
                 purpose use) {
    world_loader loader(into, file, rules, names);
    if (result<> done = loader.run(use); !done) return done;
    return loader.move_into(into);
}

result<> check_loads_again(const world& saved, const save_file& file, const schema_rules& rules, purpose use) {
    const world_view state(saved);
    const result<save_meanings> names = resolve_names(state, rules, file, use);
    if (!names) return error{{}, {}, names.error().cause + "; a rule for a name that is still in use needs a version"};
    const bool as_it_is = std::ranges::equal(file.parts, names->parts, [](const saved_part& part, const meaning& now) {
        return now.type != nullptr && now.name == part.name;
    });
    // Only a trial can tell for a state that is near the limit, that a rule changes, or that may be invalid.
    if (!as_it_is || std::ranges::any_of(names->parts, may_hold_invalid_bytes) ||
        !surely_fits(state, file, rules, *names))
        return world_loader(saved, file, rules, *names).run(use);
    return use == purpose::save ? check_resources(state, state, state_origin::running) : result<>();
}

} // namespace takt::detail::saves
