#include "handles.hpp"

#include "ecs/world_view.hpp"

#include <cstring>

namespace takt::detail::c {
namespace {

static_assert(std::extent_v<decltype(takt_page::columns)> == max_terms);
static_assert(sizeof(query_cursor) <= sizeof(takt_page::cursor) && std::is_trivially_copyable_v<query_cursor>);

const dynamic_query& query_of(const takt_query* handle) {
    if (const world_status* const status = given(handle, "the query").status.get()) {
        if (status->ended) raise(TAKT_MISUSE, "the query's world has been destroyed");
        if (status->stepping) raise(TAKT_MISUSE, "while systems run, only the queries that they declare can be used");
    }
    return handle->query.value();
}

void copy_page(const dynamic_page& from, takt_page& to) noexcept {
    to.size = from.size();
    to.mask = from.mask();
    to.first_index = from.first_index();
    takt_column* column = to.columns;
    for (const page_column& each : from.columns()) *column++ = {each.data, each.stride, each.mask};
}

} // namespace
} // namespace takt::detail::c

using namespace takt::detail::c;

takt_status takt_query_create(takt_world* world, const char* text, takt_query** query) {
    return guarded(__func__, [&] {
        takt_query*& out = given(query, "the place for the query");
        takt::dynamic_query made = accepted(takt::make_query(whole(world), text_of(text, "the text")));
        out = new takt_query{std::move(made), world->status};
    });
}

takt_status takt_query_destroy(takt_query* query) {
    return guarded(__func__, [&] {
        if (query != nullptr && !query->status) raise(TAKT_MISUSE, "a system's query ends with the system");
        delete query;
    });
}

takt_status takt_query_count(takt_query* query, size_t* count) {
    return guarded(__func__, [&] { given(count, "the place for the count") = query_of(query).count(); });
}

takt_status takt_query_next(takt_query* query, takt_page* page) {
    return guarded(__func__, [&] {
        takt_page& out = given(page, "the page");
        takt::query_cursor cursor;
        if (out.size != 0) std::memcpy(static_cast<void*>(&cursor), out.cursor, sizeof cursor);
        thread_local takt::dynamic_page found; // clearing a new one would cost as much as the step
        if (query_of(query).next(cursor, found))
            copy_page(found, out);
        else
            out.size = 0;
        std::memcpy(out.cursor, &cursor, sizeof cursor);
    });
}

takt_status takt_query_parallel(takt_query* query, takt_page_function visit, void* user) {
    return guarded(__func__, [&] {
        if (visit == nullptr) raise(TAKT_MISUSE, "the function is null");
        // `visit` may destroy the handle.
        const takt::dynamic_query kept = query_of(query); // NOLINT(performance-unnecessary-copy-initialization)
        const std::shared_ptr<world_status> status = query->status;
        if (status) ++status->loops;
        const takt::detail::scope_guard ended{[&] {
            if (status) --status->loops;
        }};
        kept.par_each_page([&](const takt::dynamic_page& found) {
            takt_page page; // NOLINT(cppcoreguidelines-pro-type-member-init): clearing every column would cost more
            copy_page(found, page);
            call_back("the function for a page", {}, [&] { return visit(&page, user); });
        });
    });
}

takt_status takt_entities_at(takt_world* world, uint32_t first_index, size_t count, takt_entity* found) {
    return guarded(__func__, [&] {
        const takt::detail::world_view view(outline_of(world));
        const std::uint64_t end = std::uint64_t{view.page_end()} * takt::detail::page_slots;
        std::uint64_t index = first_index;
        for (takt_entity& out : given(found, count, "the list")) {
            out = index < end ? takt::entity::from_bits(view.entity_at(static_cast<std::uint32_t>(index)).bits()).bits()
                              : 0;
            ++index;
        }
    });
}
