#include <Eigen/QR>
#include <cmath>
#include <numeric>

#include "kernels/order.hpp"
#include "roc/intervals.hpp"
#include "roc/spread.hpp"
#include "roc/window_credit.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/search/design.hpp"
#include "validate/breakdown_parts.hpp"

namespace rocsmith {
namespace {

constexpr int curve_steps = 200;
constexpr std::array adjusted_measures{Measure::auc, Measure::pauc, Measure::tpf};

/// A case among the controls like it, as shares of them.
struct Standing {
  double above;
  double tied;
  double weight;
};

double measure_among(const std::vector<Standing>& cases, const RocWindow& window) {
  const WindowCredit credit(window, 1);
  double sum = 0;
  double mass = 0;
  for (const Standing& each : cases) {
    sum += each.weight * credit(each.above, each.tied);
    mass += each.weight;
  }
  return sum / mass;
}

class Adjuster {
 public:
  Adjuster(const Sample& sample, const Vector& scores, const std::vector<RowColumn>& covariates) {
    for (Index row = 0; row < sample.rows(); ++row) {
      if (!std::isnan(scores[row]) && std::ranges::none_of(covariates, [&](const RowColumn& each) {
            return std::isnan(each.values[row]);
          }))
        rows_.push_back(row);
    }
    is_stratified_ =
        std::ranges::none_of(covariates, [](const RowColumn& each) { return each.levels.empty(); });
    drop_unmatched_cases(sample, covariates);
    cases_ = std::ranges::lower_bound(rows_, sample.cases()) - rows_.begin();
    scores_ = scores(std::span(rows_));
    if (!is_stratified_ && !rows_.empty()) make_regressors(covariates);
    if (is_stratified_) order_ = order_of(scores_);
  }

  [[nodiscard]] const std::vector<Index>& rows() const { return rows_; }
  [[nodiscard]] Index cases() const { return cases_; }
  [[nodiscard]] Index controls() const { return std::ssize(rows_) - cases_; }
  [[nodiscard]] Index parameters() const { return x_.cols(); }
  [[nodiscard]] bool is_stratified() const { return is_stratified_; }

  /// With these weights for its rows, some of which may be zero.
  [[nodiscard]] std::vector<Standing> standings(Vector weights) const {
    if (is_stratified_) return place(scores_, order_, weights);
    const Vector all = weights;
    weights.head(cases_).setZero();
    const Vector line = weighted_gram(x_, view(weights))
                            .completeOrthogonalDecomposition()
                            .solve(x_.transpose() * weights.cwiseProduct(scores_));
    Vector residuals(scores_.size());
    kernels::multiply(columns_of(x_), view(line), view(residuals));
    residuals = scores_ - residuals;
    return place(residuals, order_of(residuals), all);
  }

 private:
  static std::vector<std::uint32_t> order_of(const Vector& values) {
    std::vector<std::uint32_t> order;
    kernels::order_ascending(view(values), order);
    return order;
  }

  /// A case says nothing if no control shares its levels.
  void drop_unmatched_cases(const Sample& sample, const std::vector<RowColumn>& covariates) {
    const auto keep_matched = [&](std::span<const RowColumn> factors) {
      std::map<std::vector<double>, std::size_t> strata;
      std::vector<double> key(factors.size());
      std::vector<Index> kept;
      stratum_.clear();
      for (auto row = rows_.end(); row != rows_.begin();) {
        --row;
        std::ranges::transform(factors, key.begin(),
                               [&](const RowColumn& factor) { return factor.values[*row]; });
        const auto found =
            *row < sample.cases() ? strata.find(key) : strata.try_emplace(key, strata.size()).first;
        if (found == strata.end()) continue;
        kept.push_back(*row);
        stratum_.push_back(found->second);
      }
      rows_.assign(kept.rbegin(), kept.rend());
      std::ranges::reverse(stratum_);
      strata_ = strata.size();
    };
    for (const RowColumn& each : covariates) {
      if (!is_stratified_ && !each.levels.empty()) keep_matched({&each, 1});
    }
    keep_matched(std::span(covariates).first(is_stratified_ ? covariates.size() : 0));
  }

  void make_regressors(const std::vector<RowColumn>& covariates) {
    std::vector<Vector> columns{Vector::Ones(std::ssize(rows_))};
    for (const RowColumn& each : covariates) {
      const Vector values = as_vector(each.values)(std::span(rows_));
      if (const Moments spread = moments(view(values)); each.levels.empty() && spread.sd > 0)
        columns.emplace_back((values.array() - spread.mean) / spread.sd);
      for (std::size_t level = 1; level < each.levels.size(); ++level)
        columns.emplace_back((values.array() == static_cast<double>(level)).cast<double>());
    }
    x_.resize(std::ssize(rows_), std::ssize(columns));
    for (Index j = 0; j < x_.cols(); ++j) x_.col(j) = columns[j];
  }

  [[nodiscard]] std::vector<Standing> place(const Vector& values, const std::vector<std::uint32_t>& order,
                                            const Vector& weights) const {
    std::vector<double> totals(strata_);
    for (Index i = cases_; i < values.size(); ++i) totals[stratum_[i]] += weights[i];
    std::vector<double> below(strata_);
    std::vector<double> tied(strata_);
    std::vector<Standing> cases;
    for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
      while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
      const auto run = std::span(order).subspan(first, end - first);
      for (const std::uint32_t i : run) tied[stratum_[i]] += i < cases_ ? 0 : weights[i];
      for (const std::uint32_t i : run) {
        const std::size_t s = stratum_[i];
        if (i < cases_ && weights[i] > 0 && totals[s] > 0)
          cases.push_back({(totals[s] - below[s] - tied[s]) / totals[s], tied[s] / totals[s], weights[i]});
      }
      for (const std::uint32_t i : run) below[stratum_[i]] += std::exchange(tied[stratum_[i]], 0);
    }
    return cases;
  }

  std::vector<Index> rows_;
  Index cases_ = 0;
  bool is_stratified_ = false;
  Vector scores_;
  std::vector<std::uint32_t> order_;
  std::vector<std::size_t> stratum_;
  std::size_t strata_ = 0;
  Matrix x_;
};

/// The polygon, on which a case is spread evenly through a tie.
std::vector<double> curve_of(const std::vector<Standing>& cases) {
  std::vector<double> tpf(curve_steps + 1);
  std::vector<double> whole(curve_steps + 2);
  double mass = 0;
  for (const Standing& each : cases) {
    const auto step_at = [](double fpf) {
      return static_cast<int>(std::clamp(std::ceil(fpf * curve_steps - 1e-9), 0.0, double{curve_steps}));
    };
    const int end = step_at(each.above + each.tied);
    for (int step = step_at(each.above); step < end; ++step)
      tpf[step] += each.weight * (static_cast<double>(step) / curve_steps - each.above) / each.tied;
    whole[end] += each.weight;
    mass += each.weight;
  }
  std::partial_sum(whole.begin(), whole.end(), whole.begin());
  for (std::size_t step = 0; step < tpf.size(); ++step) tpf[step] = (tpf[step] + whole[step]) / mass;
  return tpf;
}

}  // namespace

AdjustedRoc adjust_for(const Sample& sample, const Vector& scores, const std::vector<RowColumn>& covariates,
                       const OperatingRange& range, double level, std::uint64_t seed,
                       const Execution& execution) {
  const Adjuster adjuster(sample, scores, covariates);
  AdjustedRoc result{{},
                     adjuster.is_stratified(),
                     static_cast<std::size_t>(adjuster.cases()),
                     static_cast<std::size_t>(adjuster.controls())};
  for (const RowColumn& each : covariates) result.covariates.push_back(each.name);
  if (adjuster.cases() < 2 || adjuster.controls() < std::max<Index>(2, 2 * adjuster.parameters())) {
    result.figures.assign(adjusted_measures.size(),
                          Estimate::unknown("too few cases have the covariates, and controls like them"));
    return result;
  }
  const RowFacts facts = sample.row_facts().of(adjuster.rows());
  const Index rows = std::ssize(adjuster.rows());
  const Vector weights = facts.weights.empty() ? Vector::Ones(rows) : Vector(as_vector(facts.weights));
  const auto measures_of = [&](const std::vector<Standing>& cases) -> Vector {
    return Vector::NullaryExpr(adjusted_measures.size(), [&](Index m) {
      return measure_among(cases, window_of(adjusted_measures.at(m), range).value());
    });
  };
  const std::vector<Standing> cases = adjuster.standings(weights);
  const Vector estimates = measures_of(cases);
  result.tpf = curve_of(cases);

  // The regression is resampled too.
  const Clusters clusters(rows, adjuster.cases(), facts.clusters);
  Matrix replicates(rows <= 5000 ? 500 : 200, estimates.size());
  execution.for_each("adjusting", replicates.rows(), [&](std::size_t k) {
    std::vector<std::uint32_t> draws;
    clusters.resample(RandomStream(seed).fork("adjust").fork(k), draws);
    const std::vector<Standing> drawn = adjuster.standings(
        Vector::NullaryExpr(rows, [&](Index i) { return weights[i] * draws[clusters.of_row(i)]; }));
    replicates.row(static_cast<Index>(k)) = drawn.empty() ? estimates : measures_of(drawn);
  });
  const auto fewest = static_cast<double>(std::min(clusters.with_cases(), clusters.with_controls()));
  for (Index m = 0; m < estimates.size(); ++m)
    result.figures.push_back(bounded_estimate(estimates[m], moments(column(replicates, m)).sd, level, fewest,
                                              greatest_value(adjusted_measures.at(m), range)));
  return result;
}

}  // namespace rocsmith
