#pragma once

#include <cstddef>

namespace takt {

/// A pointer to a `std::pmr::memory_resource`, held without that costly header. Null means the global `operator new`.
/// Takt calls the resource from one thread at a time.
class memory_ref {
public:
    constexpr memory_ref(std::nullptr_t = nullptr) noexcept {}

    template <class Resource>
        requires requires(Resource& r) { r.deallocate(r.allocate(1, 1), 1, 1); }
    memory_ref(Resource* resource) noexcept
        : resource_(resource), call_([](void* self, void* block, std::size_t size, std::size_t alignment) -> void* {
              if (block == nullptr) return static_cast<Resource*>(self)->allocate(size, alignment);
              static_cast<Resource*>(self)->deallocate(block, size, alignment);
              return nullptr;
          }) {}

    /// \cond
    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment) const;
    void deallocate(void* block, std::size_t size, std::size_t alignment) const noexcept;
    /// \endcond

private:
    void* resource_ = nullptr;
    void* (*call_)(void*, void*, std::size_t, std::size_t) = nullptr;
};

} // namespace takt
