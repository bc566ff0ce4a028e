#include "app/parameters/bound_system.hpp"

#include <cstring>
#include <vector>

namespace takt::detail {
namespace {

/// One block holds the code, and then each parameter.
class bound_system final : public system_base {
public:
    explicit bound_system(const system_recipe& recipe) : recipe_(recipe) {
        std::size_t size = recipe.size + recipe.alignment - 1;
        std::size_t count = 0;
        for (; recipe.parameters[count] != nullptr; ++count) {
            size += steps(count).size + steps(count).alignment - 1;
        }
        bound_.reserve(count);
        block_.resize(size);
    }

    ~bound_system() override {
        if (code_ != nullptr && recipe_.destroy != nullptr) recipe_.destroy(code_);
        for (std::size_t i = bound_.size(); i-- != 0;)
            if (steps(i).destroy != nullptr) steps(i).destroy(bound_[i]);
    }

    /// Not the constructor's job, so that the destructor cleans up after a parameter that is refused.
    void fill(void* code, binder& bind) {
        void* next = block_.data();
        std::size_t room = block_.size();
        const auto take = [&](std::size_t size, std::size_t alignment) {
            void* at = std::align(alignment, size, next, room);
            next = static_cast<std::byte*>(at) + size;
            room -= size;
            return at;
        };
        void* code_at = take(recipe_.size, recipe_.alignment);
        for (std::size_t i = 0; recipe_.parameters[i] != nullptr; ++i) {
            void* at = take(steps(i).size, steps(i).alignment);
            steps(i).bind(at, bind);
            bound_.push_back(at);
        }
        if (recipe_.move != nullptr)
            recipe_.move(code_at, code);
        else
            std::memcpy(code_at, code, recipe_.size);
        code_ = code_at;
    }

    bool run() override { return recipe_.run(code_, bound_.data()); }
    void finish() override {
        take_step(&parameter_steps::consume);
        take_step(&parameter_steps::publish);
    }
    void discard() noexcept override { take_step(&parameter_steps::discard); }
    void restored(const send_time& now) noexcept override { take_step(&parameter_steps::restored, now); }

private:
    [[nodiscard]] const parameter_steps& steps(std::size_t i) const noexcept { return *recipe_.parameters[i]; }

    template <class Step, class... Arguments>
    void take_step(Step parameter_steps::* step, const Arguments&... arguments) {
        for (std::size_t i = 0; i != bound_.size(); ++i)
            if (const Step call = steps(i).*step) call(bound_[i], arguments...);
    }

    const system_recipe& recipe_;
    std::vector<std::byte> block_;
    std::vector<void*> bound_;
    void* code_ = nullptr;
};

} // namespace

std::unique_ptr<system_base> bind_system(const system_code& code, binder& bind) {
    require(code.object != nullptr, "a system cannot be a null function pointer");
    bind.note_float_faults(code.float_faults);
    auto made = std::make_unique<bound_system>(*code.recipe);
    made->fill(code.object, bind);
    return made;
}

} // namespace takt::detail
