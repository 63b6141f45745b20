#include "model/shapes.hpp"
#include "search/likelihood/shrinkage.hpp"
#include "search/panel.hpp"

namespace rocsmith {
namespace {

/// The line's limits, and then as many further quantiles as `most` allows.
std::vector<double> knots_for(const BalancedQuantiles& quantiles, const Expression& line, Index most) {
  const Expression scale{line.form};
  std::vector<double> knots(line.clip.value().begin(), line.clip.value().end());
  // Knots that all but meet would make a step, whose slope rounding could not carry.
  const double apart = 1e-3 * (scale.of(knots[1]) - scale.of(knots[0]));
  for (const double share : {1.0 / 3, limit_shares[1], limit_shares[2], limit_shares[0]}) {
    for (const double knot : quantiles.tails(share)) {
      const auto is_near = [&](double other) { return std::abs(scale.of(knot) - scale.of(other)) <= apart; };
      if (std::ssize(knots) < most && std::ranges::none_of(knots, is_near))
        knots.push_back(std::max(knot, scale.floor().value_or(knot)));
    }
  }
  std::ranges::sort(knots);
  return knots;
}

/// One marker's columns in the additive fit: its line, and for each gap between knots a ramp less that ramp's
/// own best line. So the bends add only what no line could, and their prior is a random walk in the heights.
class Basis {
 public:
  /// `shares` are the rows' weights, and sum to 1.
  Basis(const Sample& filled, Index j, const Expression& line, const Vector& shares, Index gaps,
        Matrix& columns) {
    const Values values = column(filled.markers(), j);
    const Expression scale{line.form};
    const auto [low, high] = line.clip.value_or(std::array{-HUGE_VAL, HUGE_VAL});
    const Eigen::ArrayXd scaled = on_scale(scale, values);
    auto straight = columns.col(j) = scaled.max(scale.of(low)).min(scale.of(high));
    straight.array() -= shares.dot(straight);
    sd_ = std::sqrt(shares.dot(straight.cwiseAbs2()));
    auto bends = columns.middleCols(filled.marker_count() + j * gaps, gaps);
    bends.setZero();
    if (!line.clip || sd_ == 0) return;

    curve_ = {knots_for(BalancedQuantiles(filled, values), line, gaps + 1), {}, line.is_log()};
    const std::vector<double>& knots = curve_.knots;
    if (knots.size() < 3) return;
    for (const double knot : knots) curve_.heights.push_back(line.of(knot));
    for (Index k = 0; k + 1 < std::ssize(knots); ++k) {
      const double from = scale.of(knots[k]);
      bends.col(k) = ((scaled - from) * (1 / (scale.of(knots[k + 1]) - from))).max(0).min(1);
      bends.col(k).array() -= shares.dot(bends.col(k));
    }
    rise_ = 1 / std::sqrt((shares.transpose() * bends.cwiseAbs2()).sum());
    trends_ = bends.transpose() * shares.cwiseProduct(straight) * (rise_ / (sd_ * sd_));
    bends *= rise_;
    bends.noalias() -= straight * trends_.transpose();
  }

  [[nodiscard]] double sd() const { return sd_; }

  /// The sum of the columns under these coefficients, from a height of 0.
  [[nodiscard]] Expression::Curve curve(double slope, const Vector& bends) const {
    Expression::Curve curve = curve_;
    slope -= bends.dot(trends_);
    for (Index k = 0; k < std::ssize(curve.heights); ++k)
      curve.heights[k] = slope * (curve_.heights[k] - curve_.heights[0]) + rise_ * bends.head(k).sum();
    return curve;
  }

 private:
  double sd_ = 0;
  /// With the heights of the line.
  Expression::Curve curve_;
  /// Of each ramp.
  double rise_ = 0;
  Vector trends_;
};

/// The nearest rising sequence, by pooling neighbours that are out of order.
void make_rising(std::vector<double>& heights) {
  std::vector<std::pair<double, std::size_t>> pools;
  for (const double height : heights) {
    auto [mean, size] = std::pair(height, std::size_t{1});
    for (; !pools.empty() && pools.back().first > mean; pools.pop_back()) {
      size += pools.back().second;
      mean +=
          (pools.back().first - mean) * static_cast<double>(pools.back().second) / static_cast<double>(size);
    }
    pools.emplace_back(mean, size);
  }
  heights.clear();
  for (const auto& [mean, size] : pools) heights.insert(heights.end(), size, mean);
}

}  // namespace

Vector learn_curves(const Sample& filled, const std::vector<Design::Scaling>& constraints,
                    std::vector<MarkerRule>& rules, const Execution& execution) {
  const Index p = filled.marker_count();
  // With many markers each curve is shrunk so far that more knots would only cost time.
  const Index gaps = p < 100 ? Expression::Curve::most_knots - 1 : 3;
  Matrix columns(filled.rows(), p * (1 + gaps));
  const AdditiveProblem problem{columns, filled.cases(), likelihood_weights(filled), p};
  std::vector<std::optional<Basis>> bases(p);
  Vector sds(p);
  const Vector shares = problem.weights / problem.weights.sum();
  execution.for_each(p, [&](std::size_t k) {
    const auto j = static_cast<Index>(k);
    sds[j] = bases[j].emplace(filled, j, rules[j].expression, shares, gaps, columns).sd();
  });
  const auto leave_out = [&](Index j) {
    sds[j] = 0;
    columns.middleCols(p + j * gaps, gaps).setZero();
  };
  for (const UnusedMarker& unused : unusable_markers(Design(filled.with_values(columns.leftCols(p)))))
    leave_out(unused.marker);
  std::vector<bool> kept(p);
  for (Index j = 0; j < p; ++j) kept[j] = constraints[j].kept;

  const std::vector<MarkerRule> lines = rules;
  for (;;) {
    const ShrunkFit fit = shrunk_fit(problem, sds, kept, execution);
    Vector coefficients = fit.coefficients.head(p);
    bool has_dropped = false;
    for (Index j = 0; j < p; ++j) {
      const int sign = constraints[j].sign;
      rules[j] = lines[j];
      if (fit.is_bent[j]) {
        Expression::Curve curve =
            bases[j]->curve(coefficients[j], fit.coefficients.segment(p + j * gaps, gaps));
        coefficients[j] = sign != 0 ? sign : std::copysign(1.0, coefficients[j]);
        for (double& height : curve.heights) height *= coefficients[j];
        if (sign != 0) make_rising(curve.heights);
        if (sign != 0 && curve.heights.front() == curve.heights.back()) coefficients[j] *= -1;
        rules[j].expression = {std::move(curve)};
      }
      if (coefficients[j] * sign >= 0) continue;
      // It runs the forbidden way throughout, so the others are fitted again without it.
      leave_out(j);
      has_dropped = true;
    }
    if (!has_dropped) return coefficients;
  }
}

}  // namespace rocsmith
