#include "handles.hpp"

#include <takt/base/detail/text.hpp>
#include <takt/ecs/runtime_type.hpp>

using namespace takt::detail::c;

static_assert(TAKT_BOXED == static_cast<int>(takt::trait::boxed) &&
              TAKT_TRACKED == static_cast<int>(takt::trait::tracked) &&
              TAKT_TRANSIENT == static_cast<int>(takt::trait::transient) &&
              TAKT_DIES_WITH_TARGET == static_cast<int>(takt::trait::dies_with_target) &&
              TAKT_MANY_TARGETS == static_cast<int>(takt::trait::many_targets));

takt_status takt_define_type(takt_world* world, const char* name, const takt_field* fields, size_t count,
                             uint32_t traits, const takt_type** type) {
    return guarded(__func__, [&] {
        takt::world& in = whole(world);
        const takt_type*& out = given(type, "the place for the type");
        if (traits >= 2 * TAKT_MANY_TARGETS) raise(TAKT_MISUSE, "the traits have an unknown bit");
        takt::type_definition definition{std::string(text_of(name, "the name")), {}, static_cast<takt::trait>(traits)};
        for (const takt_field& field : given(fields, count, "the list of fields"))
            definition.fields.push_back({std::string(text_of(field.name, "a field's name")),
                                         std::string(text_of(field.type, "a field's type")),
                                         std::string(text_or_empty(field.value))});
        out = handle_of(*accepted(takt::define_type(in, definition)));
    });
}

takt_status takt_find_type(takt_world* world, const char* name, const takt_type** type) {
    return guarded(__func__, [&] {
        const takt_type*& out = given(type, "the place for the type");
        const takt::type_info* const found = takt::find_type(outline_of(world), text_of(name, "the name"));
        if (found == nullptr) raise(TAKT_REFUSED, "the world has no type named " + takt::detail::in_quotes(name));
        out = handle_of(*found);
    });
}

takt_status takt_type_name(const takt_type* type, takt_bytes* name) {
    return guarded(__func__, [&] {
        takt_bytes& out = given(name, "the place for the name");
        out = bytes_from(info_of(type).stable_name());
    });
}

takt_status takt_type_layout(const takt_type* type, size_t* size, size_t* field_count) {
    return guarded(__func__, [&] {
        const takt::type_info& info = info_of(type);
        std::tie(given(size, "the place for the size"), given(field_count, "the place for the count")) =
            std::pair(info.size, info.fields.size());
    });
}

takt_status takt_type_field(const takt_type* type, size_t index, const char** name, const takt_type** field_type,
                            size_t* offset) {
    return guarded(__func__, [&] {
        const takt::type_info& info = info_of(type);
        if (index >= info.fields.size())
            raise(TAKT_MISUSE, "'" + info.display_name() + "' has " + std::to_string(info.fields.size()) + " fields");
        const takt::field_info& field = info.fields[index];
        std::tie(given(name, "the place for the name"), given(field_type, "the place for the type"),
                 given(offset, "the place for the offset")) =
            std::tuple(field.name, handle_of(field.type()), info.offset_of(field));
    });
}

takt_status takt_to_text(const takt_type* type, const void* value, takt_bytes* text) {
    return guarded(__func__, [&] {
        takt_bytes& out = given(text, "the place for the text");
        out = bytes_from(takt::to_text({&info_of(type), &given(static_cast<const char*>(value), "the value")}));
    });
}

takt_status takt_from_text(const takt_type* type, void* value, const char* text) {
    return guarded(__func__, [&] {
        set_text({&info_of(type), &given(static_cast<char*>(value), "the value")}, text_of(text, "the text"));
    });
}
