#include "hash_stream.hpp"
#include "state/codec/value_encoder.hpp"

#include <takt/base/detail/scope_guard.hpp>

namespace takt::detail {

std::uint64_t hash_of_pages(const const_list& paged) {
    // Taken out while it is in use, since an element may hold a paged vector too.
    thread_local std::vector<std::byte> spare_buffer;
    std::vector<std::byte> buffer = std::move(spare_buffer);
    const scope_guard put_back([&] { spare_buffer = std::move(buffer); });
    return paged.pages()->hash([&](const void* first, std::size_t count) {
        hash_stream stream(buffer);
        element_cursor page({&paged.element_type(), first, count});
        if (!value_encoder<hash_encoding, hash_stream>(stream).write_elements(page))
            fail("a hash covers all state, but an element of '" + paged.type.display_name() + "' " +
                 holds_no_alternative);
        return stream.finish();
    });
}

} // namespace takt::detail
