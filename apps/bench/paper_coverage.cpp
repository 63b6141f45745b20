// Do the intervals and tests of a validation paper hold? Prints the table of docs/validation.md.
// usage: rocsmith-paper-coverage [DATA_SETS [SEED]]

#include <fmt/ranges.h>

#include <iostream>
#include <map>
#include <numbers>

#include "roc/intervals.hpp"
#include "simulation.hpp"
#include "validate/logistic_inference.hpp"

namespace rocsmith::bench {
namespace {

/// For each row of the table: whether the interval held the truth, or the test rejected.
using Hits = std::map<std::string, bool>;

double normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }
bool holds(const Estimate& figure, double truth) { return figure.lower <= truth && truth <= figure.upper; }

RowColumn dealt(Index rows, int levels) {
  RowColumn column{"group", {}, std::vector<std::string>(levels)};
  for (Index row = 0; row < rows; ++row) column.values.push_back(static_cast<double>(row % levels));
  return column;
}

Breakdown broken_down(const Sample& sample, const StudyColumns& columns, const Execution& execution) {
  const Vector scores = sample.markers().col(0);
  return break_down(sample, {{scores}, {(scores.array() > 0.6).cast<double>()}}, columns, {}, 0.95, 1,
                    execution);
}

void try_subgroups(Hits& hits, RandomStream random, Index size, const Execution& execution) {
  const Sample sample = shifted_normal(random, size, size, falling_shifts(3, 1.2));
  StudyColumns columns{{dealt(2 * size, 3), dealt(2 * size, 3)}, {}, {}};
  std::fill_n(columns.subgroups[1].values.begin() + size, size, missing_value);
  const double shift = falling_shifts(3, 1.2)[0];
  const Breakdown found = broken_down(sample, columns, execution);
  hits["AUC in one of 3 subgroups"] =
      holds(found.subgroups[0].levels[0].figures[0], normal_below(shift / std::numbers::sqrt2));
  hits["Sensitivity in one of 3 subgroups"] =
      holds(found.subgroups[0].levels[0].figures[1], normal_below(shift - 0.6));
  hits["Rejects: equal AUCs"] = found.subgroups[0].tests[0].p < 0.05;
  hits["Rejects: equal sensitivities"] = found.subgroups[0].tests[1].p < 0.05;
  hits["Rejects: equal AUCs of 3 stages"] = found.subgroups[1].tests[0].p < 0.05;

  CompareOptions options;
  options.method_names = {"logistic"};
  options.base = {"m1"};
  options.columns = columns;
  const MethodResult method = compare(sample, options, execution).methods[0];
  const Model& model = method.fit.value().model;
  const Vector weights = Vector::NullaryExpr(3, [&](Index j) { return model.terms[j].coefficient; });
  const double distance = weights.dot(falling_shifts(3, 1.2)) / weights.norm();
  const LevelResult& level = method.breakdown.subgroups[0].levels[0];
  hits["AUC in one of 3 subgroups, held out"] =
      holds(level.figures[0], normal_below(distance / std::numbers::sqrt2));
  hits["Sensitivity in one of 3 subgroups, held out"] =
      holds(level.figures[1], normal_below(distance - (model.threshold - model.intercept) / weights.norm()));
  hits["Gain in AUC over a base, held out"] =
      holds(method.added[0],
            normal_below(distance / std::numbers::sqrt2) - normal_below(shift / std::numbers::sqrt2));
}

void try_sites(Hits& hits, RandomStream random, Index size, const Execution& execution) {
  constexpr int sites = 6;
  const auto logit_to_auc = [](double logit) { return 1 / (1 + std::exp(-logit)); };
  const auto draw_auc = [&] { return logit_to_auc(1.2 + 0.3 * random.normal()); };
  Matrix values = shifted_normal(random, sites * size / 2, sites * size / 2, Vector::Zero(1)).markers();
  for (int site = 0; site < sites; ++site) {
    const double shift = std::numbers::sqrt2 * critical_value(2 * draw_auc() - 1);
    for (Index row = site; row < values.rows() / 2; row += sites) values(row, 0) += shift;
  }
  const PooledOverSites pooled =
      broken_down({values, values.rows() / 2, {"m"}}, {{}, dealt(values.rows(), sites), {}}, execution)
          .sites.value()
          .pooled[0];
  hits["AUC pooled over 6 sites, each half that size"] = holds(pooled.mean, logit_to_auc(1.2));
  hits["AUC at a new site"] = holds(pooled.new_site, draw_auc());
}

void try_adjusting(Hits& hits, RandomStream random, Index size, const Execution& execution) {
  const Matrix values = shifted_normal(random, size, size, Vector{{1.0, 0.7}}).markers();
  const RowColumn age{"age", {values.col(1).begin(), values.col(1).end()}};
  const AdjustedRoc adjusted =
      broken_down({values.rowwise().sum(), size, {"m"}}, {{}, {}, {age}}, execution).adjusted.value();
  hits["Adjusted AUC"] = holds(adjusted.figures[0], normal_below(1 / std::numbers::sqrt2));
  hits["Adjusted TPF"] = holds(adjusted.figures[2], normal_below(1 - critical_value(0.8)));
}

void try_coefficients(Hits& hits, RandomStream random, Index size, const Execution& execution) {
  const Sample sample = shifted_normal(random, size, size, Vector{{0.8, 0.4, 0, 0, 0}});
  FitOptions options;
  options.objective = "logistic";
  hits["Logistic coefficient, 5 markers"] =
      holds(fit_panel(sample, options, execution).coefficients.terms[0], 0.8);
  const Sample skewed = sample.with_values(sample.markers().array().exp());
  for (const auto& [name, rows] : {std::pair("normal", &sample), {"skewed", &skewed}}) {
    Matrix values = rows->markers();
    values.leftCols(2) = sample.markers().leftCols(2);
    hits[fmt::format("Rejects: 3 useless {} markers add nothing", name)] =
        test_added_markers(sample.with_values(values), {0, 1}, {}, execution).p.value_or(1) < 0.05;
  }

  // Three rows for each subject, which share most of their values.
  std::vector<Index> subjects;
  for (Index row = 0; row < 6 * size; ++row) subjects.push_back(row / 3);
  const Matrix noise = shifted_normal(random, 3 * size, 3 * size, Vector::Zero(5)).markers();
  const Sample visits(sample.with_rows(subjects).markers() + 0.5 * noise, 3 * size, sample.names(),
                      {{}, subjects});
  hits["Logistic coefficient, 3 rows a subject"] =
      holds(fit_panel(visits, options, execution).coefficients.terms[0], 0.8 / 1.25);
  options.objective = "lda";
  options.bootstrap = 200;
  hits["Bootstrap coefficient of `lda`"] = holds(fit_panel(sample, options, execution).coefficients.terms[1],
                                                 0.4 / std::sqrt(0.8 * 0.8 * 1.16 + 0.4 * 0.4 * 1.04));
}

void print_table(std::size_t data_sets, std::uint64_t seed) {
  const Execution execution;
  std::map<std::string, std::vector<std::string>> table;
  for (const Index size : {30, 60, 300}) {
    std::vector<Hits> trials(data_sets);
    execution.for_each(data_sets, [&](std::size_t k) {
      RandomStream random = RandomStream(seed).fork(size).fork(k);
      for (const auto trial : {try_subgroups, try_sites, try_adjusting, try_coefficients})
        trial(trials[k], RandomStream(random.bits()), size, execution.alone());
    });
    for (const auto& row : trials.front()) {
      const auto count = std::ranges::count_if(trials, [&](const Hits& hits) { return hits.at(row.first); });
      table[row.first].push_back(
          fmt::format("{:.1f}", 100 * static_cast<double>(count) / static_cast<double>(data_sets)));
    }
  }
  std::cout << "| | 30 + 30 | 60 + 60 | 300 + 300 |\n|---|---:|---:|---:|\n";
  for (const auto& [name, cells] : table)
    std::cout << fmt::format("| {} | {} |\n", name, fmt::join(cells, " | "));
}

}  // namespace
}  // namespace rocsmith::bench

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  rocsmith::bench::print_table(arguments.empty() ? 1000 : std::stoul(arguments[0]),
                               arguments.size() < 2 ? 1 : std::stoull(arguments[1]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
