// Tweens over another library's types. GLM's vectors work as they are; its quaternions need to be told how to turn.
// libraries: glm
#include <takt/math/functions.hpp>
#include <takt/time/keyframes.hpp>
#include <takt/time/tween.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstdio>

using namespace std::chrono_literals;

// glm::slerp would do for a picture. Takt's sine makes the result the same on every machine, so it can be state.
template <>
struct takt::interpolator<glm::quat> {
    static glm::quat blend(const glm::quat& a, const glm::quat& b, float weight) {
        const float cosine = glm::dot(a, b);
        const glm::quat nearer = cosine < 0 ? -b : b;
        if (std::abs(cosine) > 0.9999F) return glm::normalize(a + (nearer - a) * weight);
        const float angle = math::acos(std::abs(cosine));
        return (a * math::sin((1 - weight) * angle) + nearer * math::sin(weight * angle)) / math::sin(angle);
    }
};

// A described struct is interpolated field by field.
struct pose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
};
TAKT_DESCRIBE(pose, position, rotation);

int main() {
    const takt::tween<pose> walk{.end = {{8, 0, 4}, glm::angleAxis(glm::radians(120.F), glm::vec3{0, 1, 0})},
                                 .duration = 1s};
    for (const auto time : {0ms, 250ms, 500ms, 1000ms}) {
        const pose now = walk.at(time);
        std::printf("%4d ms: at (%.0f, %.0f), turned %.0f degrees\n", static_cast<int>(time.count()), now.position.x,
                    now.position.z, glm::degrees(glm::angle(now.rotation)));
    }

    const takt::keyframes<glm::vec3> hop{
        .keys = {{{1, 2, 0}, 200ms, takt::ease::out_quad}, {{2, 0, 0}, 200ms, takt::ease::in_quad}}};
    std::printf("hop: %.1f %.1f %.1f\n", hop.at(100ms).y, hop.at(200ms).y, hop.at(400ms).y);
}
