#include "render/pdf/drawing.hpp"
#include "render/pdf/treemap.hpp"

#include <algorithm>
#include <cmath>

namespace basiscope {
namespace {

constexpr Pen label_pen{7.5, colours::muted};

double share_of(double value, const Axis& axis) {
  return (value - axis.least) / (axis.most - axis.least);
}

class Drawing {
 public:
  Drawing(const Plot& plot, Box frame, Canvas& canvas) : plot_(plot), frame_(frame), canvas_(canvas) {
    const bool sideways = plot.kind == Chart::Kind::tornado;
    const double left =
        std::min(sideways ? widest(plot.categories) : widest_tick(plot.value), frame.width * 0.45) + 8;
    const double right = sideways                ? widest_tick(plot.value) / 2
                         : plot.has_categories() ? 0
                                                 : widest_tick(plot.across) / 2;
    const double below = (sideways ? plot.value : plot.across).label.empty() ? 16 : 28;
    area_ = {frame.left + left, frame.top + 20, frame.width - left - right, frame.height - 20 - below};
  }

  void draw() {
    draw_legend(plot_.tiles.empty() ? plot_.series : plot_.legend);
    if (!plot_.tiles.empty())
      return draw_treemap(plot_, {frame_.left, frame_.top + 16, frame_.width, frame_.height - 20}, canvas_);
    if (plot_.kind == Chart::Kind::tornado) return draw_tornado();
    canvas_.write(plot_.value.label, {frame_.left, frame_.top + 8}, label_pen);
    for (const double tick : plot_.value.ticks()) {
      canvas_.rule({area_.left, y_of(tick)}, {area_.right(), y_of(tick)});
      canvas_.write(plot_.value.tick_label(tick), {area_.left - 6, y_of(tick) + 2.5}, label_pen, 1);
    }
    if (plot_.has_categories()) return draw_bars();
    draw_lower_axis(plot_.across);
    for (const Plot::Series& series : plot_.series) draw_series(series);
    if (plot_.mark && *plot_.mark >= plot_.across.least && *plot_.mark <= plot_.across.most) {
      const double x = x_of(*plot_.mark, plot_.across);
      canvas_.rule({x, area_.top}, {x, area_.bottom()}, colours::text);
      canvas_.write(say("chosen").text(), {x + 3, area_.top + 9}, label_pen);
    }
  }

 private:
  double widest(const std::vector<std::string>& texts) const {
    double width = 0;
    for (const std::string& text : texts) width = std::max(width, canvas_.width(text, label_pen));
    return width;
  }

  double widest_tick(const Axis& axis) const {
    return widest(
        {axis.tick_label(axis.least), axis.tick_label(axis.most), axis.tick_label(axis.most - axis.step)});
  }

  double x_of(double value, const Axis& axis) const {
    return area_.left + share_of(value, axis) * area_.width;
  }
  double y_of(double value) const {
    return area_.bottom() - std::min(1.0, share_of(value, plot_.value)) * area_.height;
  }

  void draw_legend(const std::vector<Plot::Series>& all) {
    double x = frame_.right();
    for (auto series = all.rbegin(); series != all.rend() && all.size() > 1; ++series) {
      canvas_.write(series->label, {x, frame_.top + 8}, label_pen, 1);
      x -= canvas_.width(series->label, label_pen) + 10;
      canvas_.fill({x, frame_.top + 2, 7, 7}, series->colour);
      x -= 10;
    }
  }

  /// Labels as many ticks as fit side by side.
  void draw_lower_axis(const Axis& axis) {
    const std::vector<double> ticks = axis.ticks();
    const auto stride = static_cast<std::size_t>(
        std::ceil((widest_tick(axis) + 6) * static_cast<double>(ticks.size() - 1) / area_.width));
    for (std::size_t i = 0; i < ticks.size(); i += stride) {
      const double x = x_of(ticks[i], axis);
      canvas_.rule({x, plot_.kind == Chart::Kind::tornado ? area_.top : area_.bottom()},
                   {x, area_.bottom() + 3});
      canvas_.write(axis.tick_label(ticks[i]), {x, area_.bottom() + 12}, label_pen, 0.5);
    }
    canvas_.write(axis.label, {area_.left + area_.width / 2, area_.bottom() + 24}, label_pen, 0.5);
  }

  void draw_series(const Plot::Series& series) {
    std::vector<Point> line;
    const auto end_line = [&] {
      if (line.size() == 1) canvas_.dot(line.front(), 1.6, series.colour);
      canvas_.stroke(line, series.colour, series.width);
      line.clear();
    };
    for (std::size_t i = 0; i < plot_.points(); ++i) {
      if (!series.values[i] || plot_.kind == Chart::Kind::points) end_line();
      if (!series.values[i]) continue;
      const Point point{x_of(plot_.places[i], plot_.across), y_of(*series.values[i])};
      if (plot_.kind == Chart::Kind::steps && !line.empty()) line.push_back({point.x, line.back().y});
      line.push_back(point);
    }
    end_line();
  }

  void draw_bars() {
    const double slot = area_.width / static_cast<double>(plot_.points());
    const double thickness = std::min(slot * 0.75, 40.0);
    const double label_width = widest(plot_.categories);
    const auto stride = static_cast<std::size_t>(std::ceil((label_width + 4) / slot));
    for (std::size_t i = 0; i < plot_.points(); ++i) {
      const double middle = area_.left + (static_cast<double>(i) + 0.5) * slot;
      double sum = 0;
      for (const Plot::Series& series : plot_.series) {
        const double from = y_of(sum);
        sum += series.values[i].value_or(0);
        canvas_.fill({middle - thickness / 2, y_of(sum), thickness, from - y_of(sum)}, series.colour);
      }
      const double half = canvas_.width(plot_.categories[i], label_pen) / 2;
      if (i % stride != 0 || middle + half > frame_.right() + 10) continue;
      canvas_.rule({middle, area_.bottom()}, {middle, area_.bottom() + 3});
      canvas_.write(plot_.categories[i], {middle, area_.bottom() + 12}, label_pen, 0.5);
    }
  }

  void draw_tornado() {
    draw_lower_axis(plot_.value);
    const double slot = area_.height / static_cast<double>(plot_.points());
    const double zero = x_of(0, plot_.value);
    for (std::size_t i = 0; i < plot_.points(); ++i) {
      const double top = area_.top + static_cast<double>(i) * slot;
      const std::string label =
          canvas_.typeface(false).fit(plot_.categories[i], label_pen.size, area_.left - frame_.left - 7);
      canvas_.write(label, {area_.left - 6, top + slot / 2 + 2.5}, {label_pen.size}, 1);
      for (const Plot::Series& series : plot_.series)
        canvas_.fill(
            {zero, top + slot * 0.2, x_of(series.values[i].value_or(0), plot_.value) - zero, slot * 0.6},
            series.colour);
    }
    canvas_.rule({zero, area_.top}, {zero, area_.bottom()}, colours::text);
  }

  const Plot& plot_;
  Box frame_;
  Canvas& canvas_;
  Box area_{};
};

}  // namespace

void draw(const Plot& plot, Box frame, Canvas& canvas) {
  Drawing(plot, frame, canvas).draw();
}

}  // namespace basiscope
