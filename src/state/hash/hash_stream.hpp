#pragma once

// The sink through which the encoder feeds XXH3. Long runs of bytes are hashed where they lie, and short ones are
// gathered first. The result is XXH3 of all the bytes, however they were cut.

#include "state/codec/xxh3.hpp"

#include <takt/base/detail/config.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace takt::detail {

class hash_stream {
public:
    static constexpr std::size_t least_buffer = 16384;

    /// `buffer` is scratch space, which keeps its size for the next stream.
    explicit hash_stream(std::vector<std::byte>& buffer) : buffer_(buffer) {
        if (buffer_.empty()) buffer_.resize(least_buffer);
    }

    static void expect(std::size_t /*size*/) noexcept {}
    void append(const void* bytes, std::size_t size) {
        if (size < long_run) {
            std::memcpy(extend(size), bytes, size);
        } else {
            flush();
            update(bytes, size);
        }
    }
    [[nodiscard]] std::byte* extend(std::size_t size) {
        if (size > buffer_.size() - used_) [[unlikely]] {
            flush();
            if (size > buffer_.size()) buffer_.resize(size);
        }
        used_ += size;
        return buffer_.data() + used_ - size;
    }

    [[nodiscard]] std::uint64_t finish() noexcept {
        if (!started_) return XXH3_64bits(buffer_.data(), used_);
        flush();
        return XXH3_64bits_digest(&state_);
    }

private:
    static constexpr std::size_t long_run = 2048;

    void flush() noexcept {
        if (used_ != 0) update(buffer_.data(), used_);
        used_ = 0;
    }
    TAKT_DETAIL_NOINLINE void update(const void* bytes, std::size_t size) noexcept {
        if (!started_) XXH3_64bits_reset(&state_);
        started_ = true;
        XXH3_64bits_update(&state_, bytes, size);
    }

    XXH3_state_t state_; ///< Not set until the stream has started.
    std::vector<std::byte>& buffer_;
    std::size_t used_ = 0;
    bool started_ = false;
};

} // namespace takt::detail
