#include "validate/breakdown_parts.hpp"

#include <cmath>

#include "roc/intervals.hpp"
#include "rocsmith/model/fit.hpp"
#include "rocsmith/validate/score_tests.hpp"

namespace rocsmith {
namespace {

class LevelAssessor {
 public:
  LevelAssessor(const Sample& sample, const TestResults& results, double level, const Execution& execution)
      : sample_(sample), results_(results), level_(level), execution_(execution) {
    for (Index row = 0; row < sample.rows(); ++row) {
      if (!std::isnan(results.scores[0][row])) judged_.push_back(row);
    }
  }

  [[nodiscard]] std::vector<AssessedLevel> by(const RowColumn& column, SubgroupResult& result) const {
    result.column = column.name;
    std::vector<std::vector<Index>> members(column.levels.size());
    for (const Index row : judged_) {
      if (std::isnan(column.values[row])) {
        ++result.rows_without_level;
      } else {
        members[static_cast<std::size_t>(column.values[row])].push_back(row);
      }
    }
    std::vector<AssessedLevel> levels(members.size());
    execution_.for_each(levels.size(), [&](std::size_t k) {
      levels[k].level = column.levels[k];
      if (!members[k].empty()) assess(std::move(members[k]), levels[k]);
    });
    std::erase_if(levels, [](const AssessedLevel& each) { return each.cases + each.controls == 0; });
    result.levels.assign(levels.begin(), levels.end());
    result.tests = test_between(levels);
    return levels;
  }

 private:
  void assess(std::vector<Index> rows, AssessedLevel& result) const {
    result.cases = std::ranges::lower_bound(rows, sample_.cases()) - rows.begin();
    result.controls = rows.size() - result.cases;
    // A level has only its share of the fits' variance, relative to its own.
    const double share = static_cast<double>(rows.size()) / static_cast<double>(judged_.size());
    const auto first_control = std::ranges::lower_bound(judged_, sample_.cases());
    if (result.cases == 0) rows.insert(rows.begin(), judged_.begin(), first_control);
    if (result.controls == 0) rows.insert(rows.end(), first_control, judged_.end());
    const Index cases = std::ranges::lower_bound(rows, sample_.cases()) - rows.begin();
    const Sample part(Matrix::Zero(std::ssize(rows), 1), cases, {""}, sample_.row_facts().of(rows));
    const ScoreTests tests(part, {.range = {}, .shown = {Measure::auc}}, {level_, {}}, 0);
    assess_area(part, rows, tests, 1 + (results_.area_factor - 1) * share, result);
    for (const bool of_cases : {true, false}) {
      const std::size_t m = of_cases ? 1 : 2;
      result.figures.at(m) =
          Estimate::unknown(of_cases ? "the level has no cases" : "the level has no controls");
      if ((of_cases ? result.cases : result.controls) > 0)
        assess_calls(part, rows, tests.clusters(), of_cases, 1 + (results_.point_factor - 1) * share, result);
    }
  }

  template <class Measured>
  static Influence mean_over(const std::vector<Vector>& repeats, std::span<const Index> rows,
                             Measured measured) {
    Influence mean{0, Vector::Zero(std::ssize(rows))};
    const auto count = static_cast<double>(repeats.size());
    for (const Vector& repeat : repeats) {
      const Influence one = measured(Vector(repeat(rows)));
      mean.estimate += one.estimate / count;
      mean.of_row += one.of_row / count;
    }
    return mean;
  }

  static double worth_of(const Estimate& figure, double if_unknown) {
    const double share = figure.estimate.value();
    return figure.se ? share * (1 - share) / (*figure.se * *figure.se) : if_unknown;
  }

  void assess_area(const Sample& part, std::span<const Index> rows, const ScoreTests& tests, double factor,
                   AssessedLevel& result) const {
    const Clusters& clusters = tests.clusters();
    Estimate& figure = result.figures[0];
    Influence mean = mean_over(results_.scores, rows, [&](const Vector& scores) {
      ScoreAnalysis analysis = tests.analyse(by_class(part, scores), false, execution_);
      figure = analysis.figures[0];
      return std::move(analysis.influences[0]);
    });
    const auto fewest = static_cast<double>(std::min(clusters.with_cases(), clusters.with_controls()));
    if (results_.held_out && fewest > 1) {
      const double se = standard_error(mean.of_row, part.cases(), clusters) * std::sqrt(factor);
      figure =
          has_few_subjects(clusters) || has_little_overlap(mean.estimate, clusters)
              ? auc_score_interval(mean.estimate, se, level_, clusters.with_cases(), clusters.with_controls())
              : bounded_estimate(mean.estimate, se, level_, fewest / factor);
      if (!(figure.se > 1e-12)) figure.se.reset();
    }
    figure.estimate = mean.estimate;
    result.fewest = result.cases == 0      ? static_cast<double>(clusters.with_controls())
                    : result.controls == 0 ? static_cast<double>(clusters.with_cases())
                                           : fewest;
    result.worth[0] = worth_of(figure, fewest / factor);
    if (result.cases > 0 && result.controls > 0) return;
    (result.cases == 0 ? mean.of_row.head(part.cases()) : mean.of_row.tail(part.controls())).setZero();
    result.own_variance = factor * std::pow(standard_error(mean.of_row, part.cases(), clusters), 2);
  }

  void assess_calls(const Sample& part, std::span<const Index> rows, const Clusters& clusters, bool of_cases,
                    double factor, AssessedLevel& result) const {
    const Influence mean = mean_over(results_.calls, rows, [&](const Vector& calls) {
      return influence_on_accuracy(by_class(part, calls), 0.5, of_cases);
    });
    const std::size_t m = of_cases ? 1 : 2;
    Estimate& figure = result.figures.at(m) =
        share_of_calls(mean, part.cases(), clusters, of_cases, level_, factor);
    // A mean over repeats varies less than the calls of any one formula, which is what a user will have.
    const double rows_worth = static_cast<double>(of_cases ? result.cases : result.controls) / factor;
    if (results_.held_out && figure.se) {
      const double variance =
          std::max(*figure.se * *figure.se, mean.estimate * (1 - mean.estimate) / rows_worth);
      figure = bounded_estimate(mean.estimate, std::sqrt(variance), level_, rows_worth);
    }
    result.worth.at(m) =
        worth_of(result.figures.at(m),
                 static_cast<double>(of_cases ? clusters.with_cases() : clusters.with_controls()) / factor);
    // The levels share the threshold, so this has no part in the test between them.
    if (results_.held_out && figure.se)
      figure = bounded_estimate(mean.estimate,
                                std::sqrt(*figure.se * *figure.se + results_.threshold_variances.at(m - 1)),
                                level_, rows_worth);
  }

  const Sample& sample_;
  const TestResults& results_;
  double level_;
  const Execution& execution_;
  std::vector<Index> judged_;
};

PooledOverSites pooled(const std::vector<AssessedLevel>& sites, std::size_t m, double level) {
  std::vector<double> shares;
  std::vector<double> worth;
  for (const AssessedLevel& site : sites) {
    // A site with one class has no AUC of its own.
    if (!site.figures.at(m).estimate || (m == 0 && std::min(site.cases, site.controls) == 0)) continue;
    shares.push_back(site.figures.at(m).estimate.value());
    worth.push_back(site.worth.at(m));
  }
  return pool_shares(shares, worth, level);
}

}  // namespace

void Breakdown::for_each_estimate(const std::function<void(Estimate&)>& change) {
  const auto within = [&](SubgroupResult& result) {
    for (LevelResult& level : result.levels) std::ranges::for_each(level.figures, change);
    std::ranges::for_each(result.tests, change);
  };
  std::ranges::for_each(subgroups, within);
  if (adjusted) std::ranges::for_each(adjusted->figures, change);
  if (!sites) return;
  within(*sites);
  for (PooledOverSites& each : sites->pooled) {
    change(each.mean);
    change(each.new_site);
    change(each.plug_in);
  }
}

Breakdown break_down(const Sample& sample, const TestResults& results, const StudyColumns& columns,
                     const OperatingRange& range, double level, std::uint64_t seed,
                     const Execution& execution) {
  Breakdown breakdown;
  const LevelAssessor assessor(sample, results, level, execution);
  for (const RowColumn& column : columns.subgroups)
    std::ignore = assessor.by(column, breakdown.subgroups.emplace_back());
  if (columns.site) {
    SiteResult& result = breakdown.sites.emplace();
    const std::vector<AssessedLevel> sites = assessor.by(*columns.site, result);
    for (std::size_t m = 0; m < result.pooled.size(); ++m) result.pooled.at(m) = pooled(sites, m, level);
  }
  if (!columns.covariates.empty())
    breakdown.adjusted =
        adjust_for(sample, results.scores[0], columns.covariates, range, level, seed, execution);
  return breakdown;
}

RocBand roc_band(const Sample& sample, const TestResults& results, double level) {
  constexpr int steps = 40;
  const Clusters clusters(sample);
  const auto fewest = static_cast<double>(std::min(clusters.with_cases(), clusters.with_controls()));
  std::vector<Ranking> rankings;
  for (const Vector& scores : results.scores) rankings.emplace_back(by_class(sample, scores));
  const auto repeats = static_cast<double>(rankings.size());
  RocBand band;
  for (int step = 0; step <= steps && fewest > 1; ++step) {
    // The points are closest where the curve is steep.
    const double fpf = std::pow(static_cast<double>(step) / steps, 2);
    Influence mean{0, Vector::Zero(sample.rows())};
    for (const Ranking& ranking : rankings) {
      const Influence one = influence_on(Measure::tpf, {.fpf = fpf}, ranking);
      mean.estimate += one.estimate / repeats;
      mean.of_row += one.of_row / repeats;
    }
    const Estimate figure = bounded_estimate(
        mean.estimate,
        standard_error(mean.of_row, sample.cases(), clusters) * std::sqrt(results.point_factor), level,
        fewest);
    band.fpf.push_back(fpf);
    band.lower.push_back(step == 0 ? 0 : figure.lower.value());
    band.upper.push_back(figure.upper.value());
  }
  // A true curve never falls. Each limit is only moved outwards.
  for (std::size_t k = 1, size = band.fpf.size(); k < size; ++k) {
    band.upper[k] = std::max(band.upper[k], band.upper[k - 1]);
    band.lower[size - 1 - k] = std::min(band.lower[size - 1 - k], band.lower[size - k]);
  }
  return band;
}

}  // namespace rocsmith
