#pragma once

#include "image_file.hpp"

#include <takt/gfx/picture.hpp>

#include <GLES3/gl3.h>

// All of the canvas's calls to WebGL. A batch is one instanced draw, which reads the picture's quads as they are.
namespace takt::web::detail {

/// Each function needs the canvas's context to be current.
class quad_painter {
public:
    explicit quad_painter(bool smooth) noexcept : smooth_(smooth) {}
    quad_painter(const quad_painter&) = delete;
    quad_painter& operator=(const quad_painter&) = delete;
    ~quad_painter();

    /// Makes all that lives in the context: at first, and after the browser has restored it.
    result<> build();

    [[nodiscard]] int longest_side() const noexcept { return longest_side_; }
    /// Returns the id.
    std::uint32_t add(image pixels);
    void remove(std::uint32_t id);

    /// The quads are placed within `screen`, which covers `buffer` pixels of the display.
    void paint(const picture& frame, pixel_size screen, pixel_size buffer);

private:
    struct stored {
        image source{}; ///< Kept for a lost context. Empty once removed.
        GLuint name = 0;
    };

    void upload(stored& each) const;

    bool smooth_;
    GLint longest_side_ = 0;
    GLuint program_ = 0, quads_ = 0;
    GLint screen_uniform_ = 0;
    std::vector<stored> textures_{stored{.source = {{1, 1}, {color{}}}}}; ///< By id. Zero is one white texel.
};

} // namespace takt::web::detail
