#include "input_codec.hpp"

#include "value_codec.hpp"

namespace takt::detail {

input_codec::input_codec(const type_info& vector_type) : vector_(&vector_type) {
    if (const std::string obstacle = codec_obstacle(type()); !obstacle.empty())
        fail("inputs travel by their described fields, but " + obstacle);
}

std::uint32_t input_codec::layout() const { return static_cast<std::uint32_t>(layout_hash(type())); }

void input_codec::encode(const void* value, std::string& out) const {
    out.clear();
    require(encode_value(type(), value, out), "an input is nested too deeply, or is too long, to be encoded");
}

bool input_codec::decode(std::string_view bytes, void* value) const {
    return decode_value(type(), value, bytes) && bytes.empty();
}

void input_codec::decode_trusted(std::string_view bytes, void* value) const {
    require(decode(bytes, value), "an input's bytes are read back as they were written");
}

void input_codec::reset(void* vector, std::size_t players) const {
    vector_->sequence->resize(vector, 0);
    vector_->sequence->resize(vector, players);
}

} // namespace takt::detail
