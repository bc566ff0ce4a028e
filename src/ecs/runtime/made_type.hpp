#pragma once

// A `type_info` that is put together at run time, with all that it points to.
// Definitions, the holders of events and links, and the types of a save that is opened without C++ types are these.

#include "base/values/type_match.hpp"
#include "ecs/storage/memory.hpp"

#include <takt/ecs/runtime_type.hpp>

#include <deque>
#include <optional>

namespace takt::detail {

/// Walks over types recurse, so this bounds their stack.
inline constexpr std::size_t most_types_inside = 1024;
/// A load compares each with each.
inline constexpr std::size_t most_enumerators = 4096;

/// A field, or an alternative of a variant.
struct made_part {
    std::string name;
    const type_info* type;
    std::string value = {};  ///< As in a `field_definition`,
    std::string was = {};    ///< and so is this.
    std::uint32_t place = 0; ///< A field's offset, or an alternative's number. `finish` sets it.
};

/// The context of its own operations.
struct made_type : made_origin {
    type_info info{};

    // What the maker fills in, beside the traits and the role. Of a scalar it also sets the size.
    std::string name;
    std::vector<made_part> parts;
    const type_info* element = nullptr; ///< Of a list. The template argument of a struct, if it has one.
    std::size_t length = 0;             ///< Of an array.
    std::vector<enumerator_definition> enumerators;
    std::optional<unit_info> unit;

    // What `finish` works out.
    enum class progress : std::uint8_t { open, being_laid_out, laid_out, complete } state = progress::open;
    bool zeroed = false;             ///< It is trivial, and its default value is all zeros.
    bool has_box = false;            ///< A variant lies in its own bytes.
    void* initial = nullptr;         ///< The default value, where a field states its own.
    std::uint64_t initial_bytes = 0; ///< Its `default_bytes`.
    std::vector<field_info> field_table;
    std::vector<enumerator_info> enumerator_table;
    std::vector<alternative_info> alternative_table;
    name_argument argument{};
    sequence_info sequence{};
    collection_info collection{};
    choice_info choice{};
    conversion_info conversion{};
};

/// Null for a C++ type.
[[nodiscard]] inline const made_type* made_of(const type_info& type) noexcept {
    return static_cast<const made_type*>(type.id.made);
}

/// Types that may refer to each other, and so live and end together. After `finish` any thread may use them.
class type_set : public std::enable_shared_from_this<type_set> {
public:
    /// It must be owned by a `std::shared_ptr`.
    type_set() = default;
    type_set(const type_set&) = delete;
    type_set& operator=(const type_set&) = delete;
    ~type_set();

    /// Without a name, a list or scalar is named by its kind and any other type has none.
    made_type& add(type_kind kind, made_storage storage, std::string name = {});
    made_type& add_list(type_kind kind, made_storage storage, const type_info& element, std::size_t length = 0);

    /// Lays out all that was added since the last call, and makes its default values. Returns why it could not.
    /// `largest_size` bounds the `default_bytes` of each type too.
    [[nodiscard]] std::string finish(std::size_t largest_size);

private:
    [[nodiscard]] made_type* own(const type_info& type) const noexcept;
    std::string lay_out(made_type& type, std::size_t largest_size, unsigned depth);
    std::string make_initial(made_type& type, std::size_t largest_size, std::uint64_t& kept);

    std::deque<made_type> types_;
    type_keeper others_;
};

/// Gives a type whose size and parts are known the operations of its storage.
void bind_operations(made_type& type);

/// The memory of a default value, with the strings and elements that definitions give it. It may be too high.
[[nodiscard]] std::uint64_t default_bytes(const type_info& type);

/// Empty, or a sentence that says so.
[[nodiscard]] std::string too_many_types_in(const type_info& type);

} // namespace takt::detail
