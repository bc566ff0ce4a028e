#include <takt/base/detail/json_writer.hpp>

#include <takt/base/detail/text.hpp>

#include <utility>

namespace takt::detail {

void json_writer::open(char opener, char closer, json_spacing spacing) {
    out_ += opener;
    open_.push_back({closer, spacing, true});
}

void json_writer::close() {
    const level closed = open_.back();
    open_.pop_back();
    if (closed.spacing == json_spacing::lines && !closed.empty) new_line();
    out_ += closed.closer;
}

void json_writer::new_line() { out_.append(1, '\n').append(open_.size() * dialect_.indent, ' '); }

json_writer& json_writer::item() {
    level& inner = open_.back();
    if (!std::exchange(inner.empty, false)) out_ += inner.spacing == json_spacing::one_line ? ", " : ",";
    if (inner.spacing == json_spacing::lines) new_line();
    return *this;
}

json_writer& json_writer::key(std::string_view name) {
    item().string(name);
    out_ += open_.back().spacing == json_spacing::tight ? ":" : ": ";
    return *this;
}

void json_writer::escape(char letter) {
    constexpr std::string_view escaped = "\"\\\b\f\n\r\t";
    constexpr std::string_view spelled = "\"\\bfnrt";
    constexpr std::string_view digits = "0123456789abcdef";
    const auto byte = static_cast<unsigned char>(letter);
    if (dialect_.short_escapes.find(letter) != std::string_view::npos)
        out_ += {'\\', spelled[escaped.find(letter)]};
    else
        out_ += {'\\', 'u', '0', '0', digits[byte / 16], digits[byte % 16]};
}

void json_writer::string(std::string_view text) {
    out_ += '"';
    while (!text.empty()) {
        const std::size_t valid = valid_utf8_length(text);
        for (const char letter : text.substr(0, valid)) {
            if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ')
                escape(letter);
            else
                out_ += letter;
        }
        if (valid == text.size()) break;
        escape(text[valid]);
        text.remove_prefix(valid + 1);
    }
    out_ += '"';
}

} // namespace takt::detail
