#pragma once

#include <takt/assets/detail/json_builder.hpp>
#include <takt/base/type_info.hpp>

#include <string>
#include <unordered_map>

// Described values in a track document. XML has only text, so text is accepted for every kind.
namespace takt::detail {

/// Faults go to the document of `from`.
void read_value(json_value from, const type_info& type, void* object);

/// Faults go to the builder.
class value_writer {
public:
    explicit value_writer(json_builder& out) : out_(out) {}
    void write(const type_info& type, const void* object);

private:
    void write_number(const type_info& type, const void* object);
    void write_sequence(const type_info& type, const void* object);

    json_builder& out_;
    std::unordered_map<const type_info*, std::string> symbols_;
};

/// Calls `use` with a zero of the C++ type that a number of this `type` is held in.
template <class Use>
void with_number_type(const type_info& type, Use use) {
    const bool is_signed = type.kind == type_kind::signed_integer;
    if (type.kind == type_kind::floating) return type.size == 4 ? use(float{}) : use(double{});
    switch (type.size) {
    case 1: return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
    case 2: return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
    case 4: return is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
    default: return is_signed ? use(std::int64_t{}) : use(std::uint64_t{});
    }
}

} // namespace takt::detail
