#include "value_loader.hpp"

#include "state/codec/saved_number.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/scope_guard.hpp>
#include <takt/base/detail/values/packed_layout.hpp>
#include <takt/base/detail/values/print.hpp>

namespace takt::detail::saves {

bool value_loader::misfit(std::string cause) {
    if (!failed()) cause_ = std::move(cause);
    return false;
}

bool value_loader::mismatch(const conversion& how) {
    return misfit("was saved as " + types_.name_of(how.from) + " and is now " + how.to.display_name() +
                  ": convert it with save_schema::migrate");
}

bool value_loader::refuse(std::string cause) {
    fatal_ = true;
    return misfit(std::move(cause));
}

bool value_loader::forgive() noexcept {
    if (fatal_) return false;
    cause_.clear();
    path_.clear();
    return true;
}

bool value_loader::charge(std::uint64_t count, std::uint64_t size) {
    // Small numbers cannot overflow, and need no division.
    if ((count | size) >> 32 == 0 ? count * size > memory_left_ : size != 0 && count > memory_left_ / size)
        return refuse("the state " + too_large(rules_.memory_limit) + ": see save_schema::limit_memory");
    memory_left_ -= count * size;
    return true;
}

bool value_loader::convert_leaf(const conversion& how, std::string_view bytes, mutable_scalar to) {
    const saved_type& from = types_[how.from];
    if (!is_valid_leaf(from.kind, &bytes.front()))
        return refuse(from.kind == type_kind::entity ? "is not an entity handle" : "is neither true nor false");
    if (!how.same_unit)
        return misfit("was saved in units of " + std::string(from.name) + " and is now in " + unit_text(how.to) +
                      ": convert it with save_schema::migrate");
    if (!how.renumbered.empty() && !migrations_around_ && !check_enumerator(how, bytes)) return false;
    if (from.kind == to.kind() && from.size == to.size()) {
        std::memcpy(to.address, bytes.data(), to.size());
        return true;
    }
    return saved_number(from, &bytes.front()).store(to.type, to.address) ||
           misfit("the saved value " + scalar_text(from.kind, static_cast<std::size_t>(from.size), &bytes.front()) +
                  " does not fit " + how.to.display_name() + ": convert it with save_schema::migrate");
}

bool value_loader::convert_text(const conversion& how, byte_reader& in, mutable_text to) {
    if (types_[how.from].kind != type_kind::string) return mismatch(how);
    const std::string_view letters = in.text();
    if (!charge(letters.size(), 1)) return false;
    to.assign(letters);
    return true;
}

bool value_loader::convert_fields(conversion& how, byte_reader& in, mutable_record to, unsigned depth) {
    const std::vector<saved_field>& saved = types_[how.from].fields;
    if (saved.empty()) in.take(1);
    for (std::size_t i = 0; i != saved.size(); ++i) {
        const auto [field, inner] = how.fields[i];
        if (inner == nullptr) {
            types_.take(saved[i].type, in);
            continue;
        }
        // Where a fault may be forgiven, the next field must be found without reading this one to its end.
        if (how.migration == nullptr
                ? read(*inner, in, to.address_of(field), depth + 1)
                : read(*inner, types_.take(saved[i].type, in), to.address_of(field), depth + 1) || forgive())
            continue;
        path_.insert(0, std::string(".") + to.name(field));
        return false;
    }
    return true;
}

bool value_loader::convert_elements(conversion& how, byte_reader& in, std::size_t count, mutable_list to,
                                    unsigned depth) {
    conversion& element = *how.element;
    if (count > (to.is_array() ? to.size() : to.is_optional() ? 1 : count))
        return misfit(std::to_string(count) + " saved elements do not fit " + how.to.display_name() +
                      ": convert it with save_schema::migrate");
    if (!to.is_array()) {
        if (!to.can_resize()) return refuse(codec_obstacle(how.to));
        if (!charge(count, element_memory(how)) || !charge(count != 0 ? 1 : 0, memory_past_elements(how))) return false;
    }
    std::size_t done = 0;
    const auto copy_all = [&](const mutable_block& block) {
        if (plan_for(element, block.first) == nullptr ||
            !copy_values(element, &in.rest().front(), block.first, block.count))
            return false;
        in.take(block.count * types_[element.from].size);
        done += block.count;
        return true;
    };
    const bool whole = to.assign_in_bulk(count, copy_all, [&](mutable_value next) {
        ++done;
        return read(element, in, next.address, depth + 1);
    });
    if (whole) return true;
    if (!to.is_optional()) path_.insert(0, "[" + std::to_string(done - 1) + "]");
    if (failed()) return false;
    return misfit("repeats a key, which " + how.to.display_name() +
                  " cannot hold: convert it with save_schema::migrate");
}

// The stored type has a conversion of its own, so that the rules for it apply.
bool value_loader::convert_stored(conversion& how, byte_reader& in, void* value, unsigned depth) {
    const stored_copy copy({&how.to, value});
    if (!read(*how.element, in, copy.get().address, depth)) return false;
    std::string cause = copy.move_to(value);
    return cause.empty() || misfit(std::move(cause));
}

bool value_loader::convert(conversion& how, byte_reader& in, void* value, unsigned depth) {
    if (how.to.kind == type_kind::converted) return convert_stored(how, in, value, depth);
    const saved_type& from = types_[how.from];
    const type_kind kind = from.kind;
    const auto to_scalar = [&](mutable_scalar to) {
        const bool fits = is_leaf(kind) && (kind == type_kind::entity) == (to.kind() == type_kind::entity);
        return fits ? convert_leaf(how, in.take(from.size), to) : mismatch(how);
    };
    const auto to_text = [&](mutable_text to) { return convert_text(how, in, to); };
    const auto to_list = [&](mutable_list to) {
        if (has_elements(kind)) return convert_elements(how, in, types_.take_count(from, in), to, depth);
        return to.is_optional() ? convert_elements(how, in, 1, to, depth) : mismatch(how);
    };
    const auto to_record = [&](mutable_record to) {
        return form_of(kind) == value_form::record && !how.unrelated ? convert_fields(how, in, to, depth)
                                                                     : mismatch(how);
    };
    return walk(mutable_value{&how.to, value},
                cases{to_scalar, to_text, to_list, to_record,
                      [&](mutable_choice to) { return convert_choice(how, in, to, depth); },
                      [&](mutable_opaque) { return mismatch(how); }});
}

bool value_loader::copy_value(const conversion& how, const char* from, void* to) const noexcept {
    if (!how.plan->checks.empty() && !are_valid(how, from, 1)) return false;
    for (const copy_plan::copy& run : how.plan->copies)
        copy_run(static_cast<std::byte*>(to) + run.to, from + run.from, run.size);
    return true;
}

bool value_loader::migrate(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    const scope_guard leave{[&, outer = std::exchange(migrations_around_, true)] { migrations_around_ = outer; }};
    byte_reader in(bytes);
    if (!convert(how, in, value, depth) && !forgive()) return false;
    how.migration->run(saved_value(*this, how.from, bytes, depth + 1), value);
    fatal_ = failed();
    return !failed();
}

bool value_loader::read(conversion& how, byte_reader& in, void* value, unsigned depth) {
    // A saved value is of bounded depth, but a migration or an optional takes a level that it does not have.
    if (depth > 2 * deepest_value && (how.migration != nullptr || !is_leaf(how.to.kind)))
        return refuse("is nested too deeply to convert: does a migration read its own type?");
    if (!how.prepared) prepare(how);
    if (failed()) return false;
    // A component without fields has no bytes, and nothing to copy.
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the plan gives the size
    if (plan_for(how, value) != nullptr && (in.rest().empty() || copy_value(how, in.rest().data(), value))) {
        in.take(types_[how.from].size);
        return true;
    }
    if (how.migration != nullptr) return migrate(how, types_.take(how.from, in), value, depth);
    // Of all that has no plan, texts are the commonest.
    if (how.to.kind == type_kind::string) return convert_text(how, in, {how.to, value});
    return convert(how, in, value, depth);
}

} // namespace takt::detail::saves
