
#include "kernels/column.hpp"
#include "kernels/order.hpp"
#include "model/shapes.hpp"
#include "search/likelihood/shrinkage.hpp"

namespace rocsmith {
namespace {

/// Chooses one marker's scale and limits by the score test, taking the marker alone.
class LineChooser {
 public:
  LineChooser(const Sample& filled, const Target& target)
      : filled_(filled),
        // Limits must not tie the rows that decide a measure at a small FPF.
        widest_share_(std::max(0.01, 1.5 * window_of(target.measure, target.range).value_or(RocWindow{}).to)),
        null_(null_model(filled)) {}

  /// `usual` is the log, if skewness suggests one.
  [[nodiscard]] Expression choose(Index j, const Expression& usual) const {
    // In units of chi-squared. They keep a choice from turning on a hair.
    constexpr double price_of_no_log = 1;
    constexpr double price_of_other_limits = 2;
    const Values values = column(filled_.markers(), j);
    const BalancedQuantiles quantiles(filled_, values);
    if (quantiles.distinct() < 3) return {};

    Expression best = usual;
    double greatest = -HUGE_VAL;
    for (const Expression& scale : usual.is_log() ? std::vector{usual, {}} : std::vector{usual}) {
      const Vector scaled = on_scale(scale, values);
      for (const double share : limit_shares) {
        auto [low, high] = quantiles.tails(share);
        low = std::max(low, scale.floor().value_or(low));
        if (!(scale.of(low) < scale.of(high)) || share > widest_share_) continue;
        const double merit = kernels::clipped_score_test(view(scaled), scale.of(low), scale.of(high),
                                                         view(null_.slopes), view(null_.curvatures)) -
                             (scale == usual ? 0 : price_of_no_log) -
                             (share == limit_shares[0] ? 0 : price_of_other_limits);
        if (merit <= greatest + 1e-9) continue;
        greatest = merit;
        best = {scale.form, {{low, high}}};
      }
    }
    return best;
  }

 private:
  static RowDerivatives null_model(const Sample& sample) {
    const Vector weights = likelihood_weights(sample);
    const double odds = weights.head(sample.cases()).sum() / weights.tail(sample.controls()).sum();
    return {Vector::Constant(sample.rows(), std::log(odds)), sample.cases(), weights};
  }

  const Sample& filled_;
  double widest_share_;
  RowDerivatives null_;
};

}  // namespace

Vector on_scale(const Expression& scale, Values values) {
  Vector terms = as_vector(values);
  if (const auto floor = scale.floor()) kernels::logs(values, *floor, view(terms));
  return terms;
}

BalancedQuantiles::BalancedQuantiles(const Sample& sample, Values values) {
  const Scores classes = Scores::split(values, sample.cases(), sample.weights());
  const std::array shares{0.5 / classes.cases.mass(), 0.5 / classes.controls.mass()};
  std::vector<std::uint32_t> order;
  kernels::order_ascending(values, order);
  levels_.reserve(order.size());
  for (const std::uint32_t row : order) {
    if (levels_.empty() || levels_.back().value < values[row]) levels_.push_back({values[row]});
    const double weight = weight_at(sample.weights(), row);
    levels_.back().share += weight * shares[row < sample.cases() ? 0 : 1];
    levels_.back().subjects += weight;
  }
}

std::array<double, 2> BalancedQuantiles::tails(double share) const {
  const auto from = [&](auto level, auto end) {
    // The most extreme subject is always passed, since it may be an outlier.
    for (Level passed = *level; level + 1 != end && (passed.share < share + 1e-9 || passed.subjects < 1.5);) {
      passed.share += (++level)->share;
      passed.subjects += level->subjects;
    }
    return level->subjects > 1.5 || level + 1 == end ? level->value
                                                     : std::midpoint(level->value, level[1].value);
  };
  return {from(levels_.begin(), levels_.end()), from(levels_.rbegin(), levels_.rend())};
}

void choose_lines(const Sample& filled, const Target& target, std::vector<MarkerRule>& rules,
                  const Execution& execution) {
  const LineChooser chooser(filled, target);
  execution.for_each(rules.size(), [&](std::size_t j) {
    rules[j].expression = chooser.choose(static_cast<Index>(j), rules[j].expression);
  });
}

}  // namespace rocsmith
