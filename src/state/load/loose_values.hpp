#pragma once

// The values of one component, which a load reads into a row of their own and the restore then moves into the target.
// Through the world that is built aside, each string and container would be copied twice.

#include "ecs/snapshot/packed_column.hpp"

#include <bit>
#include <memory_resource>
#include <vector>

namespace takt::detail::saves {

class loose_values {
public:
    /// Room for a value in each slot of `saved`. The type is not trivial, and has a default constructor.
    loose_values(const type_info& type, std::span<const packed_page> saved, std::pmr::memory_resource& memory)
        : type_(type), memory_(memory), pages_(saved.begin(), saved.end()) {
        for (const packed_page& page : pages_) size_ += bytes_on(page);
        first_ = static_cast<char*>(memory_.allocate(size_, type_.alignment));
        end_ = first_;
        const char* next = first_;
        for (packed_page& page : pages_) {
            page.values = {next, bytes_on(page)};
            next += page.values.size();
        }
    }
    loose_values(const loose_values&) = delete;
    loose_values& operator=(const loose_values&) = delete;
    ~loose_values() {
        for (char* value = first_; value != end_; value += type_.size) type_.life.destroy(value);
        memory_.deallocate(first_, size_, type_.alignment);
    }

    /// Makes the next value.
    [[nodiscard]] void* add_default() {
        type_.life.construct(end_);
        end_ += type_.size;
        return end_ - type_.size;
    }
    /// Once all have been made.
    [[nodiscard]] packed_column column() const noexcept { return {&type_, pages_, true}; }

private:
    [[nodiscard]] std::size_t bytes_on(const packed_page& page) const noexcept {
        return static_cast<std::size_t>(std::popcount(page.mask)) * type_.size;
    }

    const type_info& type_;
    std::pmr::memory_resource& memory_;
    std::vector<packed_page> pages_;
    std::size_t size_ = 0;
    char* first_ = nullptr;
    char* end_ = nullptr;
};

} // namespace takt::detail::saves
