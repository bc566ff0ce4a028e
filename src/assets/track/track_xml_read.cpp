#include "track_document.hpp"
#include "xml_text.hpp"

#include <takt/assets/detail/json_builder.hpp>
#include <takt/base/detail/text.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <vector>

namespace takt::detail {
namespace {

bool named(pugi::xml_node node, std::string_view name) {
    return node.type() == pugi::node_element && node.name() == name;
}

class xml_reader {
public:
    xml_reader(std::string_view text, std::string_view file) : out_(file, track_limits), text_(text) {
        for (std::size_t start = 0, line = 1; start <= text.size(); start += block_size) {
            block_lines_.push_back(static_cast<std::uint32_t>(line));
            line += line_at(text.substr(start), block_size) - 1;
        }
    }

    result<json_document> refuse(std::ptrdiff_t offset, const std::string& cause) {
        move_to(offset);
        out_.fail(cause);
        return out_.finish();
    }

    result<json_document> read(const pugi::xml_document& document) {
        const pugi::xml_node root = document.document_element();
        for (const pugi::xml_node node : document.children()) {
            if (node.type() == pugi::node_doctype)
                return refuse(node.offset_debug(), "a track file cannot have a DOCTYPE");
            if (node != root && (node.type() == pugi::node_element || !trimmed(node.value()).empty()))
                return refuse(node.offset_debug(), "not valid XML: there is something outside the root element");
        }
        if (!named(root, track_format_name))
            return refuse(root.offset_debug(), "not a track file: expected the element <takt-track>");
        open(root, json_kind::object);
        out_.key("format");
        out_.string(track_format_name);
        fields_and_rows(root, "lists", "list", [&](pugi::xml_node list) {
            fields_and_rows(list, "entries", "entry", [&](pugi::xml_node entry) { fields(entry, {}); });
        });
        out_.close();
        return out_.finish();
    }

private:
    static constexpr std::size_t block_size = 64;

    void move_to(std::ptrdiff_t offset) {
        const std::size_t at = std::min(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)), text_.size());
        const std::size_t within = at % block_size;
        out_.set_line(block_lines_[at / block_size] + line_at(text_.substr(at - within), within) - 1);
    }

    void open(pugi::xml_node node, json_kind kind) {
        move_to(node.offset_debug());
        out_.open(kind);
    }

    std::string resolved(std::string_view raw) {
        result<std::string> text = resolve_references(raw);
        if (text) return *std::move(text);
        out_.fail(text.error().cause);
        return {};
    }

    std::string text_in(pugi::xml_node node) {
        std::string text = resolved(node.value());
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_pcdata) text += resolved(child.value());
            if (child.type() == pugi::node_cdata) text += child.value();
        }
        return restore_controls(text);
    }

    /// Attributes and child elements alike, but for the elements named `except`.
    void fields(pugi::xml_node node, std::string_view except) {
        for (const pugi::xml_attribute attribute : node.attributes()) {
            out_.key(attribute.name());
            out_.string(restore_controls(resolved(attribute.value())));
        }
        if (const std::string text = text_in(node); !trimmed(text).empty()) {
            out_.key(xml_text_key);
            out_.string(trimmed(text));
        }
        for (const pugi::xml_node child : node.children()) {
            if (child.type() != pugi::node_element || child.name() == except) continue;
            out_.key(child.name());
            value(child);
        }
    }

    template <class Row>
    void fields_and_rows(pugi::xml_node node, const char* key, const char* element, Row row) {
        fields(node, element);
        out_.key(key);
        open(node, json_kind::array);
        for (const pugi::xml_node child : node.children(element)) {
            open(child, json_kind::object);
            row(child);
            out_.close();
        }
        out_.close();
    }

    void value(pugi::xml_node node) {
        if (out_.failed()) return; // which also ends the descent at the limit of depth
        move_to(node.offset_debug());
        const auto is_element = [](pugi::xml_node child) { return child.type() == pugi::node_element; };
        if (!node.child(xml_item).empty() || !node.child(xml_null).empty()) return items(node);
        if (node.first_attribute().empty() && node.find_child(is_element).empty()) return out_.string(text_in(node));
        out_.open(json_kind::object);
        fields(node, {});
        out_.close();
    }

    void items(pugi::xml_node node) {
        out_.open(json_kind::array);
        bool mixed = !node.first_attribute().empty() || !trimmed(text_in(node)).empty();
        for (const pugi::xml_node child : node.children()) {
            if (named(child, xml_item))
                value(child);
            else if (named(child, xml_null))
                out_.null();
            else
                mixed = mixed || child.type() == pugi::node_element;
        }
        move_to(node.offset_debug());
        if (mixed) out_.fail(in_quotes(node.name()) + " holds list items, so it can hold nothing else");
        out_.close();
    }

    json_builder out_;
    std::string_view text_;
    std::vector<std::uint32_t> block_lines_; ///< The line on which each block of the text starts.
};

/// About how many nodes and attributes pugixml would make of `text`. It has no limits, so this is asked first.
std::size_t estimated_values(std::string_view text) {
    std::size_t nodes = 0;
    for (std::size_t start = text.find('<'); start != std::string_view::npos;) {
        const std::size_t next = text.find('<', start + 1);
        const std::string_view piece = text.substr(start, next - start); // a tag, and the text after it
        const std::size_t end = piece.find('>');
        start = next;
        if (!piece.starts_with("</")) ++nodes;
        if (end == std::string_view::npos || trimmed(piece.substr(end + 1)).empty()) continue;
        // Text after an opening tag is kept in its element.
        if (piece[1] == '/' || piece[1] == '?' || piece[1] == '!' || piece[end - 1] == '/') ++nodes;
    }
    const auto count = [&](char c) { return static_cast<std::size_t>(std::ranges::count(text, c)); };
    return nodes + std::min(count('='), (count('"') + count('\'')) / 2);
}

} // namespace

result<json_document> parse_track_xml(std::string_view text, std::string_view file) {
    if (estimated_values(text) > track_limits.values)
        return error{
            std::string{file}, {}, "holds more than the limit of " + std::to_string(track_limits.values) + " values"};
    // Naming the encoding stops a second conversion after a declaration such as encoding="UTF-16", and keeps offsets
    // true. Fragment mode shows text outside the root, which would otherwise be dropped unseen.
    constexpr unsigned options = pugi::parse_cdata | pugi::parse_eol | pugi::parse_wconv_attribute |
                                 pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata | pugi::parse_doctype |
                                 pugi::parse_fragment;
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
    xml_reader reader(text, file);
    if (parsed.status == pugi::status_out_of_memory) return error{std::string{file}, {}, "out of memory"};
    if (!parsed) return reader.refuse(parsed.offset, std::string{"not valid XML: "} + parsed.description());
    return reader.read(document);
}

} // namespace takt::detail
