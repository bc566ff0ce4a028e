// error: statically_bound_service_must_be_final.*speakers
#include <takt/app/app.hpp>

struct audio {
    virtual void play() {}
};
#ifdef MISTAKE
struct speakers : audio {};
#else
struct speakers final : audio {};
#endif

struct play {
    template <class Runtime>
    void update(takt::service<audio, Runtime> out) const {
        out->play();
    }
};

void set_up(takt::app<speakers>& app) { app.on_tick("play", play{}); }
