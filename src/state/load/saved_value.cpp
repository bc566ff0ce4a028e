#include "value_loader.hpp"

#include <algorithm>

// Once the load has failed, a saved_value may stand for anything, so each member looks at that first.
namespace takt {

bool saved_value::has(std::string_view field) const {
    const auto& types = loader_->types();
    if (loader_->failed()) return false;
    if (types[type_].kind == type_kind::variant)
        return detail::saves::saved_choice{{&types, type_, bytes_}}.name() == field;
    const auto& fields = types[type_].fields;
    return std::any_of(fields.begin(), fields.end(), [&](const auto& each) { return each.name == field; });
}

saved_value saved_value::operator[](std::string_view field) const {
    if (loader_->failed()) return *this;
    const auto& types = loader_->types();
    saved_value found = *this;
    const auto look = [&](std::string_view name, const detail::saves::saved_view& part) {
        if (name == field) found = {*loader_, part.type, part.bytes, depth_};
        return name != field;
    };
    const detail::saves::saved_view whole{&types, type_, bytes_};
    const bool missing = whole.layout().kind == type_kind::variant ? detail::saves::saved_choice{whole}.for_each(look)
                                                                   : detail::saves::saved_record{whole}.for_each(look);
    if (!missing) return found;
    refuse("a migration reads the field '" + std::string(field) + "', which the saved " + types.name_of(type_) +
           " does not have");
    return *this;
}

std::vector<saved_value> saved_value::elements() const {
    const auto& types = loader_->types();
    const auto& type = types[type_];
    if (!detail::saves::has_elements(type.kind))
        refuse("a migration reads the elements of a saved " + types.name_of(type_) + ", which has none");
    if (loader_->failed()) return {};
    detail::saves::saved_cursor rest({&types, type_, bytes_});
    if (!loader_->charge(rest.left(), sizeof(saved_value))) return {};
    std::vector<saved_value> all;
    all.reserve(rest.left());
    while (rest.left() != 0) all.push_back({*loader_, type.element, rest.next().bytes, depth_});
    return all;
}

void saved_value::refuse(std::string_view cause) const {
    loader_->refuse(std::string(cause.empty() ? "a migration refused it" : cause));
}

void saved_value::read(const type_info& type, void* value) const {
    if (!loader_->failed()) loader_->read(loader_->conversion_for(type_, type), bytes_, value, depth_);
}

} // namespace takt
