#include "font_textures.hpp"

#include <cstring>

namespace takt::detail::inspector {

result<> font_textures::upload(const void* owner, pixel_size size, const void* pixels) {
    std::vector<color> copy(static_cast<std::size_t>(size.w) * static_cast<std::size_t>(size.h));
    std::memcpy(static_cast<void*>(copy.data()), pixels, copy.size() * sizeof(color));
    const result<texture> made = renderer_.create_texture(size, copy);
    if (!made) return error{{}, {}, "the inspector's font " + made.error().cause};
    renderer_.destroy_texture(std::exchange(textures_[owner], *made));
    return {};
}

void font_textures::release() {
    for (const auto& [owner, each] : std::exchange(textures_, {})) renderer_.destroy_texture(each);
}

// Ids are set in each frame, since the native textures change when the graphics device is reset.
#if IMGUI_VERSION_NUM >= 19200

result<> font_textures::before_frame() {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    return {};
}

result<> font_textures::before_drawing() {
    for (ImTextureData* wanted : ImGui::GetPlatformIO().Textures) {
        if (wanted->Status == ImTextureStatus_WantCreate || wanted->Status == ImTextureStatus_WantUpdates) {
            if (result<> done = upload(wanted, {wanted->Width, wanted->Height}, wanted->GetPixels()); !done)
                return done;
            wanted->SetStatus(ImTextureStatus_OK);
        } else if (wanted->Status == ImTextureStatus_WantDestroy) {
            renderer_.destroy_texture(textures_[wanted]);
            textures_.erase(wanted);
            wanted->SetTexID(ImTextureID_Invalid);
            wanted->SetStatus(ImTextureStatus_Destroyed);
        }
        if (wanted->Status == ImTextureStatus_OK) wanted->SetTexID(id_of(renderer_.native(textures_[wanted])));
    }
    return {};
}

#else

result<> font_textures::before_frame() {
    ImFontAtlas* atlas = ImGui::GetIO().Fonts;
    if (textures_.empty()) {
        unsigned char* bytes = nullptr;
        pixel_size size;
        atlas->GetTexDataAsRGBA32(&bytes, &size.w, &size.h);
        if (result<> done = upload(atlas, size, bytes); !done) return done;
    }
    atlas->SetTexID(id_of(renderer_.native(textures_[atlas])));
    return {};
}

result<> font_textures::before_drawing() { return {}; } // NOLINT(readability-convert-member-functions-to-static)

#endif

} // namespace takt::detail::inspector
