#pragma once

// A stand-in for a snapshot from before a redefinition, with the values in today's types.
// A restore reads it as it would another world's snapshot.

#include "snapshot_store.hpp"

namespace takt::detail {

class type_catalog;

/// It borrows the images whose types have not changed, so the original outlives it.
class converted_snapshot {
public:
    [[nodiscard]] static bool is_needed(const registry& world, const snapshot_data& from);

    converted_snapshot(registry& world, const snapshot_data& from);
    converted_snapshot(const converted_snapshot&) = delete;
    converted_snapshot& operator=(const converted_snapshot&) = delete;
    ~converted_snapshot() = default;

    [[nodiscard]] const snapshot_data& data() const noexcept { return data_; }

private:
    /// The values that were converted, which end with this.
    struct made_values {
        explicit made_values(std::pmr::memory_resource& from) : memory(&from), all(&from) {}
        made_values(const made_values&) = delete;
        made_values& operator=(const made_values&) = delete;
        ~made_values() {
            for (const auto& [type, value] : all) destroy_value(*type, value);
        }

        std::pmr::monotonic_buffer_resource memory;
        std::pmr::vector<std::pair<const type_info*, void*>> all;
    };

    const image_set& add_set(std::pmr::deque<image_set>& sets, const image_set& old);
    value_image* new_image(const type_info& type, std::size_t count);
    void convert(const image_set& now, void* at, const image_set& old, const void* from);
    group_image* convert_group(const image_set& now, const image_set& old, const group_image& from);

    const type_catalog& catalog_;
    made_values values_;
    snapshot_data data_;
};

} // namespace takt::detail
