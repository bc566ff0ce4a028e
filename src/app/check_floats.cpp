#include "engine.hpp"
#include <takt/app/check_floats.hpp>

#include <bit>

namespace takt {
namespace {

struct float_fault_text {
    unsigned bit;
    const char* name;
    const char* cure;
};

constexpr float_fault_text float_fault_texts[] = {
    {detail::fast_math, "fast math", "build without -ffast-math, -Ofast, /fp:fast and their parts"},
    {detail::contraction, "contraction into fused multiply-adds",
     "build with -ffp-contract=off; for clang-cl that is /clang:-ffp-contract=off, and for MSVC leave out "
     "/fp:contract"},
    {detail::flushed_denormals, "flushed denormals",
     "link nothing with -ffast-math, and turn flush-to-zero and denormals-are-zero off around each step"},
    {detail::directed_rounding, "directed rounding", "call std::fesetround(FE_TONEAREST) before each step"},
};

// Every value passes through memory and is judged by its bits, so this file's own flags cannot change the answer.
unsigned float_faults_of_thread() noexcept {
    const volatile float values[] = {0x1p-126F, 0.5F, std::bit_cast<float>(1U), 0x1p30F, 1, 0x1p-30F};
    const auto bits = [](float value) {
        const volatile float stored = value;
        return std::bit_cast<std::uint32_t>(float{stored});
    };
    unsigned found = 0;
    if (bits(values[0] * values[1]) == 0 || bits(values[2] * values[3]) == 0) found |= detail::flushed_denormals;
    if (bits(values[4] + values[5]) != bits(values[4] - values[5])) found |= detail::directed_rounding;
    return found;
}

unsigned float_faults_in_state(const detail::system_record& system) noexcept {
    return system.when != phase::frame ? system.float_faults : 0;
}

} // namespace

unsigned detail::float_faults_of(const engine& app) noexcept {
    unsigned found = float_faults_of_thread();
    for (const auto& system : app.systems.systems()) found |= float_faults_in_state(*system);
    return found;
}

std::string detail::name_float_faults(unsigned faults) {
    std::string names;
    for (const float_fault_text& fault : float_fault_texts)
        if ((faults & fault.bit) != 0) names += (names.empty() ? "" : " and ") + std::string(fault.name);
    return names.empty() ? "plain IEEE 754 arithmetic" : names;
}

result<> check_floats(const app_ref& app) {
    const unsigned found = detail::float_faults_of(app.internals());
    if (found == 0) return {};
    std::string causes;
    for (const float_fault_text& fault : float_fault_texts) {
        if ((found & fault.bit) == 0) continue;
        std::string systems;
        for (const auto& system : app.internals().systems.systems())
            if ((float_faults_in_state(*system) & fault.bit) != 0)
                systems += (systems.empty() ? "'" : ", '") + system->name + "'";
        causes += (causes.empty() ? "" : "; ") + std::string(fault.name) +
                  (systems.empty() ? " on this thread" : " in " + systems) + " (" + fault.cure + ")";
    }
    return error{{}, {}, "results may differ between machines because of " + causes};
}

} // namespace takt
