#include "json_tree.hpp"

#include <takt/base/detail/text.hpp>

#include <algorithm>
#include <charconv>

namespace takt::detail {
namespace {

void append_key(std::string& path, std::string_view key) {
    const bool plain = !key.empty() && key.size() <= 40 && std::ranges::all_of(key, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
    });
    if (!plain)
        path += "[" + in_quotes(key) + "]";
    else
        path.append(path.empty() ? "" : ".").append(key);
}

std::string spelling_of(const json_tree& tree, const json_node& node) {
    switch (node.kind) {
    case json_kind::boolean: return node.integer != 0 ? "true" : "false";
    case json_kind::string: return "the string " + in_quotes(tree.view(node.text));
    case json_kind::array: return "an array";
    case json_kind::object: return "an object";
    case json_kind::number: {
        if (node.exact) return std::to_string(node.integer);
        char digits[32];
        return {digits, std::to_chars(digits, digits + sizeof digits, node.real).ptr};
    }
    default: return "null";
    }
}

bool same_content(const json_tree& left, const json_node& a, const json_tree& right, const json_node& b) noexcept {
    if (a.kind != b.kind || a.children != b.children || a.exact != b.exact) return false;
    if (a.kind == json_kind::string) return left.view(a.text) == right.view(b.text);
    return a.kind == json_kind::number && !a.exact ? a.real == b.real : a.integer == b.integer;
}

} // namespace

json_kind json_value::kind() const noexcept { return missing_ ? json_kind::missing : tree_->nodes[index_].kind; }

json_value json_value::absent(std::string_view key, std::size_t element) const noexcept {
    if (missing_) return *this; // The outermost missing value is the one to name.
    json_value nothing = *this;
    nothing.missing_ = true;
    nothing.missing_key_ = key;
    nothing.missing_element_ = element;
    return nothing;
}

json_value json_value::operator[](std::string_view key) const {
    json_value found = absent(key, 0);
    if (!*this || !expect(json_kind::object, "an object")) return found;
    for (const json_value member : *this) {
        if (member.key() != key) continue;
        if (found.missing_)
            found = member;
        else if (!failed() && !member.equals(found))
            member.fail("the key repeats, with another value than on line " + std::to_string(found.line()));
    }
    return found;
}

json_value json_value::at(std::size_t index) const {
    if (!*this || !expect(json_kind::array, "an array") || index >= size()) return absent({}, index);
    iterator element = begin();
    for (; index > 0; --index) ++element;
    return *element;
}

json_value::iterator json_value::begin() const noexcept { return missing_ ? end() : iterator{tree_, index_ + 1}; }
json_value::iterator json_value::end() const noexcept { return {tree_, tree_->nodes[index_].end}; }
std::size_t json_value::size() const noexcept { return missing_ ? 0 : tree_->nodes[index_].children; }

json_value::iterator& json_value::iterator::operator++() noexcept {
    index_ = tree_->nodes[index_].end;
    return *this;
}

std::string_view json_value::key() const noexcept {
    return missing_ ? missing_key_ : tree_->view(tree_->nodes[index_].key);
}

bool json_value::expect(json_kind wanted, const char* what) const {
    if (!is(wanted)) expected(what);
    return is(wanted);
}

json_value json_value::array() const { return expect(json_kind::array, "an array") ? *this : absent({}, 0); }
json_value json_value::object() const { return expect(json_kind::object, "an object") ? *this : absent({}, 0); }

bool json_value::boolean() const {
    return expect(json_kind::boolean, "true or false") && tree_->nodes[index_].integer != 0;
}

std::string_view json_value::string() const {
    return expect(json_kind::string, "a string") ? tree_->view(tree_->nodes[index_].text) : std::string_view{""};
}

double json_value::number() const {
    if (!expect(json_kind::number, "a number")) return 0;
    const json_node& node = tree_->nodes[index_];
    return node.exact ? static_cast<double>(node.integer) : node.real;
}

std::string json_value::text() const {
    if (const auto kept = tree_->digits.find(index_); is(json_kind::number) && kept != tree_->digits.end())
        return std::string{tree_->view(kept->second)};
    if (is(json_kind::number) || is(json_kind::boolean)) return spelling_of(*tree_, tree_->nodes[index_]);
    return std::string{string()};
}

std::int64_t json_value::whole(std::int64_t lowest, std::int64_t highest) const {
    const json_node& node = tree_->nodes[index_];
    if (is(json_kind::number) && node.exact && node.integer >= lowest && node.integer <= highest) return node.integer;
    if (!failed()) expected("a whole number from " + std::to_string(lowest) + " to " + std::to_string(highest));
    return std::max(lowest, std::min(highest, std::int64_t{0}));
}

error json_value::error_here(std::string_view cause) const { return {tree_->file, place(), std::string{cause}}; }

error json_value::error_expecting(std::string_view what) const {
    if (missing_) return error_here("is missing");
    return error_here("expected " + std::string{what} + ", found " + spelling_of(*tree_, tree_->nodes[index_]));
}

void json_value::fail(std::string_view cause) const {
    if (!failed()) tree_->fault = error_here(cause);
}

void json_value::expected(std::string_view what) const {
    if (!failed()) tree_->fault = error_expecting(what);
}

bool json_value::failed() const noexcept { return tree_->fault.has_value(); }
std::size_t json_value::line() const noexcept { return tree_->nodes[index_].line; }

std::string json_value::place() const {
    const std::vector<json_node>& nodes = tree_->nodes;
    std::string path;
    for (std::uint32_t parent = 0; parent != index_;) {
        std::uint32_t child = parent + 1;
        std::size_t position = 0;
        for (; nodes[child].end <= index_; ++position) child = nodes[child].end;
        if (nodes[parent].kind == json_kind::object)
            append_key(path, tree_->view(nodes[child].key));
        else
            path += "[" + std::to_string(position) + "]";
        parent = child;
    }
    if (missing_ && missing_key_.data() != nullptr)
        append_key(path, missing_key_);
    else if (missing_)
        path += "[" + std::to_string(missing_element_) + "]";
    return "line " + std::to_string(line()) + (path.empty() ? "" : ", ") + path;
}

bool json_value::equals(json_value other) const noexcept {
    if (missing_ || other.missing_) return missing_ == other.missing_;
    const std::uint32_t count = tree_->nodes[index_].end - index_;
    if (count != other.tree_->nodes[other.index_].end - other.index_) return false;
    for (std::uint32_t i = 0; i < count; ++i) {
        const json_node& a = tree_->nodes[index_ + i];
        const json_node& b = other.tree_->nodes[other.index_ + i];
        if (!same_content(*tree_, a, *other.tree_, b)) return false;
        if (i > 0 && tree_->view(a.key) != other.tree_->view(b.key)) return false;
    }
    return true;
}

std::size_t json_document::value_count() const noexcept { return tree_->nodes.size(); }

const error& json_document::failure() const {
    if (!tree_->fault) fail("json_document::failure() needs a document that failed");
    return *tree_->fault;
}

} // namespace takt::detail
