#include "hash_buffers.hpp"
#include "hash_stream.hpp"
#include "state/codec/page_encoder.hpp"

#include "ecs/snapshot/page_plan.hpp"
#include "ecs/validate.hpp"
#include "ecs/world_view.hpp"
#include <takt/app/app_ref.hpp>
#include <takt/jobs/executor.hpp>
#include <takt/math/random.hpp>
#include <takt/state/hash.hpp>

#include <array>
#include <atomic>
#include <cstring>

// Pages are hashed one by one and their hashes are added up, as are those of columns and resource slots. A sum needs no
// order, and lets one page be taken out and put back.
namespace takt {
namespace detail {
namespace {

/// What one world's hashes reuse, so that a warmed-up hash allocates nothing.
struct hash_cache {
    struct group_entry {
        std::atomic<std::uint64_t> sum{0}; ///< Two threads may each have some of the pages.
        std::array<std::uint64_t, group_pages> pages{};
    };
    struct column_entry {
        std::unique_ptr<page_encoder<hash_encoding>> encoder; ///< Null until the column has had a value.
        std::vector<owned<group_entry>> groups;               ///< Null for those that never had a value.
        bool needs_caller = false;
        std::optional<std::uint64_t> sum; ///< Of its groups, if it has a value.
    };

    explicit hash_cache(world_view world)
        : plan(world.memory()), buffers(world.storage().pool != nullptr ? world.storage().pool->thread_count() : 1) {}

    std::vector<column_entry> columns;
    std::vector<std::uint64_t> resources;
    std::vector<std::uint64_t> shapes;
    std::vector<std::byte> bytes; ///< For what is hashed outside the plan.
    page_plan plan;
    hash_buffers buffers;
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

// Whether hashing a part of a value may fail, allocate, run a user's conversion, write to memory that values share, or
// recurse down a long chain of pointers.
bool needs_caller(const type_info& part) noexcept {
    if (part.size > hash_stream::least_buffer / 4 || is_paged(part)) return true;
    switch (part.kind) {
    case type_kind::string:
    case type_kind::array:
    case type_kind::vector:
    case type_kind::structure: return false;
    case type_kind::optional: return !part.life.trivial;
    default: return form_of(part.kind) != value_form::scalar;
    }
}

// In bytes that could be copied meanwhile, roughly.
std::size_t cost_of_a_page(const column& values) noexcept {
    if (values.kind == column_kind::living) return 2 * sizeof(std::uint32_t) * page_slots;
    return values.tag ? 128 : std::size_t{values.type.size} * page_slots * (values.bits_suffice ? 2 : 8);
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
        std::uint64_t sum = hash_columns();
        for (const resource_slot* value : world_.resources())
            if (value->state && value->value != nullptr) sum += hash_slot(*value);
        return bind(sum, world_.size());
    }

private:
    static hash_cache& cache_of(world_view world) {
        if (!world.hash_cache()) world.hash_cache() = std::make_shared<hash_cache>(world);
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

    std::uint64_t hash_columns() {
        cache_.plan.clear();
        for (const column* values : world_.columns())
            if (values->state) plan_column(*values);
        cache_.plan.run(world_.storage(), [this](const page_plan::share& mine) {
            const hash_buffers::loan buffer(cache_.buffers);
            mine.for_each([&](const page_plan::task& next) { rehash(next, buffer.bytes()); });
        });
        for (const page_plan::task& done : cache_.plan.tasks()) {
            *cache_.columns[done.values->number].sum += entry_of(done).sum.load(std::memory_order_relaxed);
            world_view::mark_hashed(*done.values, done.group_index);
        }
        std::uint64_t sum = 0;
        for (const column* values : world_.columns())
            if (const std::optional<std::uint64_t>& pages = cache_.columns[values->number].sum)
                sum += bind(hash_text(values->name) + static_cast<unsigned>(values->kind), *pages);
        return sum;
    }

    // Plans the written groups, and sums up the others.
    void plan_column(const column& values) {
        hash_cache::column_entry& kept = cache_.columns[values.number];
        std::uint64_t sum = 0;
        bool any = false;
        for (std::uint32_t index = 0; index != world_.group_count(); ++index) {
            const std::uint64_t occupied = occupied_pages(values, index);
            if (occupied == 0) continue;
            any = true;
            if (kept.groups.size() <= index) kept.groups.resize(index + std::size_t{1});
            owned<hash_cache::group_entry>& known = kept.groups[index];
            if (!known) known = make_owned<hash_cache::group_entry>(world_.memory());
            const std::uint64_t unhashed = world_view::unhashed(values, index);
#if TAKT_CHECKED
            for_each_bit(occupied & ~unhashed, [&](unsigned at) {
                const std::uint32_t page = index * group_pages + at;
                if (bind_page(page, values.cell_of(page), hash_content(values, page, cache_.bytes)) != known->pages[at])
                    fail_stale_write(values.type);
            });
#endif
            if (unhashed != 0) {
                if (!kept.encoder) make_encoder(values, values.groups[index]->cell_at(lowest_bit(occupied)));
                const page_plan::task written{&values, index, unhashed, known.get()};
                if (!kept.needs_caller) {
                    cache_.plan.add(written, cost_of_a_page(values));
                    continue;
                }
                rehash(written, cache_.bytes);
                world_view::mark_hashed(values, index);
            }
            sum += known->sum.load(std::memory_order_relaxed);
        }
        kept.sum = any ? std::optional(sum) : std::nullopt;
    }

    void make_encoder(const column& values, const cell& sample) {
        if (values.kind == column_kind::living || values.kind == column_kind::marks) return;
        require_hashable(values.type, !values.name.empty());
        hash_cache::column_entry& kept = cache_.columns[values.number];
        kept.needs_caller = find_part(values.type, needs_caller).has_value();
        if (!kept.needs_caller)
            cache_.buffers.reserve(std::max(hash_stream::least_buffer, std::size_t{values.type.size} * page_slots));
        kept.encoder = std::make_unique<page_encoder<hash_encoding>>(values, sample);
    }

    [[nodiscard]] std::uint64_t occupied_pages(const column& values, std::uint32_t index) const noexcept {
        return values.kind == column_kind::living ? world_.used_pages(index) : values.groups[index]->occupied();
    }
    static hash_cache::group_entry& entry_of(const page_plan::task& task) noexcept {
        return *static_cast<hash_cache::group_entry*>(task.with);
    }

    // Binding is a chain of multiplications. In a loop of their own, those of several pages overlap.
    void rehash(const page_plan::task& task, std::vector<std::byte>& buffer) const {
        const column& values = *task.values;
        const group& pages = *values.groups[task.group_index];
        const std::uint64_t occupied = occupied_pages(values, task.group_index);
        const std::uint32_t base = task.group_index * group_pages;
        std::uint64_t contents[group_pages];
        const auto& encoder = cache_.columns[values.number].encoder;
        for_each_bit(task.pages & occupied, [&](unsigned at) {
            contents[at] = encoder && encoder->is_encoded(pages.cell_at(at))
                               ? XXH3_64bits(pages.cell_at(at).data, encoder->page_size())
                               : hash_content(values, base + at, buffer);
        });
        hash_cache::group_entry& known = entry_of(task);
        std::uint64_t change = 0;
        for_each_bit(task.pages, [&](unsigned at) {
            const std::uint64_t now =
                (occupied & bit_at(at)) != 0 ? bind_page(base + at, pages.cell_at(at), contents[at]) : 0;
            change += now - std::exchange(known.pages[at], now);
        });
        known.sum.fetch_add(change, std::memory_order_relaxed);
    }

    static std::uint64_t bind_page(std::uint32_t page, const cell& slots, std::uint64_t content) noexcept {
        return bind(bind(page, slots.mask), content);
    }

    TAKT_DETAIL_NOINLINE std::uint64_t hash_content(const column& values, std::uint32_t page,
                                                    std::vector<std::byte>& buffer) const {
        if (values.kind == column_kind::living) return hash_ids(page);
        if (values.tag) return 0;
        hash_stream stream(buffer);
        require_encoded(cache_.columns[values.number].encoder->write(values.cell_of(page), stream), values.type);
        return stream.finish();
    }

    [[nodiscard]] std::uint64_t hash_ids(std::uint32_t page) const noexcept {
        return XXH3_64bits(world_.generations(page).data(), world_.generations(page).size_bytes()) +
               cache_.shapes[world_.shape_of(page)];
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

std::uint64_t hash(const snapshot& of) {
    world aside;
    aside.restore(of);
    return hash(aside);
}

} // namespace takt
