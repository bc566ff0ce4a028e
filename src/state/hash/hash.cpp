#include "state/codec/checksum.hpp"
#include "state/codec/flat_layout.hpp"

#include "ecs/registry.hpp"
#include <takt/app/app_ref.hpp>
#include <takt/math/random.hpp>
#include <takt/state/hash.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>

// Pages are hashed one by one and their hashes are added up, as are those of columns and resource slots. A sum needs no
// order, and lets one page be taken out and put back.
namespace takt {
namespace detail {
namespace {

/// What one world's hashes reuse, so that a warmed-up hash allocates nothing.
struct hash_cache {
    struct column_entry {
        bool known = false;
        std::optional<flat_layout> layout;
    };

    std::vector<column_entry> columns;
    std::vector<std::uint64_t> shapes;
    std::vector<std::byte> bytes;
};

std::uint64_t bind(std::uint64_t a, std::uint64_t b) noexcept { return rng(a).fork(b).next(); }
std::uint64_t hash_text(std::string_view text) noexcept { return XXH3_64bits(text.data(), text.size()); }

void require_hashable(const type_info& type, bool named) {
    std::string part = undescribed_part(type);
    if (part.empty() && !named)
        part = "type '" + type.display_name() + "' has no stable name: describe it, and its template arguments";
    if (!part.empty()) fail("a hash covers all state, but " + part + " (or leave it out with takt::trait::transient)");
}

class hasher {
public:
    explicit hasher(registry& world) : world_(world), cache_(cache_of(world)) {}

    std::uint64_t run() {
        world_.flush_writes();
        cache_.columns.resize(world_.columns.size());
        while (cache_.shapes.size() != world_.ids.shape_count()) {
            std::uint64_t sum = cache_.shapes.empty() ? 0 : 1;
            for (const std::uint32_t number :
                 world_.ids.shape_at(static_cast<std::uint32_t>(cache_.shapes.size())).columns)
                sum += hash_text(world_.columns[number]->name);
            cache_.shapes.push_back(sum);
        }
        std::uint64_t sum = 0;
        for (const auto& values : world_.columns)
            if (values->state) sum += hash_column(*values);
        for (const auto& value : world_.resources)
            if (value->state && value->value != nullptr) sum += hash_slot(*value);
        return bind(sum, world_.size);
    }

private:
    static hash_cache& cache_of(registry& world) {
        if (!world.hash_cache) world.hash_cache = std::make_shared<hash_cache>();
        return *static_cast<hash_cache*>(world.hash_cache.get());
    }

    std::uint64_t hash_slot(const resource_slot& value) {
        if (!value.plain_data || value.name.empty()) require_hashable(value.type, !value.name.empty());
        cache_.bytes.clear();
        append_canonical(value.type, value.value, cache_.bytes);
        return bind(hash_text(value.name) + 8 + static_cast<unsigned>(value.kind),
                    XXH3_64bits(cache_.bytes.data(), cache_.bytes.size()));
    }

    std::uint64_t hash_column(const column& values) {
        const bool ids = values.kind == column_kind::living;
        std::uint64_t sum = 0;
        bool any = false;
        for (std::uint32_t index = 0; index != world_.capacity / page_slots / group_pages; ++index) {
            group& pages = *values.groups[index];
            const std::uint64_t occupied = ids ? world_.ids.used_pages(index) : pages.occupied;
            if (occupied == 0) continue;
            any = true;
            if (pages.hashes == nullptr) {
                pages.hashes =
                    std::pmr::polymorphic_allocator<std::uint64_t>(&world_.memory()).allocate(group_pages + 1);
                std::fill_n(pages.hashes, group_pages + 1, 0);
                pages.unhashed = occupied;
            }
#if TAKT_CHECKED
            for_each_bit(occupied & ~pages.unhashed, [&](unsigned at) {
                const std::uint32_t page = index * group_pages + at;
                if (bind_page(page, pages.cells[at], hash_content(values, page)) != pages.hashes[at])
                    fail_stale_write(values.type);
            });
#endif
            if (pages.unhashed != 0) rehash(values, index, occupied);
            sum += pages.hashes[group_pages];
        }
        return any ? bind(hash_text(values.name) + static_cast<unsigned>(values.kind), sum) : 0;
    }

    // Binding is a chain of multiplications. In a loop of their own, those of several pages overlap.
    void rehash(const column& values, std::uint32_t index, std::uint64_t occupied) {
        group& pages = *values.groups[index];
        std::uint64_t contents[group_pages];
        const std::optional<flat_layout>& layout = cache_.columns[values.number].layout;
        for_each_bit(pages.unhashed & occupied, [&](unsigned at) {
            contents[at] = layout && layout->is_packed(values, pages.cells[at])
                               ? XXH3_64bits(pages.cells[at].data, layout->packed_size() * page_slots)
                               : hash_content(values, index * group_pages + at);
        });
        std::uint64_t sum = pages.hashes[group_pages];
        for_each_bit(std::exchange(pages.unhashed, 0), [&](unsigned at) {
            const std::uint64_t now =
                (occupied & bit_at(at)) != 0 ? bind_page(index * group_pages + at, pages.cells[at], contents[at]) : 0;
            sum += now - std::exchange(pages.hashes[at], now);
        });
        pages.hashes[group_pages] = sum;
    }

    static std::uint64_t bind_page(std::uint32_t page, const cell& slots, std::uint64_t content) noexcept {
        return bind(bind(page, slots.mask), content);
    }

    TAKT_DETAIL_NOINLINE std::uint64_t hash_content(const column& values, std::uint32_t page) {
        return values.kind == column_kind::living ? hash_ids(page) : hash_values(values, values.cell_of(page));
    }

    [[nodiscard]] std::uint64_t hash_ids(std::uint32_t page) const noexcept {
        return XXH3_64bits(world_.generations + std::size_t{page} * page_slots, page_slots * sizeof(std::uint32_t)) +
               cache_.shapes[world_.pages[page].shape];
    }

    std::uint64_t hash_values(const column& values, const cell& page) {
        if (values.kind == column_kind::marks) return 0;
        hash_cache::column_entry& entry = cache_.columns[values.number];
        if (!entry.known) {
            require_hashable(values.type, !values.name.empty());
            entry.layout = flat_layout::of(values.type, values.at(page, lowest_bit(page.mask)));
            entry.known = true;
        }
        if (values.tag) return 0;
        std::vector<std::byte>& bytes = cache_.bytes;
        if (!entry.layout) {
            bytes.clear();
            for_each_bit(page.mask,
                         [&](unsigned slot) { append_canonical(values.type, values.at(page, slot), bytes); });
            return XXH3_64bits(bytes.data(), bytes.size());
        }
        const std::span<const std::byte> packed = entry.layout->pack(values, page, bytes);
        return XXH3_64bits(packed.data(), packed.size());
    }

    registry& world_;
    hash_cache& cache_;
};

} // namespace

std::uint64_t saves::checksum(std::string_view bytes) noexcept { return hash_text(bytes); }

} // namespace detail

std::uint64_t hash(const world& of) {
    detail::require(
        detail::this_thread.innermost == nullptr || detail::rule_against_change(of.storage()) == nullptr,
        "a hash needs the world to itself: take it between ticks, or in a system that takes the whole world");
    return detail::hasher(detail::registry_of(of)).run();
}

std::uint64_t hash(const app_ref& of) { return hash(of.world()); }

} // namespace takt
