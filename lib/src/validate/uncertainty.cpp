#include "validate/uncertainty.hpp"

#include <boost/math/special_functions/beta.hpp>

#include "roc/bootstrap.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/roc/influence.hpp"

namespace rocsmith {
namespace {

/// Only a spread is estimated, not a tail, and 200 replicates give that to 5%.
int replicates_for(std::size_t subjects) { return subjects <= 5000 ? 500 : 200; }

double spread_of(const Vector& deviations) {
  return std::sqrt(deviations.squaredNorm() / static_cast<double>(deviations.size() - 1));
}

}  // namespace

Uncertainty::Uncertainty(const Sample& sample, std::vector<const CrossValidation*> validations,
                         const Target& target, double level, std::uint64_t seed, const Execution& execution)
    : sample_(sample),
      validations_(std::move(validations)),
      target_(target),
      level_(level),
      clusters_(sample),
      estimates_(target.shown.size(), validations_.size()),
      deviations_(target.shown.size(),
                  Matrix::Zero(replicates_for(clusters_.count()), std::ssize(validations_))) {
  const std::size_t youden = target.place_of(Measure::youden);
  std::vector<Measure> of_scores = target.shown;
  std::erase(of_scores, Measure::youden);
  const std::size_t repeats = validations_.front()->repeats.size();
  // Every call draws the same resamples, so a subject is in or out of all the repeats together.
  const auto resample = [&](std::size_t repeat, Vector HeldOut::*scores,
                            const std::vector<Measure>& measures) {
    std::vector<Ranking> rankings;
    for (const CrossValidation* validation : validations_)
      rankings.emplace_back(by_class(sample, validation->repeats[repeat].*scores));
    return bootstrap(rankings, clusters_, measures, target.range, static_cast<int>(deviations_[0].rows()),
                     RandomStream(seed).fork("bootstrap"), execution);
  };
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    std::vector<Matrix> values = resample(repeat, &HeldOut::pooled, of_scores);
    if (youden < target.shown.size()) {
      values.insert(values.begin() + static_cast<std::ptrdiff_t>(youden),
                    2 * resample(repeat, &HeldOut::youden_calls, {Measure::auc})[0]);
    }
    for (std::size_t m = 0; m < values.size(); ++m)
      deviations_[m] += (values[m].rowwise() - values[m].colwise().mean()) / repeats;
  }
  for (Index k = 0; k < estimates_.cols(); ++k)
    estimates_.col(k) = as_vector(validations_[k]->pooled(target, sample));
}

double Uncertainty::allowance_for_ties(std::size_t method, std::size_t m) const {
  // The share of a step that acts as a standard error. It was set by simulation, as the allowance for
  // refitting was.
  constexpr double per_step = 0.4;
  double sum = 0;
  for (const HeldOut& repeat : validations_[method]->repeats) sum += repeat.steps[m];
  return per_step * sum / static_cast<double>(validations_[method]->repeats.size());
}

Estimate Uncertainty::figure(std::size_t m, double estimate, double se, double factor,
                             double for_ties) const {
  const auto fewest = static_cast<double>(std::min(clusters_.with_cases(), clusters_.with_controls()));
  const double least = target_.shown[m] == Measure::youden ? -1 : 0;
  const double width = greatest_value(target_.shown[m], target_.range) - least;
  Estimate result =
      bounded_estimate(estimate - least, se * std::sqrt(factor), level_, fewest / factor, width);
  const double share = (estimate - least) / width;
  if (result.se) {
    // Jeffreys' limits lean towards one half less than Wilson's, which suits a TPF near chance.
    const double subjects = share * (1 - share) / std::pow(*result.se / width, 2);
    const auto limit = [&](double tail) {
      return width * boost::math::ibeta_inv(share * subjects + 0.5, (1 - share) * subjects + 0.5, tail);
    };
    result.lower = std::min(estimate - least, limit((1 - level_) / 2));
    result.upper = std::max(estimate - least, limit((1 + level_) / 2));
  }
  const double above_least = estimate - least;
  if (for_ties > 0)
    result.lower = std::max(
        0.0, above_least - std::hypot(above_least - result.lower.value(), critical_value(level_) * for_ties));
  return {estimate,
          result.se,
          result.lower.value() + least,
          result.upper.value() + least,
          std::nullopt,
          std::move(result.reason)};
}

std::vector<Estimate> Uncertainty::pooled(std::size_t method) const {
  const auto k = static_cast<Index>(method);

  std::vector<Estimate> figures;
  for (Index m = 0; m < estimates_.rows(); ++m)
    figures.push_back(figure(m, estimates_(m, k), spread_of(deviations_[m].col(k)),
                             refitting_factor(validations_[method]->halves, is_area(target_.shown[m])),
                             allowance_for_ties(method, m)));
  return figures;
}

std::vector<Estimate> Uncertainty::difference(std::size_t method, std::size_t reference) const {
  const auto a = static_cast<Index>(method);
  const auto b = static_cast<Index>(reference);
  const HalfFits halves = validations_[method]->halves - validations_[reference]->halves;
  std::vector<Estimate> figures;
  for (Index m = 0; m < estimates_.rows(); ++m) {
    const double widening = std::sqrt(refitting_factor(halves, is_area(target_.shown[m])));
    const double greatest =
        target_.shown[m] == Measure::youden ? 2 : greatest_value(target_.shown[m], target_.range);
    figures.push_back(
        normal_estimate(estimates_(m, a) - estimates_(m, b),
                        std::hypot(widening * spread_of(deviations_[m].col(a) - deviations_[m].col(b)),
                                   allowance_for_ties(method, m) - allowance_for_ties(reference, m)),
                        level_, 0, -greatest, greatest));
  }
  return figures;
}

std::pair<double, Vector> held_out_accuracy(const Sample& sample, const CrossValidation& validation,
                                            bool of_cases) {
  std::pair<double, Vector> mean(0, Vector::Zero(sample.rows()));
  for (const HeldOut& repeat : validation.repeats) {
    const Influence influence = influence_on_accuracy(by_class(sample, repeat.calls), 0.5, of_cases);
    mean.first += influence.estimate;
    mean.second += influence.of_row;
  }
  const auto repeats = static_cast<double>(validation.repeats.size());
  return {mean.first / repeats, mean.second / repeats};
}

Estimate Uncertainty::call_accuracy(std::size_t method, bool of_cases) const {
  const auto [estimate, of_row] = held_out_accuracy(sample_, *validations_[method], of_cases);
  const double se = standard_error(of_row, sample_.cases(), clusters_) *
                    std::sqrt(refitting_factor(validations_[method]->halves, false));
  return bounded_estimate(estimate, std::sqrt(se * se + threshold_variance(*validations_[method], of_cases)),
                          level_,
                          static_cast<double>(of_cases ? clusters_.with_cases() : clusters_.with_controls()));
}

// An estimate plus a draw of its own error is independent of the estimate less that draw. Choosing by the one
// and scoring by the other therefore carries no reward for having been lucky.
Estimate Uncertainty::corrected_winner(std::size_t methods, std::size_t winner) const {
  const std::size_t m = target_.place_of(target_.measure);
  const auto count = static_cast<Index>(methods);
  double factor = 1;
  for (std::size_t k = 0; k < methods; ++k)
    factor = std::max(factor, refitting_factor(validations_[k]->halves - validations_[winner]->halves,
                                               is_area(target_.measure)));
  const Vector estimates = estimates_.row(static_cast<Index>(m)).head(count);
  // The factor for refitting is cautious, which suits an interval but would bias an estimate. So it is capped
  // at 2, its value in theory for a fit to pure noise.
  const Matrix errors = deviations_[m].leftCols(count) * std::sqrt(std::min(factor, 2.0));
  double sum = 0;
  for (Index replicate = 0; replicate < errors.rows(); ++replicate) {
    for (const double sign : {1.0, -1.0}) {
      Index chosen = 0;
      (estimates + sign * errors.row(replicate).transpose()).maxCoeff(&chosen);
      sum += estimates[chosen] - sign * errors(replicate, chosen);
    }
  }
  const double least = target_.measure == Measure::youden ? -1 : 0;
  const double corrected =
      std::clamp(sum / static_cast<double>(2 * errors.rows()), least, estimates.maxCoeff());
  return figure(m, corrected, spread_of(deviations_[m].col(static_cast<Index>(winner))),
                refitting_factor(validations_[winner]->halves, is_area(target_.measure)),
                allowance_for_ties(winner, m));
}

}  // namespace rocsmith
