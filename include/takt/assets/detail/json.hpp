#pragma once

#include <takt/base/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

// The JSON that every reader of assets is built on. Members keep their order, repeated keys are kept, and each value
// knows its line and path. Parsing takes linear time and does not depend on the locale.
//
//     result<json_document> document = read_json(path);
//     if (!document) return document.error();
//     for (json_value row : document->root()["rows"].array()) total += row["length"].number();
//     if (document->failed()) return document->failure();
//
// A value of the wrong kind does not stop the reader: the document keeps the first fault, and the call gives zero,
// an empty string or an empty range. So a reader is straight-line code with one test before it trusts what it read.
namespace takt::detail {

struct json_limits {
    std::size_t bytes = std::size_t{64} << 20U; ///< At most 1 GiB.
    std::size_t depth = 64;
    std::size_t values = 8'000'000;
    bool relaxed = false; ///< Comments, and a comma before a closing bracket, read as white space.
    /// A string under this key may hold raw line breaks and tabs, which read as spaces.
    std::string_view unescaped_key{};
    bool keeps_digits = false; ///< `text()` gives a number as it was written, for a reader that must round only once.
};

enum class json_kind : std::uint8_t { missing, null, boolean, number, string, array, object };

struct json_tree;

/// A view of one value, or of the place where one is missing. It must not outlive its document; a missing value
/// must not outlive the key it was looked up by either.
class json_value {
public:
    class iterator;

    [[nodiscard]] json_kind kind() const noexcept;
    [[nodiscard]] bool is(json_kind wanted) const noexcept { return kind() == wanted; }
    /// False for a missing value and for null.
    explicit operator bool() const noexcept { return kind() > json_kind::null; }

    /// A member, which may be missing. It is a fault if this value is there but is no object, or if the key repeats
    /// with another value. Visits every member: loop over a large object instead.
    json_value operator[](std::string_view key) const;
    /// An element, which may be missing. Takes time in proportion to `index`.
    [[nodiscard]] json_value at(std::size_t index) const;

    /// Elements or members in the order written, repeated keys too. Other kinds have none.
    [[nodiscard]] iterator begin() const noexcept;
    [[nodiscard]] iterator end() const noexcept;
    [[nodiscard]] std::size_t size() const noexcept;
    /// Of a member; otherwise empty.
    [[nodiscard]] std::string_view key() const noexcept;

    // Each of these records a fault unless the value is of that kind.
    [[nodiscard]] json_value array() const;
    [[nodiscard]] json_value object() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string_view string() const;
    [[nodiscard]] double number() const; ///< Always finite.
    /// A string, or the shortest spelling of a number or boolean.
    [[nodiscard]] std::string text() const;
    /// Takes `5`, `5.0` and `5e0` alike. After a fault it gives the value in range that is nearest to zero.
    [[nodiscard]] std::int64_t whole(std::int64_t lowest, std::int64_t highest) const;

    /// Records a fault at this value, unless the document already has one.
    void fail(std::string_view cause) const;
    /// Records "expected `what`, found ...".
    void expected(std::string_view what) const;
    /// The errors of those two, for a reader that keeps its own. They record nothing.
    [[nodiscard]] error error_here(std::string_view cause) const;
    [[nodiscard]] error error_expecting(std::string_view what) const;
    /// Whether the document has a fault.
    [[nodiscard]] bool failed() const noexcept;

    /// Such as "line 12, frames[3].duration". Takes time in proportion to the values before it.
    [[nodiscard]] std::string place() const;
    [[nodiscard]] std::size_t line() const noexcept;
    /// The same kinds, values, keys and order. Numbers are compared by value.
    [[nodiscard]] bool equals(json_value other) const noexcept;

private:
    friend class json_document;
    json_value(json_tree* tree, std::uint32_t index) noexcept : tree_(tree), index_(index) {}
    [[nodiscard]] json_value absent(std::string_view key, std::size_t element) const noexcept;
    [[nodiscard]] bool expect(json_kind wanted, const char* what) const;

    json_tree* tree_;
    std::uint32_t index_; ///< Of a missing value: the nearest value that is there.
    bool missing_ = false;
    std::string_view missing_key_;
    std::size_t missing_element_ = 0;
};

class json_value::iterator {
public:
    json_value operator*() const noexcept { return {tree_, index_}; }
    iterator& operator++() noexcept;
    bool operator==(const iterator&) const noexcept = default;

private:
    friend class json_value;
    iterator(json_tree* tree, std::uint32_t index) noexcept : tree_(tree), index_(index) {}

    json_tree* tree_;
    std::uint32_t index_;
};

/// Owns the values, and the first fault that a reader found in them. Moving it keeps its views valid.
class json_document {
public:
    explicit json_document(std::shared_ptr<json_tree> tree) noexcept : tree_(std::move(tree)) {}

    [[nodiscard]] json_value root() const noexcept { return {tree_.get(), 0}; }
    [[nodiscard]] std::size_t value_count() const noexcept;
    [[nodiscard]] bool failed() const noexcept { return root().failed(); }
    /// Needs `failed()`.
    [[nodiscard]] const error& failure() const;

private:
    std::shared_ptr<json_tree> tree_;
};

/// `bytes` are decoded as by `decode_text`. `file` names them in errors.
result<json_document> parse_json(std::string_view bytes, std::string_view file = {}, const json_limits& limits = {});
result<json_document> read_json(std::string_view path, const json_limits& limits = {});

/// `text` as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);

} // namespace takt::detail
