#pragma once

#include "value_codec.hpp"

#include <takt/base/detail/bytes.hpp>
#include <takt/base/detail/values/walk.hpp>
#include <takt/ecs/entity.hpp>

#include <map>
#include <vector>

// The part of a save that says how its values are laid out.
namespace takt::detail::saves {

inline constexpr std::size_t longest_name = 4096;
inline constexpr std::size_t most_types = 65'536;
inline constexpr std::size_t most_fields = 1024;

static_assert(std::endian::native == std::endian::little, "hashes and saves assume a little-endian machine");

struct kind_code {
    type_kind kind;
    std::uint8_t code;
    std::uint32_t version = 1; ///< Of the first format that has it.
};
/// The number of each kind in a file. A code is never changed or used again.
inline constexpr kind_code kind_codes[] = {
    {type_kind::boolean, 1},    {type_kind::signed_integer, 2}, {type_kind::unsigned_integer, 3},
    {type_kind::floating, 4},   {type_kind::entity, 5},         {type_kind::string, 6},
    {type_kind::array, 7},      {type_kind::vector, 8},         {type_kind::optional, 9},
    {type_kind::structure, 10}, {type_kind::set, 11, 2},        {type_kind::map, 12, 2},
    {type_kind::variant, 13, 2}};

constexpr bool is_leaf(type_kind kind) noexcept { return form_of(kind) == value_form::scalar; }
constexpr bool has_elements(type_kind kind) noexcept { return form_of(kind) == value_form::list; }

/// Not all bytes are a `bool`, and a handle with the dead bit would resolve to an empty slot.
inline bool is_valid_leaf(type_kind kind, const char* bytes) noexcept {
    if (kind == type_kind::boolean) return static_cast<unsigned char>(*bytes) <= 1;
    if (kind != type_kind::entity) return true;
    const auto bits = number_at<std::uint64_t>(bytes);
    return entity::from_bits(bits).bits() == bits;
}

inline constexpr std::string_view unit_symbols[] = {"m", "kg", "s", "A", "K", "mol", "cd", "rad", "sr"};
/// Such as "1/1000 s". Empty for a number without a unit.
[[nodiscard]] std::string unit_text(const type_info& type);

/// Numbers types in the order met. Those that are saved alike share an entry, so `long` and `long long` leave no trace.
class type_table_writer {
public:
    std::uint32_t add(const type_info& type);
    void write(std::string& out) const;
    /// The earliest version of the format that has all the kinds that were added.
    [[nodiscard]] std::uint32_t version() const noexcept { return version_; }

private:
    void put_kind(std::string& entry, type_kind kind);
    std::uint32_t reserve_entry(const type_info& type);
    const type_info* twin_of(const type_info& type);

    std::uint32_t version_ = 1;
    std::vector<const type_info*> open_lists_; ///< Those whose element is being added.
    std::vector<const type_info*> named_;      ///< The structs and variants that have an entry.
    bool has_many_origins_ = false;
    std::vector<std::string> entries_;
    std::map<const type_info*, std::uint32_t> by_type_;
    std::map<std::string, std::uint32_t> by_entry_;
};

struct saved_field {
    std::string_view name;
    std::uint32_t type;
};

struct saved_type {
    type_kind kind{};
    std::string_view name;           ///< The stable name of a structure or variant, or a number's unit.
    std::uint32_t element = 0;       ///< Where `has_elements`.
    std::uint32_t length = 0;        ///< Of an array.
    std::vector<saved_field> fields; ///< Or the alternatives of a variant.
    std::map<std::int64_t, std::string_view> enumerators;
    std::vector<std::pair<std::string_view, std::int64_t>> enumerators_as_listed;

    std::uint64_t size = 0; ///< The fewest bytes that a value takes: at least one.
    unsigned height = 0;    ///< How deeply every value nests.
    bool fixed = false;     ///< All values take `size` bytes.
};

/// A save's types. Its views point into the save's bytes.
class type_table {
public:
    /// `version` is that of the file's format. A fault is left in `in`.
    void read(byte_reader& in, std::uint32_t version);

    [[nodiscard]] std::size_t size() const noexcept { return types_.size(); }
    const saved_type& operator[](std::uint32_t index) const noexcept { return types_[index]; }

    /// The bytes of the next value. Once this has accepted a value, walking it needs no more checks.
    std::string_view take(std::uint32_t type, byte_reader& in) const noexcept;
    /// How many elements follow in a type that `has_elements`.
    std::uint32_t take_count(const saved_type& type, byte_reader& in) const noexcept;

    /// Such as "f32" or "vector<position>", for messages.
    [[nodiscard]] std::string name_of(std::uint32_t type) const;

private:
    void read_entry(saved_type& type, byte_reader& in, std::uint32_t version);
    void measure(saved_type& type, byte_reader& in, unsigned depth) noexcept;
    inline void skip(const saved_type& type, byte_reader& in, unsigned depth) const noexcept;
    void skip_parts(const saved_type& type, byte_reader& in, unsigned depth) const noexcept;

    std::vector<saved_type> types_;
};

/// A name of bounded length in valid UTF-8 without control characters, so that it is fit for any message.
std::string_view take_name(byte_reader& in) noexcept;

} // namespace takt::detail::saves
