// One writer and three readers. Each sees every event once, whenever it runs.
#include <takt/takt.hpp>

#include <cstdio>

struct goal {
    int minute;
};

void play(takt::event_writer<goal> goals, takt::service<const takt::clock> clock) {
    if (clock->tick() % 2 == 0) goals.send({static_cast<int>(clock->tick())});
}

struct announce {
    const char* who;
    void update(takt::event_reader<goal> goals) const {
        for (const goal& g : goals) std::printf("%s: a goal in minute %d\n", who, g.minute);
    }
};

int main() {
    takt::app app;
    app.on_tick("play", play);
    app.on_tick("radio", announce{"radio"});
    app.on_tick("news", announce{"news"}).every(4, 3).after("radio");
    app.on_frame("screen", announce{"screen"});

    app.step(5);
    app.frame({});
}
