#pragma once

#include <takt/ecs/world.hpp>
#include <takt/jobs/executor.hpp>

#include <array>
#include <functional>
#include <string>

// What the tests of applying commands and comparing tracked columns on several threads share.
namespace on_threads {

struct number {
    int value;
};
struct alignas(32) wide {
    std::array<double, 5> values;
};
struct small {
    std::uint8_t value;
};
struct flag {};
struct followed {
    float value;
    std::uint8_t kind; // with padding after it
};
struct heard {
    int value;
};
struct text {
    std::string value;
};
TAKT_DESCRIBE(number, value);
TAKT_DESCRIBE(wide, values);
TAKT_DESCRIBE(small, value);
TAKT_DESCRIBE(flag);
TAKT_DESCRIBE(followed, value, kind);
TAKT_TRAITS(followed, takt::trait::tracked);
TAKT_DESCRIBE(heard, value);
TAKT_DESCRIBE(text, value);

/// Passes each call on to another executor, and then tells of it.
class telling_executor final : public takt::executor {
public:
    explicit telling_executor(takt::executor& inner) : inner_(inner) {}

    [[nodiscard]] unsigned thread_count() const noexcept override { return inner_.thread_count(); }
    void run(std::size_t count, range_body body) override {
        if (before_call) before_call();
        inner_.run(count, body);
        ++calls;
        if (after_call) after_call();
    }

    int calls = 0;
    std::function<void()> before_call;
    std::function<void()> after_call;

private:
    takt::executor& inner_;
};

} // namespace on_threads
