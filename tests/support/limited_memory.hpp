#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <new>
#include <utility>

namespace support {

/// Counts what a world allocates, can refuse one allocation, and fails the test if anything is never freed.
class limited_memory final : public std::pmr::memory_resource {
public:
    limited_memory() = default;
    limited_memory(const limited_memory&) = delete;
    limited_memory& operator=(const limited_memory&) = delete;
    ~limited_memory() override { EXPECT_EQ(bytes, 0U) << "bytes were never freed"; }

    std::size_t bytes = 0;
    std::size_t allocations = 0;
    /// How many allocations succeed before one throws. Negative for all.
    int fail_after = -1;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (std::exchange(fail_after, std::max(fail_after - 1, -1)) == 0) throw std::bad_alloc();
        ++allocations;
        bytes += size;
        return ::operator new(size, std::align_val_t{alignment});
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        ::operator delete(block, std::align_val_t{alignment});
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

} // namespace support
