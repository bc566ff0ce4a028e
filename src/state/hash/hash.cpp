#include "hash_stream.hpp"
#include "state/codec/page_encoder.hpp"

#include "ecs/validate.hpp"
#include "ecs/world_view.hpp"
#include <takt/app/app_ref.hpp>
#include <takt/math/random.hpp>
#include <takt/state/hash.hpp>

#include <array>
#include <cstring>

// Pages are hashed one by one and their hashes are added up, as are those of columns and resource slots. A sum needs no
// order, and lets one page be taken out and put back.
namespace takt {
namespace detail {
namespace {

/// What one world's hashes reuse, so that a warmed-up hash allocates nothing.
struct hash_cache {
    struct group_entry {
        std::array<std::uint64_t, group_pages> pages{};
        std::uint64_t sum = 0;
    };
    struct column_entry {
        std::unique_ptr<page_encoder<hash_encoding>> encoder; ///< Null until the column has had a value.
        std::vector<owned<group_entry>> groups;               ///< Null for those that never had a value.
    };

    std::vector<column_entry> columns;
    std::vector<std::uint64_t> resources;
    std::vector<std::uint64_t> shapes;
    std::vector<std::byte> bytes;
};

std::uint64_t bind(std::uint64_t a, std::uint64_t b) noexcept { return rng(a).fork(b).next(); }
std::uint64_t hash_text(std::string_view text) noexcept { return XXH3_64bits(text.data(), text.size()); }

void require_hashable(const type_info& type, bool named) {
    std::string part = undescribed_part(type);
    if (part.empty() && !named) part = missing_name(type);
    if (!part.empty()) fail("a hash covers all state, but " + part + or_make_transient(type));
}

void require_encoded(bool encoded, const type_info& type) {
    if (!encoded) fail("a hash covers all state, but a value of '" + type.display_name() + "' " + holds_no_alternative);
}

// Release 1 could hash a world whose entities had been spawned with a map, say, and had lost it since.
std::string_view name_in_shape(const column& values) {
    return has_loose_name(values.type) ? std::string_view() : values.name;
}

class hasher {
public:
    explicit hasher(world_view world) : world_(world), cache_(cache_of(world)) {}

    std::uint64_t run() {
        cache_.resources.resize(world_.resources().size());
        cache_.columns.resize(world_.columns().size());
        while (cache_.shapes.size() != world_.shape_count()) {
            std::uint64_t sum = cache_.shapes.empty() ? 0 : 1;
            for (const std::uint32_t number : world_.shape_columns(static_cast<std::uint32_t>(cache_.shapes.size())))
                sum += hash_text(name_in_shape(*world_.columns()[number]));
            cache_.shapes.push_back(sum);
        }
        std::uint64_t sum = 0;
        for (const column* values : world_.columns())
            if (values->state) sum += hash_column(*values);
        for (const resource_slot* value : world_.resources())
            if (value->state && value->value != nullptr) sum += hash_slot(*value);
        return bind(sum, world_.size());
    }

private:
    static hash_cache& cache_of(world_view world) {
        if (!world.hash_cache()) world.hash_cache() = std::make_shared<hash_cache>();
        return *static_cast<hash_cache*>(world.hash_cache().get());
    }

    std::uint64_t hash_slot(const resource_slot& value) {
        std::uint64_t& known = cache_.resources[value.number];
        if (world_view::unhashed(value)) {
            known = hash_content(value);
            world_view::mark_hashed(value);
        }
#if TAKT_CHECKED
        if (known != hash_content(value)) fail_stale_write(value.type);
#endif
        return known;
    }

    std::uint64_t hash_content(const resource_slot& value) {
        if (const external_image* image = external_in(value); image != nullptr && image->hash)
            return bind(hash_text(value.name) + 16, *image->hash);
        if (!value.plain_data || value.name.empty()) require_hashable(value.type, !value.name.empty());
        hash_stream stream(cache_.bytes);
        require_encoded(value_encoder<hash_encoding, hash_stream>(stream).write({&value.type, value.value}),
                        value.type);
        return bind(hash_text(value.name) + 8 + static_cast<unsigned>(value.kind), stream.finish());
    }

    std::uint64_t hash_column(const column& values) {
        const bool ids = values.kind == column_kind::living;
        std::vector<owned<hash_cache::group_entry>>& known = cache_.columns[values.number].groups;
        std::uint64_t sum = 0;
        bool any = false;
        for (std::uint32_t index = 0; index != world_.group_count(); ++index) {
            const std::uint64_t occupied = ids ? world_.used_pages(index) : values.groups[index]->occupied();
            if (occupied == 0) continue;
            any = true;
            if (known.size() <= index) known.resize(index + std::size_t{1});
            if (!known[index]) known[index] = make_owned<hash_cache::group_entry>(world_.memory());
#if TAKT_CHECKED
            for_each_bit(occupied & ~world_view::unhashed(values, index), [&](unsigned at) {
                const std::uint32_t page = index * group_pages + at;
                if (bind_page(page, values.cell_of(page), hash_content(values, page)) != known[index]->pages[at])
                    fail_stale_write(values.type);
            });
#endif
            if (world_view::unhashed(values, index) != 0) rehash(values, index, occupied, *known[index]);
            sum += known[index]->sum;
        }
        return any ? bind(hash_text(values.name) + static_cast<unsigned>(values.kind), sum) : 0;
    }

    // Binding is a chain of multiplications. In a loop of their own, those of several pages overlap.
    void rehash(const column& values, std::uint32_t index, std::uint64_t occupied, hash_cache::group_entry& known) {
        const group& pages = *values.groups[index];
        const std::uint64_t unhashed = world_view::unhashed(values, index);
        std::uint64_t contents[group_pages];
        const auto& encoder = cache_.columns[values.number].encoder;
        for_each_bit(unhashed & occupied, [&](unsigned at) {
            contents[at] = encoder && encoder->is_encoded(pages.cell_at(at))
                               ? XXH3_64bits(pages.cell_at(at).data, encoder->page_size())
                               : hash_content(values, index * group_pages + at);
        });
        std::uint64_t sum = known.sum;
        for_each_bit(unhashed, [&](unsigned at) {
            const std::uint64_t now =
                (occupied & bit_at(at)) != 0 ? bind_page(index * group_pages + at, pages.cell_at(at), contents[at]) : 0;
            sum += now - std::exchange(known.pages[at], now);
        });
        known.sum = sum;
        world_view::mark_hashed(values, index);
    }

    static std::uint64_t bind_page(std::uint32_t page, const cell& slots, std::uint64_t content) noexcept {
        return bind(bind(page, slots.mask), content);
    }

    TAKT_DETAIL_NOINLINE std::uint64_t hash_content(const column& values, std::uint32_t page) {
        return values.kind == column_kind::living ? hash_ids(page) : hash_values(values, values.cell_of(page));
    }

    [[nodiscard]] std::uint64_t hash_ids(std::uint32_t page) const noexcept {
        return XXH3_64bits(world_.generations(page).data(), world_.generations(page).size_bytes()) +
               cache_.shapes[world_.shape_of(page)];
    }

    std::uint64_t hash_values(const column& values, const cell& page) {
        if (values.kind == column_kind::marks) return 0;
        auto& encoder = cache_.columns[values.number].encoder;
        if (!encoder) {
            require_hashable(values.type, !values.name.empty());
            encoder = std::make_unique<page_encoder<hash_encoding>>(values, page);
        }
        if (values.tag) return 0;
        hash_stream stream(cache_.bytes);
        require_encoded(encoder->write(page, stream), values.type);
        return stream.finish();
    }

    world_view world_;
    hash_cache& cache_;
};

} // namespace
} // namespace detail

std::uint64_t hash(const world& of) {
    detail::require(
        detail::world_view(of).has_it_alone(),
        "a hash needs the world to itself: take it between ticks, or in a system that takes the whole world");
    detail::world_view(of).read_externals(detail::external_reading::hash);
    const auto alone = detail::world_view(of).flush_writes(detail::open_writes::end);
    return detail::hasher(detail::world_view(of)).run();
}

std::uint64_t hash(const app_ref& of) { return hash(of.world()); }

} // namespace takt
