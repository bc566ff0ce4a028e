#pragma once

#include <takt/assets/detail/json_builder.hpp>
#include <takt/base/detail/values/walk.hpp>

#include <string>
#include <unordered_map>

// Described values in a track document. XML has only text, so text is accepted for every kind.
namespace takt::detail {

/// Faults go to the document of `from`.
void read_value(json_value from, mutable_value to);

/// The value printer's style for track files. Faults go to the builder.
class track_style {
public:
    explicit track_style(json_builder& out) : out_(out) {}

    [[nodiscard]] bool full() const noexcept { return out_.failed(); }
    bool unwraps(const const_list& list);
    void none() { out_.null(); }
    void opaque(const type_info& type) { out_.fail("a track file cannot hold '" + type.display_name() + "'"); }
    void scalar(const const_scalar& view);
    void text(std::string_view letters);
    void open_list() { out_.open(json_kind::array); }
    void close_list() { out_.close(); }
    void open_record() { out_.open(json_kind::object); }
    void close_record() { out_.close(); }
    static void item() noexcept {}
    void key(std::string_view name) { out_.key(name); }

private:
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
