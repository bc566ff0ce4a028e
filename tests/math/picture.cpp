// Draws docs/curves.svg from the curves themselves. TAKT_WRITE_PICTURES=1 rewrites the file.
#include <takt/base/type_of.hpp>
#include <takt/math/curve.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace picture_test {

constexpr int columns = 6;
constexpr int cell_width = 150;
constexpr int cell_height = 136;
constexpr int plot_width = 120;
constexpr int plot_height = 64;

void draw(std::ostream& out, int cell, const std::string& name, const takt::curve& curve) {
    out << "<g transform='translate(" << 15 + cell % columns * cell_width << ' ' << 112 + cell / columns * cell_height
        << ")'><text x='60' y='-94'>" << name << "</text><rect y='" << -plot_height << "' width='" << plot_width
        << "' height='" << plot_height
        << "' fill='#eef1f5'/><polyline transform='scale(.1 -.1)' fill='none' stroke='#1f5fbf' stroke-width='16' "
           "stroke-linejoin='round' points='0,0";
    for (int x = 0; x <= plot_width; ++x)
        out << ' ' << x * 10 << ',' << std::lround(curve(static_cast<float>(x) / plot_width) * (plot_height * 10));
    out << "'/></g>\n";
}

std::string picture() {
    std::ostringstream out;
    out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << columns * cell_width << "' height='" << 6 * cell_height
        << "' font-family='sans-serif' font-size='12' text-anchor='middle'>\n"
           "<rect width='100%' height='100%' fill='white'/>\n";
    int cell = 0;
    for (const auto& [name, value] : takt::type_of<takt::ease>().enumerators.subspan(1))
        draw(out, cell++, name, static_cast<takt::ease>(value));
    draw(out, cell++, "linear", {});
    draw(out, cell++, "cubic_bezier(.8,0,0,1)", takt::curve::cubic_bezier(0.8F, 0, 0, 1));
    for (const auto& [name, value] : takt::type_of<takt::jump>().enumerators)
        draw(out, cell++, std::string("steps(4, jump::") + name + ")",
             takt::curve::steps(4, static_cast<takt::jump>(value)));
    out << "</svg>\n";
    return out.str();
}

TEST(picture, in_the_docs_shows_the_curves_as_they_are) {
    const std::string drawn = picture();
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread exists
    if (std::getenv("TAKT_WRITE_PICTURES") != nullptr) std::ofstream{TAKT_CURVES_PICTURE} << drawn;
    std::ostringstream kept;
    kept << std::ifstream{TAKT_CURVES_PICTURE}.rdbuf();
    EXPECT_TRUE(kept.str() == drawn) << "run this test with TAKT_WRITE_PICTURES=1 to redraw " TAKT_CURVES_PICTURE;
}

} // namespace picture_test
