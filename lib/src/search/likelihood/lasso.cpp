#include <numeric>

#include "objective/built_in.hpp"
#include "search/likelihood/logistic_regression.hpp"
#include "search/likelihood/newton.hpp"

namespace rocsmith {
namespace {

constexpr double path_ratio = 0.82;
constexpr int longest_path = 40;

/// Coordinate descent on: gradient . (b - start) - (b - start)' H (b - start) / 2 - sum of thresholds * |b|.
Vector solve_quadratic(const Matrix& hessian, Vector gradient, const Vector& thresholds, Vector b,
                       double enough) {
  for (int sweep = 0; sweep < 10'000; ++sweep) {
    double gain = 0;
    for (Index j = 0; j < b.size(); ++j) {
      const double curvature = hessian(j, j);
      const double pull = gradient[j] + curvature * b[j];
      const double change =
          (curvature > 0 ? std::copysign(std::max(0.0, std::abs(pull) - thresholds[j]), pull) / curvature
                         : 0) -
          b[j];
      if (change == 0) continue;
      b[j] += change;
      gradient -= change * hessian.col(j);
      gain += curvature * change * change;
    }
    if (gain < enough) break;
  }
  return b;
}

/// One lasso fit, moved along the path of penalties by proximal Newton steps on the markers in play. Rows of
/// weight zero are scored but not fitted, so the folds of a cross-validation share one matrix.
class LassoFit {
 public:
  LassoFit(const Design& design, std::vector<double> weights, double ridge)
      : design_(design), row_weights_(std::move(weights)), weights_(Vector::Zero(design.markers())) {
    const double subjects = row_weights_.empty() ? design.subjects() : as_vector(row_weights_).sum();
    // glmnet divides a marker's sum of squares by n, and the design by n - 1.
    const Vector sds = design.sds() * std::sqrt(1 - 1 / design.subjects());
    ridges_ = subjects * ridge * sds.cwiseAbs2();
    unit_thresholds_ = subjects * sds;
    std::vector<Index> kept;
    for (Index j = 0; j < design.markers(); ++j) {
      if (!design.scalings()[j].kept) continue;
      kept.push_back(j);
      unit_thresholds_[j] = 0;
      ridges_[j] += 1e-4 * sds[j] * sds[j];  // In case these alone separate the classes.
    }
    improve(kept, 0, 1e-12);
  }

  /// The least penalty at which only the kept markers are in the fit. For use before the first move.
  [[nodiscard]] double greatest_penalty() const { return pressures().maxCoeff(); }

  void move_to(double penalty, double enough, const Execution& execution) {
    for (bool first = true;; first = false) {
      execution.check_stop();
      std::vector<Index> in_play;
      std::vector<Index> waiting;
      const Vector pressure = pressures();
      for (Index j = 0; j < weights_.size(); ++j) {
        if (weights_[j] != 0 || unit_thresholds_[j] == 0) {
          in_play.push_back(j);
        } else if (pressure[j] > penalty * (first ? 0.9 : 1 + 0.1 * std::sqrt(enough))) {
          waiting.push_back(j);
        }
      }
      if (!first && (waiting.empty() || std::ranges::includes(last_in_play_, waiting))) return;
      const auto admitted = std::min(std::ssize(waiting), 20 + std::ssize(in_play) / 2);
      std::ranges::partial_sort(waiting, waiting.begin() + admitted, std::greater<>(),
                                [&](Index j) { return pressure[j]; });
      in_play.insert(in_play.end(), waiting.begin(), waiting.begin() + admitted);
      if (!first) in_play.insert(in_play.end(), last_in_play_.begin(), last_in_play_.end());
      std::ranges::sort(in_play);
      in_play.erase(std::unique(in_play.begin(), in_play.end()), in_play.end());
      improve(in_play, penalty, enough);
      last_in_play_ = std::move(in_play);
    }
  }

  [[nodiscard]] const Vector& logits() const { return logits_; }
  [[nodiscard]] Solution solution() const {
    return {weights_, likelihood_ / design_.subjects(), stop_, evaluations_, intercept_};
  }

 private:
  /// The penalty below which each marker now at zero would enter.
  [[nodiscard]] Vector pressures() const {
    return (unit_thresholds_.array() > 0).select(gradient_.cwiseAbs().cwiseQuotient(unit_thresholds_), 0);
  }

  void improve(std::span<const Index> markers, double penalty, double enough) {
    const Index k = std::ssize(markers);
    Matrix some(k == design_.markers() ? 0 : design_.rows(), k);
    for (Index j = 0; j < k && some.rows() > 0; ++j) some.col(j) = design_.values().col(markers[j]);
    const NewtonProblem problem{some.rows() > 0 ? some : design_.values(), design_.cases(), row_weights_,
                                ridges_(markers)};
    const Vector thresholds = penalty * unit_thresholds_(markers);
    Likelihood likelihood(problem);
    Vector point(k + 1);
    point << intercept_, weights_(markers);
    if (logits_.size() == 0) point = likelihood.null_model();
    const auto value_at = [&](const Vector& at) {
      ++evaluations_;
      return likelihood.move_to(at, stop_ != Stop::converged) - thresholds.dot(at.tail(k).cwiseAbs());
    };
    stop_ = Stop::evaluation_limit;
    double value = value_at(point);
    for (int round = 0; round < 100 && stop_ != Stop::converged; ++round) {
      // The intercept is solved out, which centres the markers and speeds the descent.
      const Matrix& information = likelihood.information();
      const Vector& gradient = likelihood.gradient();
      const Vector means = information.col(0).tail(k) / information(0, 0);
      const Matrix hessian =
          information.bottomRightCorner(k, k) - information(0, 0) * means * means.transpose();
      Vector next(k + 1);
      next.tail(k) = solve_quadratic(hessian, gradient.tail(k) - gradient[0] * means, thresholds,
                                     point.tail(k), enough / 100);
      const Vector change = next.tail(k) - point.tail(k);
      next[0] = point[0] + gradient[0] / information(0, 0) - means.dot(change);
      if (change.dot(hessian * change) + gradient[0] * gradient[0] / information(0, 0) < enough)
        stop_ = Stop::converged;
      const double floor = value - 1e-12 * (1 + std::abs(value));
      for (int halvings = 0; !((value = value_at(next)) >= floor) && halvings < 40; ++halvings)
        next = (next + point) / 2;
      point = std::move(next);
    }
    intercept_ = point[0];
    weights_(markers) = point.tail(k);
    likelihood_ = likelihood.plain();
    logits_ = likelihood.logits();
    gradient_ = design_.per_marker(likelihood.slopes());
  }

  const Design& design_;
  std::vector<double> row_weights_;
  Vector ridges_;
  Vector unit_thresholds_;
  Vector weights_;
  double intercept_ = 0;
  Vector logits_;
  Vector gradient_;
  std::vector<Index> last_in_play_;
  double likelihood_ = 0;
  Stop stop_ = Stop::converged;
  std::int64_t evaluations_ = 0;
};

LassoFit on_all_rows(const Design& design, double ridge) {
  return {design, {design.weights().begin(), design.weights().end()}, ridge};
}

}  // namespace

Solution fit_lasso(const Design& design, double lasso, double ridge, const Execution& execution) {
  LassoFit fit = on_all_rows(design, ridge);
  double penalty = fit.greatest_penalty();
  while ((penalty /= 2) > lasso) fit.move_to(penalty, 1, execution);
  fit.move_to(lasso, 1e-16, execution);
  return fit.solution();
}

TunedFit tuned_lasso(const Design& design, RandomStream random, const Execution& execution) {
  const Clusters clusters(design);
  const std::size_t fewest = std::min(clusters.with_cases(), clusters.with_controls());
  double penalty = on_all_rows(design, 0).greatest_penalty();
  TunedFit best{{}, Vector::Zero(design.rows()), -HUGE_VAL};
  double best_penalty = penalty / 2;  // For a class of one subject, which cannot be cross-validated.
  if (fewest >= 2) {
    const int count = static_cast<int>(std::min<std::size_t>(fewest, fewest > 500 ? 5 : 10));
    const std::vector<int> folds = clusters.folds(count, random);
    std::vector<LassoFit> fits;
    for (int fold = 0; fold < count; ++fold) {
      std::vector<double> weights(design.rows());
      for (std::size_t i = 0; i < weights.size(); ++i)
        weights[i] = folds[i] == fold ? 0 : weight_at(design.weights(), i);
      fits.emplace_back(design, std::move(weights), 0);
    }
    const auto logistic = make_logistic();
    for (int step = 0, since_best = 0; step < longest_path && since_best < 5; ++step, penalty *= path_ratio) {
      execution.for_each(count, [&](std::size_t fold) { fits[fold].move_to(penalty, 0.1, execution); });
      Vector held_out =
          Vector::NullaryExpr(design.rows(), [&](Index i) { return fits[folds[i]].logits()[i]; });
      const double likelihood = logistic->value(design.by_class(view(held_out)));
      since_best = likelihood > best.held_out_likelihood + 0.02 / design.subjects() ? 0 : since_best + 1;
      // The first step has no marker in it, and a score needs one.
      if (likelihood <= best.held_out_likelihood || step == 0) continue;
      best = {{}, std::move(held_out), likelihood};
      best_penalty = penalty;
    }
  }
  best.solution = fit_lasso(design, best_penalty, 0, execution);
  best.solution.chosen["lasso"] = best_penalty;
  return best;
}

}  // namespace rocsmith
