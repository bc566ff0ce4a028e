#include "value_loader.hpp"

#include <algorithm>

// Once the load has failed, a saved_value may stand for anything, so each member looks at that first.
namespace takt {

bool saved_value::has(std::string_view field) const {
    const auto& fields = loader_->types()[type_].fields;
    return !loader_->failed() &&
           std::any_of(fields.begin(), fields.end(), [&](const auto& each) { return each.name == field; });
}

saved_value saved_value::operator[](std::string_view field) const {
    if (loader_->failed()) return *this;
    const auto& types = loader_->types();
    detail::saves::byte_cursor in(bytes_);
    for (const auto& each : types[type_].fields) {
        const std::string_view bytes = types.take(each.type, in);
        if (each.name == field) return {*loader_, each.type, bytes, depth_};
    }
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
    detail::saves::byte_cursor in(bytes_);
    const std::uint32_t count = types.take_count(type, in);
    if (!loader_->charge(count, sizeof(saved_value))) return {};
    std::vector<saved_value> all;
    all.reserve(count);
    while (all.size() != count) all.push_back({*loader_, type.element, types.take(type.element, in), depth_});
    return all;
}

void saved_value::refuse(std::string_view cause) const {
    loader_->refuse(std::string(cause.empty() ? "a migration refused it" : cause));
}

void saved_value::read(const type_info& type, void* value) const {
    if (!loader_->failed()) loader_->read(loader_->conversion_for(type_, type), bytes_, value, depth_);
}

} // namespace takt
