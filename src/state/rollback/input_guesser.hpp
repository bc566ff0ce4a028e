#pragma once

// One type of input with a spare value of it: to check bytes from outside, and to guess a missing input from the last.
// A rollback session and a relay's client each have one.

#include "ecs/storage/resource_slot.hpp"
#include "state/codec/input_codec.hpp"

#include <functional>

namespace takt::detail {

class input_guesser {
public:
    explicit input_guesser(const type_info& vector_type)
        : codec(vector_type), spare_(*std::pmr::new_delete_resource(), vector_type) {
        spare_.set_default();
    }

    /// An input with its default value, valid until the next call of any member.
    [[nodiscard]] void* fresh() {
        codec.reset(spare_.value, 1);
        return codec.element(spare_.value, 0);
    }
    [[nodiscard]] bool is_valid(std::string_view bytes) { return codec.decode(bytes, fresh()); }

    /// `last` is valid, or empty for the default value.
    void guess(std::string_view last, std::string& out) {
        void* value = fresh();
        if (!last.empty()) codec.decode_trusted(last, value);
        if (predictor) predictor(value);
        codec.encode(value, out);
    }

    const input_codec codec;
    std::function<void(void*)> predictor;

private:
    resource_slot spare_;
};

} // namespace takt::detail
