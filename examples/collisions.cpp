// A spatial index of discs: which of them touch, and which one a shot meets first.
#include <takt/takt.hpp>

#include <cstdio>

struct disc {
    float x, y, radius;
    char letter;
};

using table = takt::spatial_index<2, char>; // each entry carries its letter

void chart(takt::query<const disc> discs, takt::scratch<table> index) {
    const auto place = [](const disc& d) { return takt::spatial_sphere<2>{{d.x, d.y}, d.radius}; };
    index->rebuild(discs, place, [](const disc& d) { return d.letter; });
}

void report_touches(takt::scratch<const table> index) {
    index->each_pair(0, [](takt::entity, takt::entity, char a, char b) { std::printf("%c touches %c\n", a, b); });
}

void shoot(takt::scratch<const table> index, takt::commands commands) {
    const auto solid = [](takt::entity, char letter) { return letter != 'a'; };
    if (const takt::spatial_hit hit = index->cast_ray({.origin = {-10, 0}, .direction = {1, 0}}, solid)) {
        std::printf("the shot flies %d\n", static_cast<int>(hit.distance));
        commands.destroy(hit.entity);
    }
}

int main() {
    takt::app app;
    for (const disc& d : {disc{0, 0, 2, 'a'}, disc{3, 0, 2, 'b'}, disc{20, 0, 5, 'c'}, disc{20, 6, 1, 'd'}})
        app.world().spawn(d);
    app.on_tick("chart", chart);
    app.on_tick("touches", report_touches);
    app.on_tick("shoot", shoot).after("touches");
    app.step(2);
}
