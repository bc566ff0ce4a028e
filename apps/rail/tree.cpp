#include "tree.hpp"

#include <algorithm>
#include <utility>

namespace rail {

std::string tree_limits::too_large() const {
    return "is larger than the limit of " + std::to_string(mebibytes) + " MiB";
}

const node* tree::add(node_kind kind, const std::string* text, double number) {
    const bool opens = kind == node_kind::array || kind == node_kind::object;
    const std::string* const key = std::exchange(next_key_, nullptr);
    text_bytes_ += (key != nullptr ? key->size() : 0) + (text != nullptr ? text->size() : 0);
    if (nodes_.size() == limits_.values)
        fail_here("holds more than the limit of " + std::to_string(limits_.values) + " values");
    else if (opens && open_.size() == tree_limits::depth)
        fail_here("is nested deeper than the limit of " + std::to_string(tree_limits::depth) + " levels");
    else if (text_bytes_ > limits_.bytes())
        fail_here("the text, written out, " + limits_.too_large());
    if (fault_) return nullptr;

    node* const parent = open_.empty() ? nullptr : open_.back();
    node& added = nodes_.emplace_back(node{kind, line, parent, key, text, number == 0 ? 0 : number, {}}); // never -0
    if (parent != nullptr) parent->children.push_back(&added);
    if (opens) open_.push_back(&added);
    return &added;
}

void tree::add_copy(const node& original) {
    if (std::ranges::count(open_, &original) != 0) return fail_here("a value cannot hold itself");
    if (add(original.kind, original.text, original.number) == nullptr) return;
    if (original.kind != node_kind::array && original.kind != node_kind::object) return;
    for (const node* child : original.children) {
        next_key_ = child->key;
        add_copy(*child);
    }
    close();
}

void tree::close() {
    if (!fault_) open_.pop_back();
}

void tree::fail(std::string place, std::string cause) {
    if (!fault_) fault_ = takt::error{file_, std::move(place), std::move(cause)};
}

} // namespace rail
