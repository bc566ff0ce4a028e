// error: cannot be a smart pointer
#include <takt/events/signal.hpp>

#include <memory>

void listen(takt::signal<void()>& source, const std::shared_ptr<takt::trackable>& receiver) {
#ifdef MISTAKE
    source.connect(receiver, [] {});
#else
    source.connect(*receiver, [] {});
#endif
}
