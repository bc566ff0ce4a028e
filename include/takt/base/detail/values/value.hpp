#pragma once

// A value whose type is known only at run time, and the room for temporary ones.
// The walker and its views are made of these.

#include <takt/base/type_info.hpp>

#include <string>
#include <utility>

namespace takt::detail {

enum class value_form : std::uint8_t {
    opaque,
    scalar, ///< A bool, a number or an entity.
    text,
    list,   ///< Elements of one type.
    record, ///< Named fields.
    choice, ///< One of several named alternatives.
};

constexpr value_form form_of(type_kind kind) noexcept {
    switch (kind) {
    case type_kind::opaque:
    case type_kind::converted: break; // a walk shows its stored type instead
    case type_kind::boolean:
    case type_kind::signed_integer:
    case type_kind::unsigned_integer:
    case type_kind::floating:
    case type_kind::entity: return value_form::scalar;
    case type_kind::string: return value_form::text;
    case type_kind::array:
    case type_kind::vector:
    case type_kind::optional:
    case type_kind::list:
    case type_kind::set:
    case type_kind::map: return value_form::list;
    case type_kind::variant: return value_form::choice;
    case type_kind::structure: return value_form::record;
    }
    return value_form::opaque;
}

/// Such as "f32", "string" or "vector". Empty for a kind whose types have names of their own.
[[nodiscard]] std::string kind_name(type_kind kind, std::size_t size);

/// An integer or a bool of `size` bytes, extended to 64 bits.
[[nodiscard]] std::int64_t integer_at(type_kind kind, std::size_t size, const void* bytes) noexcept;

/// A value of a type that is known at run time. `Void` is `const void` to read it, and `void` to change it.
template <class Void>
struct basic_value {
    const type_info* type;
    Void* address;
};
using const_value = basic_value<const void>;
using mutable_value = basic_value<void>;

/// The bulk path: elements that lie in a row in memory, `element->size` bytes apart.
template <class Void>
struct basic_block {
    const type_info* element;
    Void* first;
    std::size_t count;

    [[nodiscard]] basic_value<Void> operator[](std::size_t index) const noexcept {
        using byte = std::conditional_t<std::is_const_v<Void>, const std::byte, std::byte>;
        return {element, static_cast<byte*>(first) + index * element->size};
    }
};
using const_block = basic_block<const void>;
using mutable_block = basic_block<void>;

/// Memory from a free list of the calling thread, so that a walk allocates only past its high-water mark.
class borrowed_memory {
public:
    borrowed_memory() noexcept = default;
    explicit borrowed_memory(std::size_t size, std::size_t alignment = alignof(void*));
    borrowed_memory(borrowed_memory&& other) noexcept
        : block_(std::exchange(other.block_, nullptr)), data_(other.data_) {}
    borrowed_memory& operator=(borrowed_memory&& other) noexcept {
        std::swap(block_, other.block_);
        std::swap(data_, other.data_);
        return *this;
    }
    ~borrowed_memory() {
        if (block_ != nullptr) give_back();
    }

    [[nodiscard]] void* data() const noexcept { return data_; }

private:
    void give_back() noexcept;

    void* block_ = nullptr;
    void* data_ = nullptr;
};

/// Holds no or one value.
class temporary_value {
public:
    explicit temporary_value(const type_info& type) : type_(type), memory_(type.size, type.alignment) {}
    temporary_value(const temporary_value&) = delete;
    temporary_value& operator=(const temporary_value&) = delete;
    ~temporary_value() { reset(); }

    /// Replaces the value by the one that `construct(address)` makes.
    template <class Construct>
    mutable_value make(Construct construct) {
        reset();
        construct(memory_.data());
        made_ = true;
        return get();
    }
    /// The type has a default constructor.
    mutable_value make_default() { return make(type_.life.construct); }
    /// Where the value is, or would be.
    [[nodiscard]] void* room() const noexcept { return memory_.data(); }
    /// The address is null without a value.
    [[nodiscard]] mutable_value get() const noexcept { return {&type_, made_ ? memory_.data() : nullptr}; }

private:
    void reset() noexcept {
        if (std::exchange(made_, false) && !type_.life.trivial) type_.life.destroy(memory_.data());
    }

    const type_info& type_;
    borrowed_memory memory_;
    bool made_ = false;
};

/// The stored form of a value of the kind `converted`. It has none if that value's address is null.
class stored_copy : public temporary_value {
public:
    explicit stored_copy(const_value of) : temporary_value(of.type->conversion->stored()), how_(*of.type->conversion) {
        if (of.address != nullptr) make([&](void* at) { how_.to_stored(of.address, at); });
    }

    /// Converts it back, once. Returns why that was refused, and `object` is then unchanged. Null only checks.
    [[nodiscard]] std::string move_to(void* object) const;

private:
    const conversion_info& how_;
};

} // namespace takt::detail
