// Input goes in, effects come out once however often a tick is run, and sparks live in a world that is not state.
#include <takt/takt.hpp>

#include <cstdio>

struct pad {
    bool fire = false;
};
struct bang {
    int player;
};
TAKT_DESCRIBE(bang, player);
struct spark {
    int frames_left;
};

void shoot(takt::input<pad> pads, takt::effects<bang> sounds) {
    for (std::size_t player = 0; player != pads.size(); ++player)
        if (pads[player].fire) sounds.send({static_cast<int>(player)});
}

void fade(takt::cosmetic<takt::query<spark>> sparks, takt::cosmetic<takt::commands> commands) {
    sparks.each([&](takt::entity e, spark& s) {
        if (--s.frames_left == 0) commands.destroy(e);
    });
}

int main() {
    takt::app app;
    app.on_tick("shoot", shoot);
    app.on_frame("fade", fade);
    app.on_effect<bang>([&](const bang& b) {
        std::printf("play the shot of player %d\n", b.player);
        app.cosmetic_world().spawn(spark{2});
    });
    app.on_effect_withdrawn<bang>([](const bang& b) { std::printf("stop the shot of player %d\n", b.player); });

    const takt::snapshot start = app.snapshot();
    app.set_input(pad{true}, 0);
    app.set_input(pad{true}, 1); // a guess
    app.step();

    app.restore(start);
    app.set_input(pad{false}, 1); // what the player really did
    app.step();

    for (int frame = 0; frame != 2; ++frame) {
        app.frame({});
        std::printf("%zu sparks, %zu entities in the simulation\n", app.cosmetic_world().size(), app.world().size());
    }
}
