#include "report.hpp"
#include "text.hpp"

#include <algorithm>
#include <cmath>

namespace rail {
namespace {

constexpr double plot_width = 1000;
constexpr double plot_left = 64;
constexpr double plot_right = 976;
constexpr const char* limit_colour = "#444444";
// Okabe and Ito's colours, which stay apart with any kind of colour vision.
constexpr const char* train_colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

/// Maps values to pixels.
struct axis {
    double first, last, first_pixel, last_pixel;

    double operator()(double value) const {
        return first_pixel + (value - first) / (last - first) * (last_pixel - first_pixel);
    }

    /// Round values on the axis, `most` or fewer steps apart.
    [[nodiscard]] std::vector<double> ticks(double most) const {
        const double least_step = std::abs(last - first) / most;
        double step = std::pow(10, std::floor(std::log10(least_step)));
        for (const double factor : {2.0, 2.5, 2.0})
            if (step < least_step) step *= factor;
        std::vector<double> values;
        const double start = std::ceil(std::min(first, last) / step - 1e-9);
        for (int i = 0; i <= most && (start + i) * step <= std::max(first, last) + step * 1e-9; ++i)
            values.push_back((start + i) * step);
        return values;
    }
};

std::string pixel(double value) { return with_decimals(value, 1); }
std::string point(double x, double y) { return pixel(x) + "," + pixel(y) + " "; }

class canvas {
public:
    void label(double x, double y, std::string_view words, std::string_view style = {}) {
        body_ += "<text x='" + pixel(x) + "' y='" + pixel(y) + "' " + std::string(style) + ">";
        for (const char c : printable(words))
            body_ += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
        body_ += "</text>\n";
    }

    void stroke(const std::string& points, std::string_view colour, std::string_view style = "fill='none'") {
        body_ +=
            "<polyline points='" + points + "' stroke='" + std::string(colour) + "' " + std::string(style) + "/>\n";
    }

    void panel(const axis& posts, const axis& values, double most_ticks, std::string_view title) {
        for (const double km : posts.ticks(12))
            stroke(point(posts(km), values.first_pixel) + point(posts(km), values.last_pixel), "#ececec");
        for (const double value : values.ticks(most_ticks)) {
            stroke(point(plot_left, values(value)) + point(plot_right, values(value)),
                   value == 0 ? "#999999" : "#ececec");
            label(plot_left - 8, values(value) + 4, rounded(value), "text-anchor='end'");
        }
        label(-(values.first_pixel + values.last_pixel) / 2, 20, title, "text-anchor='middle' transform='rotate(-90)'");
    }

    [[nodiscard]] std::string finish(double height) const {
        const std::string size = "width='" + rounded(plot_width) + "' height='" + rounded(height) + "'";
        return "<svg xmlns='http://www.w3.org/2000/svg' " + size + " viewBox='0 0 " + rounded(plot_width) + " " +
               rounded(height) + "' font-family='sans-serif' font-size='13' fill='#222222' stroke-linejoin='round'>\n" +
               "<rect " + size + " fill='white'/>\n" + body_ + "</svg>\n";
    }

private:
    std::string body_;
};

/// The outline of a step function, from zero and back to it.
template <class Property, class Value>
std::string steps(const takt::property_list<distance, Property>& list, const axis& x, const axis& y, Value value) {
    std::string points;
    const auto add = [&](distance begin, distance end, const Property* in_force) {
        const double level = y(in_force != nullptr ? value(*in_force) : 0);
        points += point(x(begin.value()), level) + point(x(end.value()), level);
    };
    takt::for_each_interval(distance{}, metres(x.last), add, list);
    return point(x.first_pixel, y(0)) + points + point(x.last_pixel, y(0));
}

/// A name that would run into the one before it, or into the last, is left out.
void draw_stops(canvas& out, const study& done, const axis& x, const axis& speeds) {
    const auto width = [](const place& at) { return 7.5 * static_cast<double>(width_of(at.name)); };
    double free_from = 0;
    for (const place& at : done.places) {
        if (!at.halts) continue;
        const double centre = x(at.position.value());
        out.stroke(point(centre, speeds.first_pixel) + point(centre, speeds.last_pixel), "#999999",
                   "fill='none' stroke-dasharray='2 4'");
        const bool first = &at == &done.places.front();
        const bool last = &at == &done.places.back();
        const double left = first ? centre : centre - width(at) / 2;
        if (!first && !last && (left < free_from || left + width(at) + 8 > plot_right - width(done.places.back())))
            continue;
        out.label(centre, speeds.last_pixel - 8, at.name,
                  first  ? ""
                  : last ? "text-anchor='end'"
                         : "text-anchor='middle'");
        free_from = left + width(at) + 8;
    }
}

} // namespace

std::string svg_plot(const study& done) {
    const route& whole = route_of(done.line);
    const line_summary summary = summarise(done.line);
    const double steepest = 1.15 * std::max({1.0, summary.max_gradient_permil, -summary.min_gradient_permil});
    const axis x{0, whole.length.value(), plot_left, plot_right};
    const axis posts{whole.start_post.value() / 1000, whole.post(whole.length).value() / 1000, plot_left, plot_right};
    const axis speeds{0, 1.08 * summary.max_speed_kmh, 360, 70};
    const axis slopes{-steepest, steepest, 490, 385};

    canvas out;
    out.label(plot_left, 30, whole.name, "font-size='18' font-weight='bold'");
    out.panel(posts, speeds, 8, "speed, km/h");
    out.panel(posts, slopes, 5, "gradient, \xE2\x80\xB0");
    for (const double km : posts.ticks(12)) out.label(posts(km), 510, rounded(km), "text-anchor='middle'");
    out.label((plot_left + plot_right) / 2, 530, "position, km", "text-anchor='middle'");

    out.stroke(steps(done.line.properties<speed_limit>().forward(), x, speeds,
                     [](const speed_limit& limit) { return limit.speed.value(); }),
               limit_colour, "fill='black' fill-opacity='0.04'");
    out.stroke(steps(done.line.properties<gradient>(), x, slopes, [](gradient rise) { return rise.slope.value; }),
               "#7a6a4f", "fill='#b8a47e' fill-opacity='0.5'");
    draw_stops(out, done, x, speeds);

    double legend_y = 550;
    const auto legend = [&](const std::string& words, std::string_view colour, std::string_view style) {
        out.stroke(point(plot_left, legend_y - 4) + point(plot_left + 28, legend_y - 4), colour, style);
        out.label(plot_left + 36, legend_y, words);
        legend_y += 20;
    };
    legend("speed limit", limit_colour, "fill='none'");
    for (std::size_t i = 0; i < done.runs.size(); ++i) {
        const run& driven = done.runs[i];
        std::string points;
        for (const trace_point& at : driven.log.trace)
            points += point(x(at.position.value()), speeds(speed_kmh(at.velocity).value()));
        const char* colour = train_colours[i % std::size(train_colours)];
        const char* style = i < std::size(train_colours) ? "fill='none' stroke-width='2'"
                                                         : "fill='none' stroke-width='2' stroke-dasharray='6 3'";
        out.stroke(points, colour, style);
        legend(driven.train.name + ": " + clock_time(driven.last.clock.value()), colour, style);
    }
    return out.finish(legend_y);
}

} // namespace rail
