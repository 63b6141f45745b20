#include "validate/plane.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "roc/intervals.hpp"
#include "roc/spread.hpp"

namespace rocsmith {
namespace {

/// More would hide each other, and make a large file.
constexpr Index most_of_a_class = 2000;
constexpr double degree = std::numbers::pi / 180;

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

void add_profile(MarkerPlane& plane, const Execution& execution) {
  const Sample& shown = plane.shown;
  const Target& target = plane.target;
  const Eigen::Array2d sds(moments(column(shown.markers(), 0), shown.weights()).sd,
                           moments(column(shown.markers(), 1), shown.weights()).sd);
  const auto values_at = [&](double degrees) {
    const Eigen::Array2d mix(std::cos(degrees * degree), std::sin(degrees * degree));
    const Vector scores = shown.markers() * (sds > 0).select(mix / sds, 0).matrix();
    std::vector<double> values = target.all_of(by_class(shown, scores));
    for (std::size_t m = 0; m < values.size(); ++m)
      values[m] /= std::max(greatest_value(target.shown[m], target.range), 1e-300);
    return values;
  };
  for (int step = -360; step <= 360; ++step) {
    execution.check_stop();
    plane.profile.emplace_back(step / 2.0, values_at(step / 2.0));
  }
  for (MarkerPlane::Line& line : plane.lines) {
    const std::vector<Term>& terms = line.model.terms;
    Eigen::Array2d per_sd(0, 0);
    bool is_straight = !terms.empty();
    for (const Term& term : terms) {
      const Index j = find_marker(shown.names(), term.marker);
      per_sd[j] = term.coefficient * sds[j];
      if (term.rule.expression.curve() != nullptr) is_straight = false;
      if (terms.size() > 1 && term.rule.expression.is_log() != plane.rules[j].expression.is_log())
        is_straight = false;
    }
    if (!is_straight) continue;
    const double degrees = std::atan2(per_sd[1], per_sd[0]) / degree;
    line.angle_and_value = {degrees, values_at(degrees)[target.place_of(target.measure)]};
  }
}

MarkerPlane make_plane(const Sample& sample, std::vector<MarkerPlane::Line> lines,
                       const std::vector<std::string>& rivals, const Recipe& recipe,
                       const Execution& execution) {
  std::vector<MarkerRule> rules = learn_rules(sample, recipe.preprocess);
  if (const auto whole =
          std::ranges::find(lines, 2U, [](const auto& line) { return line.model.terms.size(); });
      whole != lines.end()) {
    for (const Term& term : whole->model.terms) {
      // An axis takes the term's scale, but not its limits or its curve.
      Expression& scale = rules[find_marker(sample.names(), term.marker)].expression;
      if (!term.rule.expression.is_log()) scale = {};
    }
  }
  const Sample drawn = drawn_from(sample, recipe.seed);
  MarkerPlane plane{recipe.target,
                    rules,
                    apply_rules(drawn, rules).value_or(drawn),
                    drawn.rows() < sample.rows(),
                    !rivals.empty(),
                    std::move(lines)};
  // The rivals get the same logs as the axes, and then go back to the markers' own units.
  for (const std::string& objective : rivals) {
    if (std::ranges::count(plane.lines, objective, &MarkerPlane::Line::name) > 0) continue;
    Recipe rival = make_recipe(objective, recipe.target, {}, 2);
    rival.cutoff = {recipe.cutoff.rule, std::nullopt};
    plane.lines.push_back({objective, fit(plane.shown, rival, execution).model});
    for (Term& term : plane.lines.back().model.terms)
      term.rule = rules[find_marker(sample.names(), term.marker)];
  }
  add_profile(plane, execution);
  return plane;
}

}  // namespace

std::optional<MarkerPlane> plane_of(const Model& model, const std::string& method, const Target& target,
                                    const Sample& sample, const MethodOptions& options,
                                    const Execution& execution) {
  if (sample.marker_count() != 2 && model.terms.size() != 2) return std::nullopt;
  const Recipe recipe = make_recipe(method, target, options, 2);
  std::vector<std::string> rivals{"logistic"};
  for (const Measure measure : target.shown) rivals.emplace_back(name_of(measure));
  return make_plane(
      sample.marker_count() == 2 ? sample : sample.with_markers(model.columns_in(sample.names())),
      {{recipe.name, model}}, rivals, recipe, execution);
}

std::optional<MarkerPlane> plane_of(const Comparison& comparison, const Sample& sample,
                                    const MethodOptions& options, const Execution& execution) {
  if (sample.marker_count() != 2 || comparison.best_formula() == nullptr || !comparison.sets.empty())
    return std::nullopt;
  std::vector<MarkerPlane::Line> lines;
  for (const MethodResult& method : comparison.methods) {
    if (method.fit) lines.push_back({method.name, method.fit->model});
  }
  const auto whole = std::ranges::find(lines, 2U, [](const auto& line) { return line.model.terms.size(); });
  const Recipe recipe =
      make_recipe((whole != lines.end() ? *whole : lines.front()).name, comparison.target, options, 2);
  return make_plane(sample, std::move(lines), {}, recipe, execution);
}

}  // namespace rocsmith
