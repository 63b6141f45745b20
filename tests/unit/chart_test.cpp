#include <algorithm>

#include "report/chart/charts.hpp"
#include "report/chart/elements.hpp"
#include "report/chart/svg.hpp"
#include "roc/measures.hpp"
#include "support.hpp"

using namespace rocsmith;
using namespace rocsmith::testing;

namespace {

const Layer& layer_called(const Chart& chart, const std::string& label) {
  const auto found = std::ranges::find(chart.layers, label, &Layer::label);
  REQUIRE(found != chart.layers.end());
  return *found;
}

double area_under(const Layer& line) {
  double area = 0;
  for (std::size_t k = 1; k < line.x.size(); ++k)
    area += (line.x[k] - line.x[k - 1]) * (line.y[k] + line.y[k - 1]) / 2;
  return area;
}

}  // namespace

TEST_CASE("a million scores make a small curve with the same area") {
  RandomStream random(1);
  const Sample sample = normal_sample(random, 500'000, 500'000, 1);
  const Scores scores = Scores::split(column(sample.markers(), 0), sample.cases());
  std::vector<Chart> charts;
  add_roc_charts(charts, {"roc", "ROC"}, {trace_of("curve", scores, 0.5)}, {});
  charts.push_back(score_chart({"scores", "Scores"}, scores, 0.5));
  for (const Chart& chart : charts) CHECK(render_svg(chart).size() < 30'000);
  CHECK(area_under(layer_called(charts[0], "curve")) == Near{auc(scores), 5e-4});
  // A histogram's outline encloses all of its class.
  const Layer& cases = layer_called(charts[2], "Cases");
  CHECK(area_under(cases) / (cases.x[2] - cases.x[1]) == Near{100, 1e-6});
}

TEST_CASE("an axis covers its values with ticks that can be told apart") {
  RandomStream random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const double least = trial % 7 == 0 ? 0 : random.normal() * std::pow(10, 30 * random.uniform() - 15);
    const double greatest = least + (trial % 5 == 0 ? 0 : std::pow(10, 30 * random.uniform() - 15));
    const Axis axis = axis_over("", least, greatest);
    CAPTURE(least);
    CAPTURE(greatest);
    REQUIRE((axis.from < least && axis.to > greatest));
    REQUIRE((axis.ticks.size() >= 2 && axis.ticks.size() <= 8));
    for (std::size_t k = 0; k < axis.ticks.size(); ++k)
      REQUIRE(std::stod(axis.tick_labels[k]) == Near{axis.ticks[k], (axis.to - axis.from) / 200});
  }
}

TEST_CASE("a boundary lies where the score is at the threshold, whatever the logs") {
  RandomStream random(3);
  const Sample normal = normal_sample(random, 60, 60, 2);
  const Sample sample = normal.with_values((normal.markers().array() / 4).exp().matrix());
  CompareOptions options;
  options.method_names = {"logistic(transform=log)", "logistic"};
  const MarkerPlane plane = plane_of(compare(sample, options, serial), sample, options, serial).value();
  std::vector<Chart> charts;
  add_plane_charts(charts, plane);
  CHECK(charts[0].x.label == "ln(m1)");
  for (const auto& [name, model, mark] : plane.lines) {
    const Layer& line = layer_called(charts[0], name);
    REQUIRE(line.x.size() > 20);
    for (std::size_t k = 0; k < line.x.size(); ++k) {
      const Matrix values = Eigen::RowVector2d(std::exp(line.x[k]), std::exp(line.y[k]));
      if (line.x[k] > charts[0].x.from && line.y[k] > charts[0].y.from)
        CHECK(model.scores(values, sample.names())[0] == Near{model.threshold, 1e-9});
    }
  }
}

TEST_CASE("wrapped text keeps its ends, and is valid XML") {
  CHECK(wrapped("IL-6 (pg/mL)", 12, 200, 3) == std::vector<std::string>{"IL-6 (pg/mL)"});
  std::string name = "start ";
  for (int k = 0; k < 200; ++k) name += "\u03B2";
  const std::vector<std::string> lines = wrapped(name + " end", 12, 100, 3);
  REQUIRE(lines.size() == 3);
  CHECK((lines.front().starts_with("start") && lines.back().ends_with("end")));
  for (const std::string& line : lines) CHECK((text_width(line, 12) <= 100 && xml_text(line) == line));
  CHECK(xml_text("a\x01\xFF\xEF\xBF\xBF") == "a ??");
}
