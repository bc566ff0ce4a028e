#pragma once

#include <takt/base/result.hpp>

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

// What a JSON or YAML file is parsed into. The libraries' own trees have no limits, and that for JSON has no lines.
namespace rail {

struct tree_limits {
    std::size_t mebibytes;
    std::size_t values;
    static constexpr std::size_t depth = 64;

    [[nodiscard]] constexpr std::size_t bytes() const { return mebibytes << 20U; }
    [[nodiscard]] std::string too_large() const;
};

inline constexpr tree_limits file_limits{.mebibytes = 64, .values = 4'000'000};
/// Lower, since yaml-cpp needs some hundred bytes for each token. Aliases count as what they stand for.
inline constexpr tree_limits yaml_limits{.mebibytes = 8, .values = 500'000};

enum class node_kind : std::uint8_t { null, boolean, number, string, array, object };

struct node {
    node_kind kind = node_kind::null;
    std::uint32_t line = 0;
    const node* parent = nullptr;
    const std::string* key = nullptr;  ///< Of an object's member.
    const std::string* text = nullptr; ///< Of a string, a boolean, or a whole number that a double cannot hold.
    double number = 0;
    std::vector<const node*> children; ///< In the order written, repeated keys too.
};

/// Owns the values of one file, and the first fault that its parser or a reader found. After a fault it grows no more.
class tree {
public:
    tree(std::string_view file, const tree_limits& limits) : file_(file), limits_(limits) {}
    tree(const tree&) = delete;
    tree& operator=(const tree&) = delete;

    /// The line of what is added or refused next.
    std::uint32_t line = 1;

    /// Names the next value, inside an object.
    void name_next(const std::string& key) { next_key_ = keep(key); }
    /// Adds to the innermost open array or object. An array or object is then open itself. Null after a fault.
    const node* add(node_kind kind, const std::string* text = nullptr, double number = 0);
    const node* add_string(const std::string& text) { return add(node_kind::string, keep(text)); }
    /// Adds an earlier value again, with all that it holds.
    void add_copy(const node& original);
    void close();
    /// The tree's own copy of `text`, for `add`.
    const std::string* keep(const std::string& text) { return &*texts_.insert(text).first; }

    void fail(std::string place, std::string cause);
    void fail_here(std::string cause) { fail("line " + std::to_string(line), std::move(cause)); }
    [[nodiscard]] const std::optional<takt::error>& fault() const { return fault_; }

    [[nodiscard]] bool empty() const { return nodes_.empty(); }
    [[nodiscard]] const node& root() const { return nodes_.front(); }

private:
    std::string file_;
    tree_limits limits_;
    std::deque<node> nodes_;
    std::unordered_set<std::string> texts_;
    std::vector<node*> open_;
    const std::string* next_key_ = nullptr;
    std::size_t text_bytes_ = 0;
    std::optional<takt::error> fault_;
};

// Each fills an empty tree or leaves a fault in it.
void parse_json(const std::string& text, tree& out);
void parse_yaml(const std::string& text, tree& out);

} // namespace rail
