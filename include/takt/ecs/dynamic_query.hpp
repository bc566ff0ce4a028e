#pragma once

#include <takt/base/function_ref.hpp>
#include <takt/base/result.hpp>
#include <takt/ecs/detail/terms.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace takt {

class world;

/// What a term asks of an entity. Each has the text beside it.
enum class term_kind : std::uint8_t {
    write,          ///< `position`
    read,           ///< `const position`
    optional_write, ///< `?position`
    optional_read,  ///< `?const position`
    with,           ///< `with position`: it has one, and the page has no values for it.
    or_with,        ///< The second of `ship | plane`. It follows `with` or `or_with`, and one of them must hold.
    without,        ///< `!position`
    added,          ///< `added position`: as `takt::added`, so only in a system.
    changed,        ///< `changed position`: as `takt::changed`, so only in a system.
};

struct query_term {
    const type_info* type = nullptr;
    term_kind kind = term_kind::write;
};

/// The values of one term in a `dynamic_page`. That of slot `i` is at `data + i * stride`.
struct page_column {
    void* data = nullptr;   ///< Null for a term without values. Write only if the term does.
    std::size_t stride = 0; ///< In bytes. Zero for a tag, and for a boxed type, which comes one entity at a time.
    std::uint64_t mask = 0; ///< The page's, less the slots that lack an optional component.

    /// Null for a slot that does not match or has no value. `slot` is below the page's size.
    [[nodiscard]] void* at(std::size_t slot) const noexcept {
        return ((mask >> (slot % 64)) & 1) != 0 ? static_cast<std::byte*>(data) + slot * stride : nullptr;
    }
};

/// \cond
namespace detail {
struct query_data;
class page_finder;
} // namespace detail
/// \endcond

/// One page of 64 slots with a match, or a run of pages in which every slot matches and whose values adjoin.
/// Its pointers are valid, and may be written through, as long as those from `world::get` would.
class dynamic_page {
public:
    /// The number of slots: 64, or a multiple of that if `full`.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// Bit `i % 64` is set if the entity in slot `i` matches. Leave the other slots alone.
    [[nodiscard]] std::uint64_t mask() const noexcept { return mask_; }
    [[nodiscard]] bool full() const noexcept { return mask_ == ~std::uint64_t{0}; }
    /// One for each term of the query, in order.
    [[nodiscard]] std::span<const page_column> columns() const noexcept { return {columns_, column_count_}; }
    /// The index of the entity in slot 0.
    [[nodiscard]] std::uint32_t first_index() const noexcept { return first_; }
    /// Null for a slot that does not match, or whose entity has since been destroyed.
    [[nodiscard]] entity entity_at(std::size_t slot) const noexcept;

private:
    friend detail::page_finder;

    const detail::store* world_ = nullptr;
    std::uint64_t mask_ = 0;
    std::uint32_t first_ = 0;
    std::uint32_t size_ = 0;
    std::size_t column_count_ = 0;
    page_column columns_[detail::max_terms];
};

/// How far a loop over a `dynamic_query` has come. It holds no pointer, so it is safe across any change to the world.
struct query_cursor {
    std::uint32_t next = 0;                ///< The first entity index that is still to be visited.
    std::uint32_t end = ~std::uint32_t{0}; ///< The first step lowers it to the end of the last page in use.
    /// \cond
    std::uint32_t last_first = 0;
    std::uint64_t seen = 0; ///< One more than the world's count of flushes at the last step.
    /// \endcond
};

/// A `query` whose types are known only at run time. It is a view that copies cheaply, valid as long as its world.
///
///     const auto bodies = takt::make_query(world, "position, const velocity, !frozen");
///     bodies->each_page([](const takt::dynamic_page& page) { /* page.columns()[0].at(slot) */ });
///
/// One from `make_query` cannot be used in a system, unless that takes the whole world. One that a system declared
/// can be used only there. Both are broken preconditions.
class dynamic_query {
public:
    /// \cond
    explicit dynamic_query(std::shared_ptr<detail::query_data> data) noexcept : data_(std::move(data)) {}
    /// \endcond

    /// In a query of a const world, those that would write are given as reads. The types follow `redefine_types`.
    [[nodiscard]] std::span<const query_term> terms() const;

    /// Fills `page` with the next matches in index order, or gives false. That counts as a write of the terms that
    /// write. The world may change between two steps.
    bool next(query_cursor& cursor, dynamic_page& page) const;
    /// Calls `body` for each step of `next`.
    void each_page(function_ref<void(const dynamic_page&)> body) const;
    /// The same on all threads, under the rules of `query::par_each`. Where runs are cut depends on the threads.
    void par_each_page(function_ref<void(const dynamic_page&)> body) const;

    /// Costs a step for each page.
    [[nodiscard]] std::size_t count() const;
    /// Whether `e` is alive and matches.
    [[nodiscard]] bool contains(entity e) const;

private:
    std::shared_ptr<detail::query_data> data_;
};

/// Reads terms that are separated by commas, such as `position, const velocity, !frozen, ?health`: see `term_kind`.
/// Types go by their stable names in `world`. No terms match every entity. An error's place is "column N", in
/// characters from 1. The limits are 32 terms and 4,096 bytes.
result<std::vector<query_term>> parse_query(const world& in, std::string_view text);

/// Making a query changes nothing in the world. An error's place is "column N" for text and "term N" otherwise.
result<dynamic_query> make_query(world& in, std::string_view text);
result<dynamic_query> make_query(world& in, std::span<const query_term> terms);
/// With a const world every term only reads, whether or not it says `const`.
result<dynamic_query> make_query(const world& in, std::string_view text);
result<dynamic_query> make_query(const world& in, std::span<const query_term> terms);

} // namespace takt
