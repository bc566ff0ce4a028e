#include "track_document.hpp"
#include "xml_text.hpp"

#include <takt/base/detail/text.hpp>

#include <pugixml.hpp>

#include <set>

namespace takt::detail {
namespace {

class xml_printer final : pugi::xml_writer {
public:
    result<std::string> print(json_value root) {
        pugi::xml_document document;
        pugi::xml_node track = document.append_child(track_format_name);
        succeeded(track.append_attribute("version").set_value(track_format_version));
        for (const json_value list : root["lists"]) {
            pugi::xml_node list_node = element(track, "list");
            fields(list, list_node, "entries");
            for (const json_value entry : list["entries"]) fields(entry, element(list_node, "entry"), {});
            if (!problem_.empty()) return error{{}, "property '" + list["property"].text() + "'", problem_};
        }
        if (!problem_.empty()) return error{{}, {}, problem_};
        document.save(*this, "  ", pugi::format_default, pugi::encoding_utf8);
        return std::move(text_);
    }

private:
    void write(const void* data, std::size_t size) override { text_.append(static_cast<const char*>(data), size); }

    // pugixml reports a failed allocation by a null handle or by false, and calls on a null handle give false.
    void succeeded(bool outcome) {
        if (!outcome) problem_ = "out of memory";
    }

    pugi::xml_node element(pugi::xml_node parent, const char* name) {
        pugi::xml_node child = parent.append_child(pugi::node_element);
        succeeded(child.set_name(name));
        return child;
    }

    void content(json_value value, pugi::xml_node node) {
        if (value.is(json_kind::object)) {
            fields(value, node, {});
        } else if (value.is(json_kind::array)) {
            for (const json_value item : value) content(item, element(node, item ? xml_item : xml_null));
        } else if (const std::string text = value ? protect_controls(value.text()) : ""; !text.empty()) {
            succeeded(node.append_child(pugi::node_pcdata).set_value(text.c_str()));
        }
    }

    void fields(json_value object, pugi::xml_node node, std::string_view except) {
        std::set<std::string_view> attributes; // an unknown property may repeat a key, which an attribute cannot
        for (const json_value field : object) {
            const std::string name{field.key()};
            const bool scalar = field.kind() < json_kind::array;
            if (!field || (!except.empty() && name == except)) continue;
            if (name == xml_text_key && scalar) {
                content(field, node);
            } else if (!is_xml_name(name) || name == xml_item || name == xml_null ||
                       (!except.empty() && name == "entry")) {
                problem_ = "the key " + in_quotes(name) + " cannot be written in XML: save the track as JSON";
            } else if (scalar && attributes.insert(field.key()).second) {
                pugi::xml_attribute attribute = node.append_attribute(name.c_str());
                succeeded(attribute.name() == name && attribute.set_value(protect_controls(field.text()).c_str()));
            } else {
                content(field, element(node, name.c_str()));
            }
        }
    }

    std::string text_;
    std::string problem_;
};

} // namespace

result<std::string> print_track_xml(json_value root) { return xml_printer{}.print(root); }

} // namespace takt::detail
