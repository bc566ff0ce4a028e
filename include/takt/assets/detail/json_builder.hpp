#pragma once

#include <takt/assets/detail/json.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace takt::detail {

struct json_node;

/// Builds a `json_document` value by value, so that XML and YAML get JSON's readers, limits and messages.
/// After the first fault, such as a limit that is passed, every call does nothing.
class json_builder {
public:
    json_builder(std::string_view file, const json_limits& limits);

    /// The line of the values and faults that follow.
    void set_line(std::size_t line) noexcept { line_ = static_cast<std::uint32_t>(line); }
    /// Names the next value, inside an object.
    void key(std::string_view name);

    void null();
    void boolean(bool value);
    void number(double value); ///< Must be finite.
    void whole(std::int64_t value);
    void string(std::string_view value);
    void open(json_kind array_or_object);
    void close();
    /// Adds a value of another document with all that it holds.
    void copy(json_value value);

    /// Identifies the next value, for `repeat`.
    [[nodiscard]] std::size_t next_index() const noexcept;
    /// Adds an earlier value again. Its values and its text count towards the limits again.
    void repeat(std::size_t index);

    void fail(std::string_view cause);
    [[nodiscard]] bool failed() const noexcept;
    /// Needs one whole value, or a fault.
    result<json_document> finish();

private:
    json_node* add(json_kind kind);
    bool spend(std::size_t bytes);

    std::shared_ptr<json_tree> tree_;
    json_limits limits_;
    std::vector<std::size_t> open_;
    std::string key_;
    std::size_t text_bytes_ = 0;
    std::uint32_t line_ = 1;
};

} // namespace takt::detail
