#pragma once

#include <takt/events/detail/bus_core.hpp>

#include <cstddef>

namespace takt::detail {

/// A growing array of events of one type. It keeps its memory when cleared.
class event_buffer : public event_queue {
public:
    explicit event_buffer(const type_info& type) noexcept : type_(&type) {}
    event_buffer(const event_buffer&) = delete;
    event_buffer& operator=(const event_buffer&) = delete;
    ~event_buffer();

    [[nodiscard]] const type_info& type() const noexcept { return *type_; }
    [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::size_t>(end - begin_) / type_->size; }
    [[nodiscard]] std::byte* at(std::size_t index) const noexcept { return begin_ + index * type_->size; }

    /// Makes room for at least one more event.
    void open() {
        if (end == limit) grow();
    }
    /// Moves an event in. There must be room.
    void push(void* event);
    void clear() noexcept;
    void swap(event_buffer& other) noexcept;

private:
    void grow();

    const type_info* type_;
    std::byte* begin_ = nullptr;
};

} // namespace takt::detail
