#include "value_loader.hpp"

#include "state/codec/saved_number.hpp"

#include <takt/base/detail/file.hpp>
#include <takt/base/detail/scope_guard.hpp>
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
    if (size != 0 && count > memory_left_ / size)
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

bool value_loader::convert_fields(conversion& how, saved_record from, mutable_record to, unsigned depth) {
    std::size_t number = 0;
    return from.for_each([&](std::string_view, const saved_view& part) {
        const auto [field, inner] = how.fields[number++];
        if (inner == nullptr || read(*inner, part.bytes, to.address_of(field), depth + 1)) return true;
        if (how.migration != nullptr && forgive()) return true;
        path_.insert(0, std::string(".") + to.name(field));
        return false;
    });
}

bool value_loader::convert_elements(conversion& how, saved_cursor from, mutable_list to, unsigned depth) {
    conversion& element = *how.element;
    const std::size_t count = from.left();
    if (count > (to.is_array() ? to.size() : to.is_optional() ? 1 : count))
        return misfit(std::to_string(count) + " saved elements do not fit " + how.to.display_name() +
                      ": convert it with save_schema::migrate");
    if (!to.is_array()) {
        if (!to.can_resize()) return refuse(codec_obstacle(how.to));
        if (!charge(count, element_memory(how)) || !charge(count != 0 ? 1 : 0, memory_past_elements(how))) return false;
    }
    const auto copy_all = [&](const mutable_block& block) {
        if (plan_for(element, block.first) == nullptr ||
            !copy_values(element, &from.bytes().front(), block.first, block.count))
            return false;
        from.skip_fixed(block.count);
        return true;
    };
    const bool whole = to.assign_in_bulk(count, copy_all, [&](mutable_value next) {
        const std::size_t index = count - from.left();
        if (read(element, from.next().bytes, next.address, depth + 1)) return true;
        if (!to.is_optional()) path_.insert(0, "[" + std::to_string(index) + "]");
        return false;
    });
    if (whole || failed()) return whole;
    path_.insert(0, "[" + std::to_string(count - from.left() - 1) + "]");
    return misfit("repeats a key, which " + how.to.display_name() +
                  " cannot hold: convert it with save_schema::migrate");
}

// The stored type has a conversion of its own, so that the rules for it apply.
bool value_loader::convert_stored(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    const stored_copy copy({&how.to, value});
    if (!read(*how.element, bytes, copy.get().address, depth)) return false;
    std::string cause = copy.move_to(value);
    return cause.empty() || misfit(std::move(cause));
}

bool value_loader::convert(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    if (how.to.kind == type_kind::converted) return convert_stored(how, bytes, value, depth);
    const saved_view from{&types_, how.from, bytes};
    const type_kind kind = from.layout().kind;
    const auto to_scalar = [&](mutable_scalar to) {
        const bool fits = is_leaf(kind) && (kind == type_kind::entity) == (to.kind() == type_kind::entity);
        return fits ? convert_leaf(how, bytes, to) : mismatch(how);
    };
    const auto to_text = [&](mutable_text to) {
        if (form_of(kind) != value_form::text) return mismatch(how);
        const std::string_view letters = saved_text{from}.letters();
        if (!charge(letters.size(), 1)) return false;
        to.assign(letters);
        return true;
    };
    const auto to_list = [&](mutable_list to) {
        if (has_elements(kind)) return convert_elements(how, saved_cursor(from), to, depth);
        return to.is_optional() ? convert_elements(how, saved_cursor(from, 1), to, depth) : mismatch(how);
    };
    const auto to_record = [&](mutable_record to) {
        return form_of(kind) == value_form::record && !how.unrelated ? convert_fields(how, {from}, to, depth)
                                                                     : mismatch(how);
    };
    return walk(mutable_value{&how.to, value},
                cases{to_scalar, to_text, to_list, to_record,
                      [&](mutable_choice to) { return convert_choice(how, from, to, depth); },
                      [&](mutable_opaque) { return mismatch(how); }});
}

bool value_loader::read(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    // A saved value is of bounded depth, but a migration or an optional takes a level that it does not have.
    if (depth > 2 * deepest_value && (how.migration != nullptr || !is_leaf(how.to.kind)))
        return refuse("is nested too deeply to convert: does a migration read its own type?");
    if (!how.prepared) prepare(how);
    if (failed()) return false;
    // A component without fields has no bytes, and nothing to copy.
    if (plan_for(how, value) != nullptr && (bytes.empty() || copy_values(how, &bytes.front(), value, 1))) return true;
    if (how.migration == nullptr) return convert(how, bytes, value, depth);
    const scope_guard leave{[&, outer = std::exchange(migrations_around_, true)] { migrations_around_ = outer; }};
    if (!convert(how, bytes, value, depth) && !forgive()) return false;
    how.migration->run(saved_value(*this, how.from, bytes, depth + 1), value);
    fatal_ = failed();
    return !failed();
}

} // namespace takt::detail::saves
