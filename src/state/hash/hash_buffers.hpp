#pragma once

// Scratch space for each thread that works on a hash. The caller sizes it beforehand, so the others never allocate.
// `takt::hash` keeps one set for a world.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

namespace takt::detail {

class hash_buffers {
    struct alignas(128) buffer {
        std::atomic<bool> lent{false};
        std::vector<std::byte> bytes;
    };

public:
    explicit hash_buffers(unsigned threads) : buffers_(std::max(threads, 1U)) {}

    /// Only while none is lent.
    void reserve(std::size_t size) {
        for (buffer& each : buffers_)
            if (each.bytes.size() < size) each.bytes.resize(size);
    }

    /// One buffer, for as long as this lives. If a host runs more threads than it said, it waits for one.
    class loan {
    public:
        explicit loan(hash_buffers& from) noexcept : mine_(from.buffers_.data()) {
            while (mine_->lent.load(std::memory_order_relaxed) || mine_->lent.exchange(true, std::memory_order_acquire))
                mine_ = mine_ == &from.buffers_.back() ? from.buffers_.data() : mine_ + 1;
        }
        loan(const loan&) = delete;
        loan& operator=(const loan&) = delete;
        ~loan() { mine_->lent.store(false, std::memory_order_release); }

        [[nodiscard]] std::vector<std::byte>& bytes() const noexcept { return mine_->bytes; }

    private:
        buffer* mine_;
    };

private:
    std::vector<buffer> buffers_;
};

} // namespace takt::detail
