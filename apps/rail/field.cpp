#include "field.hpp"

#include <common/quoting.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rail {
namespace {

std::string step_to(std::size_t index) { return '[' + std::to_string(index) + ']'; }

std::string step_to(std::string_view key) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const bool is_word = !key.empty() && key.size() <= 40 && key.find_first_not_of(letters) == std::string_view::npos;
    return is_word ? '.' + std::string(key) : '[' + programs::in_quotes(key) + ']';
}

std::string path_to(const node& value) {
    if (value.parent == nullptr) return {};
    if (value.key != nullptr) return path_to(*value.parent) + step_to(*value.key);
    const std::vector<const node*>& siblings = value.parent->children;
    return path_to(*value.parent) +
           step_to(static_cast<std::size_t>(std::ranges::find(siblings, &value) - siblings.begin()));
}

/// A tree keeps each text once, so texts are compared by address.
bool same_value(const node& a, const node& b) {
    return a.kind == b.kind && a.text == b.text && a.number == b.number &&
           std::ranges::equal(a.children, b.children,
                              [](const node* x, const node* y) { return x->key == y->key && same_value(*x, *y); });
}

} // namespace

field field::lacking(const std::string& step) const {
    field nothing = *this;
    if (missing_.empty()) nothing.missing_ = step; // Otherwise the outer one is the one to name.
    return nothing;
}

field field::operator[](std::string_view key) const {
    const node* found = nullptr;
    if (*this && expect(node_kind::object, "an object"))
        for (const node* member : node_->children) {
            if (*member->key != key) continue;
            if (found == nullptr)
                found = member;
            else if (!failed() && !same_value(*found, *member))
                field(*tree_, *member)
                    .fail("the key repeats, with another value than on line " + std::to_string(found->line));
        }
    return found != nullptr ? field(*tree_, *found) : lacking(step_to(key));
}

field field::at(std::size_t index) const {
    const bool is_there = *this && expect(node_kind::array, "an array") && index < size();
    return is_there ? field(*tree_, *node_->children[index]) : lacking(step_to(index));
}

std::string_view field::string() const {
    return expect(node_kind::string, "a string") ? *node_->text : std::string_view();
}

std::string field::text() const {
    if (!is(node_kind::number) && !is(node_kind::boolean)) return std::string(string());
    if (node_->text != nullptr) return *node_->text;
    const double value = node_->number;
    if (std::abs(value) <= 0x1p53 && value == std::floor(value)) return std::to_string(std::llround(value));
    std::string digits(32, '\0');
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

bool field::expect(node_kind kind, const char* what) const {
    if (!is(kind)) expected(what);
    return is(kind);
}

void field::fail(const std::string& cause) const {
    if (!failed()) tree_->fail(place(), cause);
}

void field::expected(const std::string& what) const {
    if (failed() || !missing_.empty()) return fail("is missing");
    const std::string found = is(node_kind::null)     ? "null"
                              : is(node_kind::array)  ? "an array"
                              : is(node_kind::object) ? "an object"
                              : is(node_kind::string) ? "the string " + programs::in_quotes(*node_->text)
                                                      : text();
    fail("expected " + what + ", found " + found);
}

std::string field::place() const {
    const std::string path = path_to(*node_) + missing_;
    const std::string row = "line " + std::to_string(node_->line);
    return path.empty() ? row : row + ", " + path.substr(path.starts_with('.') ? 1 : 0);
}

} // namespace rail
