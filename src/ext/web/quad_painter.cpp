#include "quad_painter.hpp"

#include <cstddef>
#include <string>

namespace takt::web::detail {
namespace {

constexpr const char* vertex_shader = R"(#version 300 es
layout(location = 0) in vec2 origin;
layout(location = 1) in vec2 across;
layout(location = 2) in vec2 down;
layout(location = 3) in vec4 source;
layout(location = 4) in vec4 tint;
uniform vec2 screen;
out vec2 texel;
out vec4 shade;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 place = (origin + corner.x * across + corner.y * down) / screen;
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
    texel = source.xy + corner * source.zw;
    shade = tint;
})";

constexpr const char* fragment_shader = R"(#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 texel;
in vec4 shade;
out vec4 pixel;
void main() { pixel = shade * texture(image, texel / vec2(textureSize(image, 0))); })";

void attach_shader(GLuint program, GLenum kind, const char* text) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void describe_member(GLuint location, GLint count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE, sizeof(quad),
                          reinterpret_cast<const void*>(offset)); // NOLINT(performance-no-int-to-ptr): as GL wants it
    glVertexAttribDivisor(location, 1);
}

} // namespace

quad_painter::~quad_painter() {
    for (const stored& each : textures_) glDeleteTextures(1, &each.name);
    glDeleteBuffers(1, &quads_);
    glDeleteProgram(program_);
}

result<> quad_painter::build() {
    program_ = glCreateProgram();
    attach_shader(program_, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program_, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program_);
    GLint linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        char log[512]{};
        glGetProgramInfoLog(program_, sizeof log, nullptr, log);
        return error{{}, {}, std::string{"WebGL refused the shaders: "} + log};
    }
    screen_uniform_ = glGetUniformLocation(program_, "screen");
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest_side_);

    glGenBuffers(1, &quads_);
    glBindBuffer(GL_ARRAY_BUFFER, quads_);
    describe_member(0, 2, GL_FLOAT, offsetof(quad, origin));
    describe_member(1, 2, GL_FLOAT, offsetof(quad, across));
    describe_member(2, 2, GL_FLOAT, offsetof(quad, down));
    describe_member(3, 4, GL_UNSIGNED_SHORT, offsetof(quad, source));
    describe_member(4, 4, GL_UNSIGNED_BYTE, offsetof(quad, tint));
    glUseProgram(program_);
    glEnable(GL_BLEND);
    for (stored& each : textures_)
        if (!each.source.pixels.empty()) upload(each);
    return {};
}

void quad_painter::upload(stored& each) const {
    glGenTextures(1, &each.name);
    glBindTexture(GL_TEXTURE_2D, each.name);
    for (const GLenum filter : {GLenum{GL_TEXTURE_MIN_FILTER}, GLenum{GL_TEXTURE_MAG_FILTER}})
        glTexParameteri(GL_TEXTURE_2D, filter, smooth_ ? GL_LINEAR : GL_NEAREST);
    for (const GLenum side : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}})
        glTexParameteri(GL_TEXTURE_2D, side, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, each.source.size.w, each.source.size.h, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 each.source.pixels.data());
}

std::uint32_t quad_painter::add(image pixels) {
    upload(textures_.emplace_back(stored{.source = std::move(pixels)}));
    return static_cast<std::uint32_t>(textures_.size() - 1);
}

void quad_painter::remove(std::uint32_t id) {
    if (id == 0 || id >= textures_.size()) return;
    glDeleteTextures(1, &textures_[id].name);
    textures_[id] = {};
}

void quad_painter::paint(const picture& frame, pixel_size screen, pixel_size buffer) {
    const auto part = [](std::uint8_t of) { return static_cast<float>(of) / 255; };
    glViewport(0, 0, buffer.w, buffer.h);
    glClearColor(part(frame.background.r), part(frame.background.g), part(frame.background.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glUniform2f(screen_uniform_, static_cast<float>(screen.w), static_cast<float>(screen.h));
    for (const draw_batch& batch : frame.batches) {
        if (batch.texture_id >= textures_.size() || textures_[batch.texture_id].source.pixels.empty()) continue;
        glBindTexture(GL_TEXTURE_2D, textures_[batch.texture_id].name);
        glBlendFunc(GL_SRC_ALPHA, batch.blend == blend_mode::additive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(batch.quads.size_bytes()), batch.quads.data(),
                     GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.quads.size()));
    }
}

} // namespace takt::web::detail
