#pragma once

#include <string>
#include <utility>
#include <vector>

#include "rocsmith/report/report.hpp"

namespace rocsmith {

// The one model behind every figure. It is in the data's coordinates, so that R and matplotlib can draw it
// too.

struct Axis {
  std::string label = {};
  /// At the left or the bottom, and at the other end. `to` is the greater.
  double from = 0;
  double to = 1;
  std::vector<double> ticks = {};
  std::vector<std::string> tick_labels = {};
  /// The ticks name categories. Only for the vertical axis.
  bool is_named = false;
};

struct Layer {
  enum class Kind {
    /// Through the points (x, y).
    line,
    /// The polygon with those corners.
    area,
    points,
    /// Each from (x, y) to (x2, y2).
    segments,
    /// Each with the corners (x, y) and (x2, y2).
    boxes
  };
  enum class Dash { solid, dashed, dotted, dotdash };
  enum class Shape { circle, triangle, square, diamond };

  Kind kind = Kind::line;
  /// Its entry in the legend, if it has one.
  std::string label = {};
  std::vector<double> x = {};
  std::vector<double> y = {};
  std::vector<double> x2 = {};
  std::vector<double> y2 = {};
  /// "#rrggbb".
  std::string colour = "#000000";
  double opacity = 1;
  /// A line's width or a point's radius, in pixels of 1/96 inch.
  double size = 1.5;
  Dash dash = Dash::solid;
  Shape shape = Shape::circle;
};

/// A line of text under the horizontal axis, with a cell for each of its ticks: the numbers at risk.
struct AxisRow {
  std::string label;
  std::vector<std::string> cells;
};

/// One pair of axes. Layers are drawn in order, and cut off at the axes' ends.
struct Chart {
  /// Fit for a file's name, and different for each chart of a result.
  std::string name;
  std::string title;
  std::string caption = {};
  Axis x = {};
  Axis y = {};
  /// The height of the plot over its width.
  double aspect = 1;
  std::vector<Layer> layers = {};
  std::string rows_heading = {};
  std::vector<AxisRow> rows = {};
};

/// A file of its own, with the title and caption as its accessible name and description.
std::string render_svg(const Chart& chart);

/// Writes each as NAME.svg, making the folder if need be, and returns their paths. Refuses to replace any of
/// `inputs`.
std::vector<std::string> write_figures(const std::vector<Chart>& charts, const std::string& folder,
                                       const std::vector<std::string>& inputs = {});

/// A list of objects with the keys of the structs above, and each enumerator as its name.
std::string render_json(const std::vector<Chart>& charts);

/// A report to send to a colleague. Every string is plain text.
struct Page {
  struct Section {
    std::string heading;
    std::vector<Report::Block> blocks;
    /// Its tables are small and stand side by side, and in print it starts a page.
    bool is_sheet = false;
  };

  std::string title;
  /// Two or three sentences.
  std::string finding;
  std::vector<Chart> charts = {};
  std::vector<Section> sections = {};
  /// The version, seed, command and checksums, each with its label.
  std::vector<std::pair<std::string, std::string>> provenance = {};
};

/// One file, with no scripts and nothing to fetch.
std::string render_html(const Page& page);
/// A report's tables and notes as a fragment, for a notebook.
std::string render_html(const Report& report);

}  // namespace rocsmith
