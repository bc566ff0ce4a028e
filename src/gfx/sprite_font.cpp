#include <takt/base/detail/text.hpp>
#include <takt/gfx/sprite_font.hpp>

#include <algorithm>

namespace takt {
namespace {

std::uint32_t take_code(std::string_view& text) noexcept {
    std::uint32_t code = 0;
    std::size_t length = 0;
    do code = (code << 8U) | static_cast<unsigned char>(text[length++]);
    while (code >= 0x80 && length < std::min<std::size_t>(text.size(), 4) &&
           static_cast<unsigned char>(text[length]) >> 6U == 2);
    text.remove_prefix(length);
    return code;
}

} // namespace

result<sprite_font> sprite_font::make(const sprite_sheet& sheet, const sprite_atlas& atlas, std::string_view prefix) {
    detail::require(atlas.size() == sheet.frames().size(), "a font needs the atlas of its sheet");
    sprite_font font;
    for (const sprite_frame& original : sheet.frames()) {
        std::string_view name = original.name;
        if (!name.starts_with(prefix) || name.size() == prefix.size()) continue;
        name.remove_prefix(prefix.size());
        const std::uint32_t code = take_code(name);
        if (!name.empty()) continue;

        sprite_frame frame = original;
        frame.pivot = {0, 0};
        font.letters_.push_back(
            {code, static_cast<float>(frame.source_size.w), {atlas.textures()[frame.image], frame}});
        font.line_height_ = std::max(font.line_height_, static_cast<float>(frame.source_size.h));
        font.gap_.width = std::max(font.gap_.width, font.letters_.back().width);
    }
    if (font.letters_.empty())
        return error{sheet.file(), {}, "no frame is named " + detail::in_quotes(prefix) + " and one character"};
    std::ranges::sort(font.letters_, {}, &letter::code);
    return font;
}

const sprite_font::letter* sprite_font::find(std::uint32_t code) const noexcept {
    const auto found = std::ranges::lower_bound(letters_, code, {}, &letter::code);
    return found != letters_.end() && found->code == code ? &*found : nullptr;
}

const sprite_font::letter& sprite_font::take(std::string_view& text) const noexcept {
    const std::uint32_t code = take_code(text);
    const letter* found = find(code);
    if (found == nullptr && code >= 'a' && code <= 'z') found = find(code - 'a' + 'A');
    if (found == nullptr && code != ' ') found = find('?');
    return found != nullptr ? *found : gap_;
}

vec2 sprite_font::measure(std::string_view text) const noexcept {
    vec2 size{0, text.empty() ? 0 : line_height_};
    for (float width = 0; !text.empty();) {
        if (text.front() == '\n') {
            text.remove_prefix(1);
            size.y += line_height_;
            width = 0;
        } else {
            width += take(text).width;
            size.x = std::max(size.x, width);
        }
    }
    return size;
}

} // namespace takt
