#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

// A cache for `type_directory`, for programs with plugins.
namespace takt::detail {

/// Remembers what a search by name found for another shared library's type. Lookups are const and may run on many
/// threads, so an entry is claimed atomically and never changes. When the table is full, searches are just repeated.
class alias_table {
public:
    [[nodiscard]] void* find(const void* key, std::uint32_t bucket) const noexcept {
        for (std::size_t step = 0; step != reach; ++step) {
            const alias& each = aliases_[(bucket + step) % aliases_.size()];
            const void* here = each.key.load(std::memory_order_relaxed);
            if (here == key) return each.found.load(std::memory_order_relaxed);
            if (here == nullptr) break;
        }
        return nullptr;
    }

    /// `found` was made before the lookups began, so there is nothing to publish.
    template <class T>
    T* remember(const void* key, std::uint32_t bucket, T* found) noexcept {
        for (std::size_t step = 0; step != reach; ++step) {
            alias& each = aliases_[(bucket + step) % aliases_.size()];
            const void* here = nullptr;
            if (each.key.compare_exchange_strong(here, key, std::memory_order_relaxed) || here == key) {
                each.found.store(found, std::memory_order_relaxed);
                break;
            }
        }
        return found;
    }

    /// Not while lookups run.
    void clear() noexcept {
        for (alias& each : aliases_) {
            each.key.store(nullptr, std::memory_order_relaxed);
            each.found.store(nullptr, std::memory_order_relaxed);
        }
    }

private:
    struct alias {
        std::atomic<const void*> key{nullptr};
        std::atomic<void*> found{nullptr};
    };

    static constexpr std::size_t reach = 16;
    std::array<alias, 128> aliases_{};
};

} // namespace takt::detail
