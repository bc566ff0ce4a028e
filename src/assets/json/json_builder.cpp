#include <takt/assets/detail/json_builder.hpp>

#include "json_tree.hpp"

#include <takt/base/detail/file.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace takt::detail {
namespace {

json_text appended(std::string& strings, std::string_view text) {
    strings += text;
    return {static_cast<std::uint32_t>(strings.size() - text.size()), static_cast<std::uint32_t>(text.size())};
}

} // namespace

json_builder::json_builder(std::string_view file, const json_limits& limits)
    : tree_(std::make_shared<json_tree>()), limits_(limits) {
    tree_->file = file;
}

bool json_builder::spend(std::size_t bytes) {
    text_bytes_ += bytes;
    if (text_bytes_ > limits_.bytes) fail("the text, written out, " + too_large(limits_.bytes));
    return !failed();
}

json_node* json_builder::add(json_kind kind) {
    if (next_index() >= limits_.values)
        fail("holds more than the limit of " + std::to_string(limits_.values) + " values");
    if (kind >= json_kind::array && open_.size() >= limits_.depth)
        fail("is nested deeper than the limit of " + std::to_string(limits_.depth) + " levels");
    if (!spend(key_.size())) return nullptr;
    json_node node;
    node.kind = kind;
    node.line = line_;
    node.end = static_cast<std::uint32_t>(next_index() + 1);
    node.key = appended(tree_->strings, key_);
    key_.clear();
    if (!open_.empty()) ++tree_->nodes[open_.back()].children;
    return &tree_->nodes.emplace_back(node);
}

void json_builder::key(std::string_view name) { key_ = name; }
void json_builder::null() { add(json_kind::null); }

void json_builder::boolean(bool value) {
    whole(value ? 1 : 0);
    if (!failed()) tree_->nodes.back().kind = json_kind::boolean;
}

void json_builder::whole(std::int64_t value) {
    if (json_node* node = add(json_kind::number)) {
        node->exact = true;
        node->integer = value;
    }
}

void json_builder::number(double value) {
    if (std::trunc(value) == value && std::abs(value) <= 0x1p53)
        whole(static_cast<std::int64_t>(value));
    else if (json_node* node = add(json_kind::number))
        node->real = value;
}

void json_builder::string(std::string_view value) {
    if (json_node* node = spend(value.size()) ? add(json_kind::string) : nullptr)
        node->text = appended(tree_->strings, value);
}

void json_builder::open(json_kind array_or_object) {
    if (add(array_or_object) != nullptr) open_.push_back(next_index() - 1);
}

void json_builder::close() {
    if (failed()) return;
    tree_->nodes[open_.back()].end = static_cast<std::uint32_t>(next_index());
    open_.pop_back();
}

void json_builder::copy(json_value value) {
    if (value.is(json_kind::array) || value.is(json_kind::object)) {
        open(value.kind());
        for (const json_value child : value) {
            key(child.key());
            copy(child);
        }
        close();
    } else if (value.is(json_kind::number)) {
        const std::string digits = value.text();
        std::int64_t exact = 0;
        const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), exact);
        problem == std::errc{} && *end == '\0' ? whole(exact) : number(value.number());
    } else if (value.is(json_kind::string)) {
        string(value.string());
    } else {
        value.is(json_kind::boolean) ? boolean(value.boolean()) : null();
    }
}

std::size_t json_builder::next_index() const noexcept { return tree_->nodes.size(); }

void json_builder::repeat(std::size_t index) {
    if (std::ranges::find(open_, index) != open_.end()) fail("a value cannot hold itself");
    if (failed()) return;
    const json_node original = tree_->nodes[index]; // a copy, since the nodes may move
    if (original.kind >= json_kind::array) {
        open(original.kind);
        for (std::size_t child = index + 1; child < original.end && !failed(); child = tree_->nodes[child].end) {
            key(tree_->view(tree_->nodes[child].key));
            repeat(child);
        }
        close();
    } else if (original.kind == json_kind::string) {
        string(std::string{tree_->view(original.text)});
    } else if (original.kind == json_kind::number) {
        original.exact ? whole(original.integer) : number(original.real);
    } else {
        original.kind == json_kind::boolean ? boolean(original.integer != 0) : null();
    }
}

void json_builder::fail(std::string_view cause) {
    if (!failed()) tree_->fault = error{tree_->file, "line " + std::to_string(line_), std::string{cause}};
}

bool json_builder::failed() const noexcept { return tree_->fault.has_value(); }

result<json_document> json_builder::finish() {
    if (tree_->fault) return *tree_->fault;
    require(open_.empty() && next_index() > 0, "json_builder::finish() needs one whole value");
    return json_document{tree_};
}

} // namespace takt::detail
