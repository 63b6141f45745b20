#include "report/chart/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

namespace rocsmith {
namespace {

// At a journal's column width of 85 mm the lettering is 7 points.
constexpr double width = 420;
constexpr double font = 12;
constexpr double line_height = 14;
constexpr double margin = 8;
constexpr double tick = 4;
constexpr double widest_name = 170;
constexpr double key_width = 26;

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;
using Lines = std::vector<std::string>;

pugi::xml_node set(pugi::xml_node node, Attributes attributes) {
  for (const auto& [name, value] : attributes) node.append_attribute(name) = value.c_str();
  return node;
}

std::string pixels(double value) {
  return fmt::format("{:g}", std::round(std::clamp(value, -9e4, 9e4) * 10) / 10 + 0.0);
}

double widest(const Lines& lines) {
  double most = 0;
  for (const std::string& line : lines) most = std::max(most, text_width(line, font));
  return most;
}

double height_of(const Lines& lines) { return line_height * static_cast<double>(lines.size()); }

std::string segment(double x, double y, double x2, double y2) {
  return fmt::format("M{} {}L{} {}", pixels(x), pixels(y), pixels(x2), pixels(y2));
}

std::string box(double x, double y, double x2, double y2) {
  return fmt::format("M{0} {1}H{2}V{3}H{0}z", pixels(x), pixels(y), pixels(x2), pixels(y2));
}

std::string point(const Layer& layer, double x, double y) {
  const double r = layer.size;
  switch (layer.shape) {
    case Layer::Shape::circle:  // A stroke of no length, with round ends: the shortest way to write one.
      return fmt::format("M{} {}h0", pixels(x), pixels(y));
    case Layer::Shape::triangle:
      return fmt::format("M{0} {1}l{2} {3}h-{4}z", pixels(x), pixels(y - 1.3 * r), pixels(1.2 * r),
                         pixels(2.1 * r), pixels(2.4 * r));
    case Layer::Shape::square:
      return box(x - 0.9 * r, y - 0.9 * r, x + 0.9 * r, y + 0.9 * r);
    case Layer::Shape::diamond:
      break;
  }
  return fmt::format("M{0} {1}l{2} {2}-{2} {2}-{2}-{2}z", pixels(x), pixels(y - 1.25 * r), pixels(1.25 * r));
}

void add_path(pugi::xml_node parent, const Layer& layer, const std::string& outline) {
  using Kind = Layer::Kind;
  if (outline.empty()) return;
  const pugi::xml_node path = set(parent.append_child("path"), {{"d", outline}});
  if (layer.opacity < 1) set(path, {{"opacity", fmt::format("{:g}", layer.opacity)}});
  const bool dots = layer.kind == Kind::points && layer.shape == Layer::Shape::circle;
  if (!dots && layer.kind != Kind::line && layer.kind != Kind::segments) {
    set(path, {{"fill", layer.colour}});
    return;
  }
  set(path, {{"fill", "none"},
             {"stroke", layer.colour},
             {"stroke-width", pixels(layer.size * (dots ? 2 : 1))},
             {"stroke-linejoin", "round"}});
  constexpr std::array dashes{"", "6 3", "1.5 2.5", "7 2.5 1.5 2.5"};
  if (dots) set(path, {{"stroke-linecap", "round"}});
  if (!dots && layer.dash != Layer::Dash::solid)
    set(path, {{"stroke-dasharray", dashes.at(static_cast<std::size_t>(layer.dash))}});
}

/// Lays a chart out from the top down.
class Drawing {
 public:
  Drawing(pugi::xml_node svg, const Chart& chart) : chart_(chart), svg_(svg) {
    const pugi::xml_node background = set(svg_.append_child("rect"), {{"fill", "#fff"}});
    const Lines title = wrapped(chart.title, font * 1.15, width - 2 * margin, 3);
    set(write(title, margin, margin, "start"), {{"font-weight", "bold"}});
    top_ = margin + height_of(title) + 12;
    measure();
    draw_layers();
    draw_vertical_axis();
    const double end = draw_legend(draw_horizontal_axis()) + margin;
    set(background, {{"width", pixels(width)}, {"height", pixels(end)}});
    set(svg_, {{"width", pixels(width)},
               {"height", pixels(end)},
               {"viewBox", fmt::format("0 0 {} {}", pixels(width), pixels(end))}});
  }

 private:
  [[nodiscard]] double x_at(double x) const {
    return std::lerp(left_, right_, (x - chart_.x.from) / (chart_.x.to - chart_.x.from));
  }
  [[nodiscard]] double y_at(double y) const {
    return std::lerp(bottom_, top_, (y - chart_.y.from) / (chart_.y.to - chart_.y.from));
  }

  pugi::xml_node write(const Lines& lines, double x, double top, const char* anchor) {
    const pugi::xml_node group = set(svg_.append_child("g"), {{"text-anchor", anchor}});
    for (const std::string& line : lines)
      set(add_element(group, "text", line), {{"x", pixels(x)}, {"y", pixels((top += line_height) - 3)}});
    return group;
  }

  [[nodiscard]] double widest_under_axis() const {
    double most = widest(chart_.x.tick_labels);
    for (const AxisRow& row : chart_.rows) most = std::max(most, widest(row.cells));
    return most;
  }

  void measure() {
    double names_width = 0;
    double row_height = line_height;
    for (const std::string& label : chart_.y.tick_labels) {
      const double above = names_.empty() ? line_height : height_of(names_.back());
      const Lines& lines = names_.emplace_back(wrapped(label, font, widest_name, 3));
      names_width = std::max(names_width, widest(lines));
      row_height = std::max(
          row_height, (above + height_of(lines)) / 2 + (above + height_of(lines) > 2 * line_height ? 4 : 1));
    }
    if (!names_.empty())
      row_height = std::max({row_height, height_of(names_.front()), height_of(names_.back())});
    const double overhang = widest_under_axis() / 2;
    right_ = width - margin - overhang;
    const auto place = [&](double label_height) {
      left_ = margin + std::max(overhang, label_height + 4 + names_width + 3 + tick);
      for (const AxisRow& row : chart_.rows)
        left_ = std::max(left_, margin + text_width(row.label, font) + overhang + 4);
      bottom_ = top_ + std::max(chart_.aspect * (right_ - left_),
                                chart_.y.is_named ? row_height * (chart_.y.to - chart_.y.from) : 0);
    };
    // More lines narrow the plot and so shorten it, so the label is wrapped for the shortest that it can be.
    place(3 * line_height);
    side_label_ = wrapped(chart_.y.label, font, bottom_ - top_, 3);
    place(height_of(side_label_));
  }

  void draw_layers() {
    // A little beyond the frame, so that a line along its edge keeps its whole width.
    const std::string clip = "clip-" + chart_.name;
    set(set(svg_.append_child("clipPath"), {{"id", clip}}).append_child("path"),
        {{"d", box(left_ - 1, top_ - 1, right_ + 1, bottom_ + 1)}});
    add_path(svg_, {.colour = "#555555", .size = 0.8}, box(left_, top_, right_, bottom_));
    const pugi::xml_node plot = set(svg_.append_child("g"), {{"clip-path", fmt::format("url(#{})", clip)}});
    for (const Layer& layer : chart_.layers) {
      std::string outline;
      for (std::size_t k = 0; k < layer.x.size(); ++k) {
        const double x = x_at(layer.x[k]);
        const double y = y_at(layer.y[k]);
        if (layer.kind == Layer::Kind::points) {
          outline += point(layer, x, y);
        } else if (layer.kind == Layer::Kind::segments || layer.kind == Layer::Kind::boxes) {
          outline +=
              (layer.kind == Layer::Kind::boxes ? box : segment)(x, y, x_at(layer.x2[k]), y_at(layer.y2[k]));
        } else {
          outline += fmt::format("{}{} {}", k == 0 ? 'M' : 'L', pixels(x), pixels(y));
        }
      }
      add_path(plot, layer, outline);
    }
  }

  void draw_vertical_axis() {
    std::string ticks;
    for (std::size_t k = 0; k < names_.size(); ++k) {
      const double y = y_at(chart_.y.ticks[k]);
      ticks += segment(left_ - tick, y, left_, y);
      const pugi::xml_node name = write(names_[k], left_ - tick - 3, y - height_of(names_[k]) / 2, "end");
      if (names_[k].size() > 1) add_element(name, "title", chart_.y.tick_labels[k]);
    }
    add_path(svg_, {.colour = "#555555", .size = 0.8}, ticks);
    set(write(side_label_, -(top_ + bottom_) / 2, margin, "middle"), {{"transform", "rotate(-90)"}});
  }

  /// Returns where it ends.
  double draw_horizontal_axis() {
    const Axis& axis = chart_.x;
    std::string ticks;
    std::vector<std::size_t> labelled;
    const double room = widest_under_axis() + 3;
    for (std::size_t k = 0; k < axis.ticks.size(); ++k) {
      const double x = x_at(axis.ticks[k]);
      ticks += segment(x, bottom_, x, bottom_ + tick);
      if (labelled.empty() || x - x_at(axis.ticks[labelled.back()]) >= room) labelled.push_back(k);
    }
    add_path(svg_, {.colour = "#555555", .size = 0.8}, ticks);
    const auto write_cells = [&](const Lines& cells, double top) {
      for (const std::size_t k : labelled) write({cells[k]}, x_at(axis.ticks[k]), top, "middle");
      return top + line_height + 2;
    };
    double end = write_cells(axis.tick_labels, bottom_ + tick + 4);
    const double middle = (left_ + right_) / 2;
    const Lines label = wrapped(axis.label, font, 2 * (std::min(middle, width - middle) - margin), 3);
    write(label, middle, end, "middle");
    end += height_of(label) + 6;
    if (chart_.rows.empty()) return end;
    set(write({chart_.rows_heading}, margin, end, "start"), {{"font-weight", "bold"}});
    end += line_height + 2;
    for (const AxisRow& row : chart_.rows) {
      write({row.label}, margin, end, "start");
      end = write_cells(row.cells, end);
    }
    return end + 6;
  }

  /// Entries fill a line in turn. Returns where it ends.
  double draw_legend(double top) {
    double x = margin;
    double end = top;
    for (const Layer& layer : chart_.layers) {
      if (layer.label.empty()) continue;
      const Lines label = wrapped(layer.label, font, width - 2 * margin - key_width, 3);
      const double needed = key_width + widest(label);
      if (x + needed > width - margin) std::tie(x, top) = std::pair(margin, end);
      const double y = top + line_height / 2;
      Layer key = layer;
      if (layer.kind == Layer::Kind::points) {
        key.size = 3.5;
        add_path(svg_, key, point(key, x + 14, y));
      } else {
        const bool filled = layer.kind == Layer::Kind::area || layer.kind == Layer::Kind::boxes;
        add_path(svg_, key, filled ? box(x + 4, y - 5, x + 21, y + 5) : segment(x, y, x + 22, y));
      }
      write(label, x + key_width, top, "start");
      x += needed + 6;
      end = std::max(end, top + height_of(label) + 3);
    }
    return end;
  }

  const Chart& chart_;
  pugi::xml_node svg_;
  std::vector<Lines> names_;
  Lines side_label_;
  double left_ = 0;
  double right_ = 0;
  double top_ = 0;
  double bottom_ = 0;
};

}  // namespace

pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view text) {
  pugi::xml_node element = parent.append_child(name);
  if (!text.empty()) element.text() = xml_text(text).c_str();
  return element;
}

void add_svg(pugi::xml_node parent, const Chart& chart) {
  const pugi::xml_node svg = set(parent.append_child("svg"), {{"xmlns", "http://www.w3.org/2000/svg"},
                                                              {"role", "img"},
                                                              {"font-family", "Arial, Helvetica, sans-serif"},
                                                              {"font-size", pixels(font)}});
  add_element(svg, "title", chart.title);
  add_element(svg, "desc", chart.caption);
  const Drawing drawing(svg, chart);
}

std::string render_svg(const Chart& chart) {
  pugi::xml_document document;
  add_svg(document, chart);
  std::ostringstream text;
  document.save(text, "");
  return text.str();
}

}  // namespace rocsmith
