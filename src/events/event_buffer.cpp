#include "event_buffer.hpp"

#include <cstring>
#include <new>
#include <utility>

namespace takt::detail {

event_buffer::~event_buffer() {
    clear();
    ::operator delete(begin_, std::align_val_t{type_->alignment});
}

void event_buffer::push(void* event) {
    if (type_->life.trivial)
        std::memcpy(end, event, type_->size);
    else
        type_->life.move(end, event);
    end += type_->size;
}

void event_buffer::clear() noexcept {
    if (!type_->life.trivial)
        for (std::byte* event = begin_; event != end; event += type_->size) type_->life.destroy(event);
    end = begin_;
}

void event_buffer::swap(event_buffer& other) noexcept {
    std::swap(begin_, other.begin_);
    std::swap(end, other.end);
    std::swap(limit, other.limit);
}

void event_buffer::grow() {
    event_buffer larger(*type_);
    const auto used = static_cast<std::size_t>(end - begin_);
    const std::size_t capacity = used != 0 ? used * 2 : type_->size;
    larger.end = larger.begin_ = static_cast<std::byte*>(::operator new(capacity, std::align_val_t{type_->alignment}));
    larger.limit = larger.begin_ + capacity;
    if (type_->life.trivial && used != 0) {
        std::memcpy(larger.begin_, begin_, used);
        larger.end += used;
    } else {
        for (std::byte* event = begin_; event != end; event += type_->size) larger.push(event);
    }
    swap(larger);
}

} // namespace takt::detail
