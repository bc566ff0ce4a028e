// Draws a row of 10 x 10 squares, and prints what the devices do. The arguments are a selector and an image file.

#include <takt/ext/web/canvas.hpp>

#include <cstdio>
#include <optional>

namespace web_scene {

using takt::web::key;

std::optional<takt::web::canvas> canvas;

takt::quad square(float place, takt::texel_rect source, takt::color tint = {}) {
    return {{10 * place, 0}, {10, 0}, {0, 10}, source, tint};
}

void draw(takt::web::canvas& on, takt::texture checks, takt::texture gone, takt::texture loaded) {
    const takt::quad plain[] = {square(0, {}, {255, 0, 0}), square(1, {}, {255, 255, 255, 128})};
    const takt::quad light[] = {square(2, {}, {100, 0, 0})};
    const takt::quad parts[] = {square(3, {0, 0, 2, 2}),
                                square(4, {1, 1, 1, 1}, {0, 255, 128}),
                                {{60, 0}, {0, 10}, {-10, 0}, {0, 0, 2, 2}, {}}};
    const takt::quad unseen[] = {square(6, {0, 0, 1, 1})};
    const takt::quad from_file[] = {square(7, {0, 0, 1, 1})};
    const takt::draw_batch batches[] = {{0, {}, plain},
                                        {0, takt::blend_mode::additive, light},
                                        {checks.id, {}, parts},
                                        {gone.id, {}, unseen},
                                        {loaded.id, {}, from_file}};
    on.show({{0, 0, 100}, batches});
}

void print_input(takt::web::canvas& of) {
    const takt::web::input_state now = of.take_input();
    if (now.keys.released(key("KeyW"))) std::puts("W up");
    for (const int button : {0, 2}) {
        if (now.buttons.pressed(button))
            std::printf("button %d at %g %g\n", button, double{now.pointer.x}, double{now.pointer.y});
        if (now.buttons.released(button)) std::printf("button %d up\n", button);
    }
    if (now.wheel.y != 0) std::printf("wheel %g\n", double{now.wheel.y});
}

takt::result<> start(const char* selector, const char* file) {
    canvas.reset();
    auto opened = takt::web::canvas::open({.selector = selector});
    if (!opened) return opened.error();
    takt::web::canvas& made = canvas.emplace(*std::move(opened));
    const takt::color pixels[] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
    const takt::texture gone = *made.create_texture({2, 2}, pixels);
    made.destroy_texture(gone);
    const takt::texture checks = *made.create_texture({2, 2}, pixels);
    const takt::result<takt::texture> loaded = made.load_texture(file);
    if (!loaded) return loaded.error();

    made.on().repaint.connect([=, &made, loaded = *loaded, size = takt::pixel_size{}]() mutable {
        if (std::exchange(size, made.size()) != made.size()) std::printf("size %d %d\n", size.w, size.h);
        print_input(made);
        draw(made, checks, gone, loaded);
    });
    made.on().key_pressed.connect([](int pressed) {
        if (pressed == key("KeyW")) std::puts("W down");
        if (pressed != key("Escape")) return;
        canvas.reset();
        std::puts("closed");
    });
    return {};
}

} // namespace web_scene

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const takt::result<> started = web_scene::start(arguments[1], arguments[2]);
    if (!started) std::puts(started.error().message().c_str());
    return 0;
}
