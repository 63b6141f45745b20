#include "chart/plane_charts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "chart/elements.hpp"
#include "rocsmith/kernels/order.hpp"
#include "rocsmith/model/fit.hpp"
#include "rocsmith/roc/chance.hpp"
#include "rocsmith/roc/spread.hpp"

namespace rocsmith {
namespace {

/// More would hide each other, and make a large file.
constexpr Index most_of_a_class = 2000;

Sample drawn_from(const Sample& sample, std::uint64_t seed) {
  RandomStream random = RandomStream(seed).fork("figure");
  std::vector<Index> rows;
  for (const auto& [first, count] :
       {std::pair<Index, Index>(0, sample.cases()), {sample.cases(), sample.controls()}}) {
    std::vector<Index> own(count);
    std::iota(own.begin(), own.end(), first);
    if (count > most_of_a_class) random.shuffle(own);
    rows.insert(rows.end(), own.begin(), own.begin() + std::min(count, most_of_a_class));
  }
  return sample.with_rows(rows);
}

const Term* term_for(const Model& model, const std::string& marker) {
  const auto found = std::ranges::find(model.terms, marker, &Term::marker);
  return found != model.terms.end() ? &*found : nullptr;
}

class Plane {
 public:
  Plane(const Sample& raw, std::vector<MarkerRule> rules)
      : rules_(std::move(rules)), shown_(apply_rules(raw, rules_).value_or(raw)) {}

  [[nodiscard]] Chart scatter(const NamedModels& models) const {
    Chart chart{"scatter", "Training rows, and where each objective divides them",
                "A line joins the points whose score is at that fit's threshold.", axis_of(0), axis_of(1)};
    for (std::size_t k = 0; k < 2; ++k) {
      Layer& points =
          chart.layers.emplace_back(series(k, Layer::Kind::points, k == 0 ? "Controls" : "Cases"));
      points.size = shown_.rows() > 1000 ? 1.3 : 2.3;
      points.opacity = 0.6;
      for (Index row = k == 0 ? shown_.cases() : 0; row < (k == 0 ? shown_.rows() : shown_.cases()); ++row)
        add_point(points, shown_.markers()(row, 0), shown_.markers()(row, 1));
    }
    for (std::size_t k = 0; k < models.size(); ++k) chart.layers.push_back(boundary(models[k], k, chart));
    thin(chart);
    return chart;
  }

  [[nodiscard]] Chart angles(const NamedModels& models, const Target& target,
                             const Execution& execution) const {
    Chart chart{"angle",
                "Training figures for every mix of the two markers",
                fmt::format("The score is cos(angle) times {} plus sin(angle) times {}, each in its SDs. A "
                            "partial area is shown as "
                            "a share of its greatest value. A mark is where a fit landed.",
                            label_of(0), label_of(1)),
                {"Angle (degrees)", -180, 180, {-180, -90, 0, 90, 180}, {"-180", "-90", "0", "90", "180"}},
                axis_over("Training value", 0, 1, 0.03),
                0.75};
    for (std::size_t m = 0; m < target.shown.size(); ++m)
      chart.layers.push_back(series(m, Layer::Kind::line, describe(target.shown[m], target.range)));
    std::array<double, 2> sds{};
    for (Index j = 0; j < 2; ++j) sds.at(j) = moments(column(shown_.markers(), j), shown_.weights()).sd;
    const auto values_at = [&](double degrees) {
      const double angle = degrees * std::numbers::pi / 180;
      const Vector scores = shown_.markers() * Eigen::Vector2d(sds[0] > 0 ? std::cos(angle) / sds[0] : 0,
                                                               sds[1] > 0 ? std::sin(angle) / sds[1] : 0);
      std::vector<double> values = target.all_of(by_class(shown_, scores));
      for (std::size_t m = 0; m < values.size(); ++m)
        values[m] /= std::max(greatest_value(target.shown[m], target.range), 1e-300);
      return values;
    };
    for (int step = -360; step <= 360; ++step) {
      execution.check_stop();
      const std::vector<double> values = values_at(step / 2.0);
      for (std::size_t m = 0; m < values.size(); ++m) add_point(chart.layers[m], step / 2.0, values[m]);
    }
    for (std::size_t k = 0; k < models.size(); ++k) {
      const std::optional<std::array<double, 2>> weights = weights_here(models[k].second);
      if (!weights) continue;
      const double degrees =
          std::atan2((*weights)[1] * sds[1], (*weights)[0] * sds[0]) * 180 / std::numbers::pi;
      add_point(chart.layers.emplace_back(series(k + 2, Layer::Kind::points, models[k].first)), degrees,
                values_at(degrees)[target.place_of(target.measure)]);
    }
    thin(chart);
    return chart;
  }

 private:
  [[nodiscard]] std::string label_of(Index j) const {
    return rules_[j].log_floor ? fmt::format("ln({})", shown_.names()[j]) : shown_.names()[j];
  }

  [[nodiscard]] Axis axis_of(Index j) const {
    const auto [least, greatest] = kernels::extent(column(shown_.markers(), j));
    return axis_over(label_of(j), least, greatest);
  }

  /// Empty unless the model is a straight line on these axes.
  [[nodiscard]] std::optional<std::array<double, 2>> weights_here(const Model& model) const {
    std::array<double, 2> weights{};
    for (Index j = 0; j < 2; ++j) {
      const Term* term = term_for(model, shown_.names()[j]);
      if (term == nullptr) continue;
      if (model.terms.size() > 1 && term->rule.log_floor.has_value() != rules_[j].log_floor.has_value())
        return std::nullopt;
      weights.at(j) = term->coefficient;
    }
    return model.terms.empty() ? std::nullopt : std::optional(weights);
  }

  /// Steps along one axis and solves for the other, so a model with other logs than the axes' comes out
  /// curved.
  [[nodiscard]] Layer boundary(const std::pair<std::string, Model>& named, std::size_t k,
                               const Chart& chart) const {
    const Model& model = named.second;
    Layer line = series(k + 2, Layer::Kind::line, named.first);
    line.dash = static_cast<Layer::Dash>(k % 4);
    const std::array terms{term_for(model, shown_.names()[0]), term_for(model, shown_.names()[1])};
    const auto pull = [&](std::size_t j) {
      return terms.at(j) != nullptr ? std::abs(terms.at(j)->standardised) : 0;
    };
    const std::size_t solved = pull(0) > pull(1) ? 0 : 1;
    const std::size_t stepped = 1 - solved;
    if (terms.at(solved) == nullptr) return line;
    const Axis& axis = stepped == 0 ? chart.x : chart.y;
    constexpr int steps = 200;
    for (int step = 0; step <= steps; ++step) {
      const double at = std::lerp(axis.from, axis.to, static_cast<double>(step) / steps);
      double rest = model.threshold - model.intercept;
      if (const Term* term = terms.at(stepped))
        rest -= term->coefficient * term->rule.apply(rules_[stepped].log_floor ? std::exp(at) : at);
      double other = rest / terms.at(solved)->coefficient;
      if (const bool logged = terms.at(solved)->rule.log_floor.has_value();
          logged != rules_[solved].log_floor.has_value())
        other = logged ? std::exp(other) : std::log(other);
      if (std::isfinite(other)) add_point(line, stepped == 0 ? at : other, stepped == 0 ? other : at);
    }
    return line;
  }

  std::vector<MarkerRule> rules_;
  Sample shown_;
};

}  // namespace

void add_plane_charts(std::vector<Chart>& charts, const Sample& sample, NamedModels models,
                      const std::vector<std::string>& rivals, const Recipe& recipe,
                      const Execution& execution) {
  std::vector<MarkerRule> rules = learn_rules(sample, recipe.preprocess);
  const auto whole =
      std::ranges::find_if(models, [](const auto& named) { return named.second.terms.size() == 2; });
  for (Index j = 0; j < 2 && whole != models.end(); ++j)
    rules[j] = term_for(whole->second, sample.names()[j])->rule;
  const Sample drawn = drawn_from(sample, recipe.seed);
  // The rivals get the same logs as the axes, and then go back to the markers' own units.
  const Sample prepared = apply_rules(drawn, rules).value_or(drawn);
  for (const std::string& objective : rivals) {
    if (std::ranges::count(models, objective, &NamedModels::value_type::first) > 0) continue;
    Recipe rival = make_recipe(objective, recipe.target, {}, 2);
    rival.cutoff = {recipe.cutoff.rule, std::nullopt};
    Model& model = models.emplace_back(objective, fit(prepared, rival, execution).model).second;
    for (Term& term : model.terms) term.rule = rules[find_marker(sample.names(), term.marker)];
  }
  const Plane plane(drawn, rules);
  for (Chart chart : {plane.scatter(models), plane.angles(models, recipe.target, execution)}) {
    if (drawn.rows() < sample.rows()) {
      chart.caption +=
          fmt::format(" This uses {} cases and {} controls drawn at random{}.", drawn.cases(),
                      drawn.controls(), rivals.empty() ? "" : ", to which the other objectives were fitted");
    }
    charts.push_back(std::move(chart));
  }
}

}  // namespace rocsmith
