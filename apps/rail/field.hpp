#pragma once

#include "tree.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace rail {

/// A value in a tree, or the place where one is missing. Asking for the wrong kind records a fault in the tree and
/// gives zero or nothing, so a reader is straight-line code that looks for a fault before it trusts what it read.
class field {
public:
    explicit field(tree& file) : field(file, file.root()) {}

    [[nodiscard]] bool is(node_kind kind) const { return missing_.empty() && node_->kind == kind; }
    /// False if it is missing or null.
    explicit operator bool() const { return missing_.empty() && node_->kind != node_kind::null; }

    /// A member, which may be missing. A key that repeats with another value is a fault.
    field operator[](std::string_view key) const;
    /// An element, which may be missing.
    [[nodiscard]] field at(std::size_t index) const;
    [[nodiscard]] std::size_t size() const { return missing_.empty() ? node_->children.size() : 0; }

    struct iterator {
        const field* array;
        std::size_t index;

        field operator*() const { return array->at(index); }
        void operator++() { ++index; }
        bool operator==(const iterator&) const = default;
    };
    [[nodiscard]] iterator begin() const { return {this, 0}; }
    [[nodiscard]] iterator end() const { return {this, is(node_kind::array) ? size() : 0}; }

    [[nodiscard]] field array() const { return expect(node_kind::array, "an array") ? *this : lacking("[0]"); }
    [[nodiscard]] field object() const { return expect(node_kind::object, "an object") ? *this : lacking("[0]"); }
    [[nodiscard]] double number() const { return expect(node_kind::number, "a number") ? node_->number : 0; }
    [[nodiscard]] std::string_view string() const;
    /// A string, or the shortest spelling of a number or boolean.
    [[nodiscard]] std::string text() const;

    /// Records a fault at this place, unless the tree has one.
    void fail(const std::string& cause) const;
    /// Records "expected `what`, found ...".
    void expected(const std::string& what) const;
    [[nodiscard]] bool failed() const { return tree_->fault().has_value(); }
    /// Such as "line 12, paths[0].id".
    [[nodiscard]] std::string place() const;

private:
    field(tree& file, const node& value) : tree_(&file), node_(&value) {}
    [[nodiscard]] field lacking(const std::string& step) const;
    [[nodiscard]] bool expect(node_kind kind, const char* what) const;

    tree* tree_;
    const node* node_;    // if the value is missing, the nearest one that is there
    std::string missing_; // and the step that leads on from that, such as ".id"
};

} // namespace rail
