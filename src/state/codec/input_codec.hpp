#pragma once

#include <takt/base/precondition.hpp>
#include <takt/base/type_info.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace takt::detail {

/// One type of input, to and from its portable bytes. An app keeps inputs as a vector with an element for each player.
class input_codec {
public:
    /// A type that cannot be encoded is a broken precondition.
    explicit input_codec(const type_info& vector_type);

    [[nodiscard]] const type_info& vector_type() const noexcept { return *vector_; }
    [[nodiscard]] const type_info& type() const noexcept { return vector_->sequence->element(); }
    [[nodiscard]] std::uint32_t layout() const;

    /// Replaces `out`.
    void encode(const void* value, std::string& out) const;
    /// False unless `bytes` are exactly one value.
    [[nodiscard]] bool decode(std::string_view bytes, void* value) const;
    /// For bytes that `encode` made or `decode` has accepted.
    void decode_trusted(std::string_view bytes, void* value) const;

    [[nodiscard]] std::size_t size(const void* vector) const noexcept { return vector_->sequence->size(vector); }
    [[nodiscard]] void* element(const void* vector, std::size_t player) const noexcept {
        return static_cast<std::byte*>(vector_->sequence->data(vector)) + player * type().size;
    }
    /// Gives each player the default value, so that members without a description carry nothing over.
    void reset(void* vector, std::size_t players) const;

private:
    const type_info* vector_;
};

} // namespace takt::detail
