#include "value_loader.hpp"

#include "state/codec/saved_number.hpp"

#include <takt/base/detail/file.hpp>

namespace takt::detail::saves {

bool value_loader::misfit(std::string cause) {
    if (!failed()) cause_ = std::move(cause);
    return false;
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

bool value_loader::convert_leaf(const conversion& how, std::string_view bytes, void* value) {
    const saved_type& from = types_[how.from];
    if (!is_valid_leaf(from.kind, &bytes.front()))
        return refuse(from.kind == type_kind::entity ? "is not an entity handle" : "is neither true nor false");
    if (!how.same_unit)
        return misfit("was saved in units of " + std::string(from.name) + " and is now in " + unit_text(how.to) +
                      ": convert it with save_schema::migrate");
    if (from.kind == how.to.kind && from.size == how.to.size) {
        std::memcpy(value, bytes.data(), how.to.size);
        return true;
    }
    const saved_number number(from, &bytes.front());
    return number.store(how.to, value) || misfit("the saved value " + number.text() + " does not fit " +
                                                 how.to.display_name() + ": convert it with save_schema::migrate");
}

bool value_loader::convert_fields(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    const std::vector<saved_field>& saved = types_[how.from].fields;
    byte_cursor in(bytes);
    for (std::size_t i = 0; i != saved.size(); ++i) {
        const std::string_view part = i + 1 == saved.size() ? in.rest() : types_.take(saved[i].type, in);
        const auto [field, inner] = how.fields[i];
        if (field == nullptr || read(*inner, part, field->of(value), depth + 1)) continue;
        if (how.migration != nullptr && forgive()) continue;
        path_.insert(0, std::string(".") + field->name);
        return false;
    }
    return true;
}

bool value_loader::convert_elements(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    const saved_type& from = types_[how.from];
    const sequence_info& run = *how.to.sequence;
    conversion& element = *how.element;
    byte_cursor in(bytes);
    const std::size_t count = has_elements(from.kind) ? types_.take_count(from, in) : 1;
    const std::size_t room = how.to.kind == type_kind::array      ? run.size(value)
                             : how.to.kind == type_kind::optional ? 1
                                                                  : count;
    if (count > room)
        return misfit(std::to_string(count) + " saved elements do not fit " + how.to.display_name() +
                      ": convert it with save_schema::migrate");
    if (how.to.kind != type_kind::array) {
        if (run.resize == nullptr) return refuse(codec_obstacle(how.to));
        if (!charge(count, element.to.size)) return false;
        run.resize(value, 0);
        run.resize(value, count);
    }
    if (count == 0) return true;
    auto* first = static_cast<std::byte*>(run.data(value));
    if (plan_for(element, first) != nullptr && copy_values(element, &in.rest().front(), first, count)) return true;
    for (std::size_t i = 0; i != count; ++i) {
        const std::string_view part = i + 1 == count ? in.rest() : types_.take(element.from, in);
        if (read(element, part, first + i * element.to.size, depth + 1)) continue;
        if (how.to.kind != type_kind::optional) path_.insert(0, "[" + std::to_string(i) + "]");
        return false;
    }
    return true;
}

bool value_loader::convert(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    const type_kind from = types_[how.from].kind;
    const type_kind to = how.to.kind;
    if (is_leaf(from) && is_leaf(to) && (from == type_kind::entity) == (to == type_kind::entity))
        return convert_leaf(how, bytes, value);
    if (from == type_kind::structure && to == from) return convert_fields(how, bytes, value, depth);
    if (has_elements(from) ? has_elements(to) : to == type_kind::optional)
        return convert_elements(how, bytes, value, depth);
    if (from == type_kind::string && to == from) {
        bytes.remove_prefix(sizeof(std::uint32_t));
        if (!charge(bytes.size(), 1)) return false;
        how.to.sequence->resize(value, bytes.size());
        if (!bytes.empty()) std::memcpy(how.to.sequence->data(value), bytes.data(), bytes.size());
        return true;
    }
    return misfit("was saved as " + types_.name_of(how.from) + " and is now " + how.to.display_name() +
                  ": convert it with save_schema::migrate");
}

bool value_loader::read(conversion& how, std::string_view bytes, void* value, unsigned depth) {
    // A saved value is of bounded depth, but a migration or an optional takes a level that it does not have.
    if (depth > 2 * deepest_value && (how.migration != nullptr || !is_leaf(how.to.kind)))
        return refuse("is nested too deeply to convert: does a migration read its own type?");
    if (!how.prepared) prepare(how);
    if (failed()) return false;
    // A component without fields has no bytes, and nothing to copy.
    if (plan_for(how, value) != nullptr && (bytes.empty() || copy_values(how, &bytes.front(), value, 1))) return true;
    const bool converted = convert(how, bytes, value, depth);
    if (how.migration == nullptr || !(converted || forgive())) return converted;
    how.migration->run(saved_value(*this, how.from, bytes, depth + 1), value);
    fatal_ = failed();
    return !failed();
}

} // namespace takt::detail::saves
