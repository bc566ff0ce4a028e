#pragma once

#include <cstddef>

// The bulk copy of plain pages, for taking a snapshot and for restoring one.
// Each thread has a copier of its own.
namespace takt::detail {

/// Copies blocks of values, which start at a multiple of 64 bytes and are a multiple of that long. It joins those that
/// follow each other on both sides, since one long copy is much faster than many short. All is done when it goes.
class page_copier {
public:
    /// With `past_the_cache`, the target is written without being read, and evicts nothing that the next tick needs.
    explicit page_copier(bool past_the_cache = false) noexcept : past_the_cache_(past_the_cache) {}
    page_copier(const page_copier&) = delete;
    page_copier& operator=(const page_copier&) = delete;
    ~page_copier();

    void copy(void* to, const void* from, std::size_t size) noexcept {
        if (to != to_ + size_ || from != from_ + size_) {
            flush();
            to_ = static_cast<std::byte*>(to);
            from_ = static_cast<const std::byte*>(from);
        }
        size_ += size;
    }
    /// Reads all that is to be copied, so that it may be written again.
    void flush() noexcept;

private:
    bool past_the_cache_;
    std::byte* to_ = nullptr;
    const std::byte* from_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace takt::detail
