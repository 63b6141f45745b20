#include <cmath>
#include <numeric>

#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/roc/influence.hpp"
#include "rocsmith/validate/sample_size.hpp"
#include "validate/uncertainty.hpp"

namespace rocsmith {
namespace {

constexpr int fold_count = 10;
constexpr std::size_t fewest_in_pilot = 15;
constexpr double fewest_to_fit_on = 4;
/// Of each fold's training subjects.
constexpr std::array all_shares{0.2, 0.3, 0.45, 0.67, 1.0};
/// The shortfall from the best possible falls as the number of subjects to a power. It is near the first of
/// these while a fit is mostly noise, and near the last once it has settled. A pilot cannot tell which, so
/// the limits take in all three.
constexpr std::array decay_powers{0.1, 0.5, 1.0};

/// 0 for the rows that a fit does not see: the fold's, and all but a share of the other subjects in each
/// class. A smaller share keeps a part of a larger one's.
std::vector<int> training_rows(const Sample& sample, const Clusters& clusters, const std::vector<int>& folds,
                               int fold, double share, RandomStream random) {
  std::array<std::vector<std::uint32_t>, 2> members;
  std::vector<int> is_used(clusters.count(), -1);
  for (Index row = 0; row < sample.rows(); ++row) {
    if (folds[row] != fold && std::exchange(is_used[clusters.of_row(row)], 0) < 0)
      members.at(row < sample.cases() ? 0 : 1).push_back(clusters.of_row(row));
  }
  for (std::vector<std::uint32_t>& own : members) {
    random.shuffle(own);
    own.resize(static_cast<std::size_t>(std::lround(share * static_cast<double>(own.size()))));
    for (const std::uint32_t cluster : own) is_used[cluster] = 1;
  }
  std::vector<int> marks(sample.rows());
  for (Index row = 0; row < sample.rows(); ++row) marks[row] = is_used[clusters.of_row(row)] == 1 ? 1 : 0;
  return marks;
}

/// The held-out target at each size, with each row's influence on it.
class Measurements {
 public:
  Measurements(const Sample& sample, const Recipe& recipe, const FoldPlan& plan, std::vector<double> shares,
               const Execution& execution)
      : sample_(sample),
        clusters_(sample),
        shares_(std::move(shares)),
        values_(Vector::Zero(std::ssize(shares_))),
        influences_(Matrix::Zero(sample.rows(), values_.size())) {
    const Target& target = recipe.target;
    const Execution quiet = execution.quiet();
    const auto repeats = static_cast<double>(plan.repeats.size());
    ProgressCounter progress(execution, "fitting to fewer subjects",
                             shares_.size() * plan.repeats.size() * plan.count);
    quiet.for_each(shares_.size(), [&](std::size_t size) {
      for (std::size_t repeat = 0; repeat < plan.repeats.size(); ++repeat) {
        const std::vector<int>& folds = plan.repeats[repeat];
        std::vector<Trained> fits(plan.count);
        quiet.for_each(fits.size(), [&](std::size_t fold) {
          fits[fold] = train(sample,
                             training_rows(sample, clusters_, folds, static_cast<int>(fold), shares_[size],
                                           RandomStream(recipe.seed).fork("pilot").fork(repeat).fork(fold)),
                             0, recipe, quiet);
          progress.tick();
        });
        const Vector pooled = hold_out(sample, folds, fits, target, plan.pooling).pooled;
        const Influence influence =
            influence_on(target.measure, target.range, Ranking(by_class(sample, pooled)));
        values_[static_cast<Index>(size)] += influence.estimate / repeats;
        influences_.col(static_cast<Index>(size)) += influence.of_row / repeats;
      }
    });
    const HalfFits halves = fit_halves(sample, plan, quiet, [&](std::size_t halving, int fold) {
      return train(sample, plan.halves[halving], fold, recipe, quiet);
    });
    factor_ = refitting_factor(halves, is_area(target.measure));
  }

  struct Sum {
    double value;
    double se;
  };
  [[nodiscard]] Sum weighted(const Vector& weights) const {
    return {values_.dot(weights),
            standard_error(influences_ * weights, sample_.cases(), clusters_) * std::sqrt(factor_)};
  }

  /// The weights that give the gain from the largest size to this multiple of it, along the curve that fits
  /// best with this power.
  [[nodiscard]] Vector gain_weights(double multiple, double power) const {
    Vector along = -as_vector(shares_).array().pow(-power);
    along.array() -= along.mean();
    return along * ((1 - std::pow(multiple, -power)) / along.squaredNorm());
  }

 private:
  const Sample& sample_;
  Clusters clusters_;
  std::vector<double> shares_;
  Vector values_;
  Matrix influences_;
  double factor_ = 1;
};

/// With limits that hold under every power.
template <class WeightsAt>
Estimate under_any_power(const Measurements& measurements, WeightsAt weights_at, double level,
                         double greatest) {
  Estimate figure{measurements.weighted(weights_at(decay_powers[1])).value, {}, HUGE_VAL, -HUGE_VAL};
  for (const double power : decay_powers) {
    const auto [value, se] = measurements.weighted(weights_at(power));
    figure.lower = std::min(figure.lower.value(), value - critical_value(level) * se);
    figure.upper = std::max(figure.upper.value(), value + critical_value(level) * se);
  }
  for (std::optional<double>* part : {&figure.estimate, &figure.lower, &figure.upper})
    *part = std::clamp(part->value(), 0.0, greatest);
  return figure;
}

}  // namespace

LearningCurve learning_curve(const Sample& sample, const PilotOptions& options, const Execution& execution) {
  LearningCurve curve;
  const std::string method = options.method.value_or("auto");
  const Target& target = curve.target = target_for({method}, options, true);
  if (target.measure == Measure::youden)
    throw InputError("a learning curve needs a target that does not pick its own threshold: try auc or tpf");
  const Recipe recipe = make_recipes({method}, target, options, sample.marker_count()).front();
  require_variation(sample);
  const Clusters clusters(sample);
  const std::size_t fewest = std::min(clusters.with_cases(), clusters.with_controls());
  if (fewest < fewest_in_pilot)
    throw InputError(
        "a learning curve needs at least 15 cases and 15 controls. With fewer, `size --target model` gives a "
        "minimum.");
  curve.method = recipe.name;
  const double level = curve.level = confidence_level(options.level);
  curve.folds = fold_count;
  curve.repeats = clusters.count() <= 1000 ? 5 : 2;
  const double in_training = 1 - 1.0 / fold_count;
  std::vector<double> shares;
  std::ranges::copy_if(all_shares, std::back_inserter(shares), [&](double share) {
    return share * in_training * static_cast<double>(fewest) >= fewest_to_fit_on;
  });
  const Measurements measurements(
      sample, recipe, plan_folds(sample, {curve.folds, curve.repeats, {}}, options.seed), shares, execution);

  const auto subjects = static_cast<double>(clusters.count());
  const double greatest = greatest_value(target.measure, target.range);
  const Index sizes = std::ssize(shares);
  for (Index k = 0; k < sizes; ++k) {
    const auto [value, se] = measurements.weighted(Vector::Unit(sizes, k));
    curve.measured.push_back({std::round(shares[k] * in_training * subjects),
                              bounded_estimate(value, se, level, static_cast<double>(fewest), greatest)});
  }
  const Estimate& last = curve.measured.back().value;
  for (const int times : {1, 2, 4}) {
    const auto up_to = [&](double multiple, double power) {
      return measurements.gain_weights(multiple / in_training, power);
    };
    Estimate value = under_any_power(
        measurements,
        [&](double power) -> Vector { return Vector::Unit(sizes, sizes - 1) + up_to(times, power); }, level,
        greatest);
    // More subjects do no harm, on average.
    value = {std::max(value.estimate, last.estimate),
             {},
             std::min(value.lower, value.estimate),
             std::max(value.upper, last.upper)};
    Estimate gain = under_any_power(
        measurements, [&](double power) -> Vector { return up_to(times, power) - up_to(1, power); }, level,
        greatest - last.lower.value());
    gain.estimate = value.estimate.value() -
                    (curve.forecasts.empty() ? value : curve.forecasts[0].value).estimate.value();
    curve.forecasts.push_back({{times * subjects, value}, times, gain});
  }
  const RocWindow window = window_of(target.measure, target.range).value();
  if (!(last.lower >
        chance_value(window, window.mirrored ? clusters.with_cases() : clusters.with_controls())))
    curve.notes.emplace_back(
        "The pilot itself is not detectably better than chance, so more subjects may bring nothing.");
  return curve;
}

}  // namespace rocsmith
