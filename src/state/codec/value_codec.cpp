#include "value_codec.hpp"

#include "checksum.hpp"
#include "type_table.hpp"
#include "value_encoder.hpp"

namespace takt::detail {
namespace {

/// Reads what `save_encoding` writes, from bytes that may hold anything.
class value_decoder {
public:
    explicit value_decoder(byte_reader& in) noexcept : in_(in) {}

    bool operator()(mutable_opaque /*value*/) const noexcept { return false; }

    bool operator()(mutable_scalar scalar) {
        const std::string_view bytes = in_.take(scalar.size());
        if (!in_ || !saves::is_valid_leaf(scalar.kind(), &bytes.front())) return false;
        std::memcpy(scalar.address, bytes.data(), bytes.size());
        return true;
    }

    bool operator()(mutable_text text) {
        text.assign(in_.text());
        return static_cast<bool>(in_);
    }

    bool operator()(mutable_list list) {
        const std::size_t count = list.is_array()      ? list.size()
                                  : list.is_optional() ? in_.fixed<std::uint8_t>()
                                                       : in_.count(1);
        if (!in_ || depth_ == deepest_value || (list.is_optional() && count > 1)) return false;
        if (list.is_array() && count == 0) return take_empty_mark();
        return list.assign(count, [&](mutable_value element) { return inside(element); });
    }

    bool operator()(mutable_record record) {
        if (depth_ == deepest_value) return false;
        if (record.size() == 0) return take_empty_mark();
        return record.for_each([&](const char*, mutable_value field) { return inside(field); });
    }

    bool operator()(mutable_choice choice) {
        const auto index = in_.fixed<std::uint32_t>();
        return in_ && depth_ != deepest_value && index < choice.size() && inside(choice.select(index));
    }

    bool read(mutable_value value) {
        return walk(value, *this, [](const std::string&) { return false; });
    }

private:
    bool take_empty_mark() noexcept { return in_.fixed<std::uint8_t>() == 0 && in_; }

    bool inside(mutable_value part) {
        ++depth_;
        const bool whole = read(part);
        --depth_;
        return whole;
    }

    byte_reader& in_;
    unsigned depth_ = 0;
};

/// The type of an element or alternative of `type` that a load could not make, or null.
const type_info* part_without_default(const type_info& type) {
    using found = const type_info*;
    const auto in_choice = [](const_choice choice) -> found {
        for (std::size_t i = 0; i != choice.size(); ++i)
            if (!choice.can_select(i)) return &choice.alternative_type(i);
        return nullptr;
    };
    return walk_type(type, cases{[](const_list list) -> found {
                                     return list.is_array() || list.can_resize() ? nullptr : &list.element_type();
                                 },
                                 in_choice, [](const auto&) -> found { return nullptr; }});
}

} // namespace

std::string codec_obstacle(const type_info& type) {
    if (std::string part = undescribed_part(type); !part.empty()) return part;
    const auto found = find_part(type, [](const type_info& part) { return part_without_default(part) != nullptr; });
    if (!found) return {};
    return "type '" + part_without_default(*found->type)->display_name() + "' (in " + type.display_name() +
           ") has no default constructor";
}

bool encode_value(const type_info& type, const void* value, std::string& out) {
    string_sink sink{out};
    const bool fits = value_encoder<save_encoding, string_sink>(sink).write({&type, value});
    sink.flush();
    return fits;
}

bool decode_value(const type_info& type, void* value, std::string_view& bytes) {
    byte_reader in(bytes);
    if (!value_decoder(in).read({&type, value})) return false;
    bytes = in.rest();
    return true;
}

std::uint64_t layout_hash(const type_info& type) {
    saves::type_table_writer table;
    std::string bytes;
    put(bytes, table.add(type));
    table.write(bytes);
    return checksum(bytes);
}

} // namespace takt::detail
