#include "kernels/order.hpp"
#include "roc/intervals.hpp"
#include "roc/measures.hpp"
#include "roc/spread.hpp"
#include "rocsmith/validate/compare.hpp"

// A shift that differs by fold, however small, breaks the ties between folds, and in a direction that depends
// on the held-out outcomes. So the common scale is chosen to keep tied subjects tied.
namespace rocsmith {
namespace {

/// A fold's score without the intercept and overall size, which differ between folds even for one marker.
struct BareScore {
  BareScore(const Sample& sample, const Trained& trained) {
    if (!trained.fit) {
      values = trained.scores;
      return;
    }
    Model model;
    model.terms = trained.fit->model.terms;
    double largest = 0;
    for (const Term& term : model.terms) largest = std::max(largest, std::abs(term.coefficient));
    for (Term& term : model.terms) term.coefficient /= largest;
    values = model.scores(sample);
  }

  Vector values;
  /// On the common scale.
  Vector placed;
  double centre = 0;
  double scale = 1;
};

/// A row that every fold scores the same as at least a fifth of the rows: one below all limits of detection,
/// say.
std::optional<Index> commonest_row(const std::vector<BareScore>& folds) {
  RandomStream random(0);
  Vector mixed = Vector::Zero(folds[0].values.size());
  for (const BareScore& fold : folds) mixed += (1 + random.uniform()) * fold.values;
  std::optional<Index> row;
  auto most = std::max<Index>(2, (mixed.size() - 1) / 5);
  for (std::size_t sixth = 1; sixth < 6; ++sixth) {  // Such a tie covers one of these ranks.
    const double value = kernels::select_descending(view(mixed), sixth * mixed.size() / 6);
    if (const Index tied = (mixed.array() == value).count(); tied > most) {
      most = tied;
      row = std::ranges::find(view(mixed), value) - view(mixed).begin();
    }
  }
  return row;
}

/// Where a score stands among some controls, as a normal deviate. That is the same whether or not a fold took
/// logs. It runs straight between their quantiles, and on past the last ones, so it ties nothing that was not
/// tied.
class PlacementScale {
 public:
  /// `spread` sets the slope if the controls are too few to.
  PlacementScale(const ClassScores& controls, double spread) : spread_(spread) {
    const double mass = controls.mass();
    for (const double share : placement_knots) {
      if (with_slack(std::min(share, 1 - share) * mass) < fewest_beyond_a_knot && share != 0.5) continue;
      const double value = score_exceeding(controls, with_slack((1 - share) * mass));
      if (!knots_.empty() && knots_.back() == value) continue;
      const double above =
          std::midpoint(mass_above(controls, value), mass_above(controls, std::nextafter(value, -HUGE_VAL)));
      knots_.push_back(value);

      heights_.push_back(critical_value(1 - 2 * above / mass));
    }
  }

  double operator()(double score) const {
    const std::size_t after = std::ranges::upper_bound(knots_, score) - knots_.begin();
    if (knots_.size() < 2) return (score - knots_[0]) / spread_;
    const std::size_t k = std::clamp<std::size_t>(after, 1, knots_.size() - 1);
    return heights_[k - 1] +
           (heights_[k] - heights_[k - 1]) * ((score - knots_[k - 1]) / (knots_[k] - knots_[k - 1]));
  }

 private:
  static constexpr std::array placement_knots{0.001, 0.01, 0.03, 0.1,  0.25, 0.5,
                                              0.75,  0.9,  0.97, 0.99, 0.999};
  static constexpr double fewest_beyond_a_knot = 10;

  double spread_;
  std::vector<double> knots_;
  std::vector<double> heights_;
};

void scale_by_controls(std::vector<BareScore>& scores, const Sample& sample, const std::vector<int>& folds) {
  const std::optional<Index> anchor = commonest_row(scores);
  for (int fold = 0; fold < std::ssize(scores); ++fold) {
    BareScore& score = scores[fold];
    // Folds with the same formula are on one scale already, and stay on one.
    const auto same = std::ranges::find(scores, score.values, &BareScore::values);
    if (&*same != &score) {
      score.placed = same->placed;
      continue;
    }
    const std::vector<Index> rows = rows_in_fold(folds, fold, false);
    const std::vector<double> training = gather(view(score.values), rows);
    const Values controls =
        Values(training).subspan(std::ranges::lower_bound(rows, sample.cases()) - rows.begin());
    score.centre = anchor ? score.values[*anchor] : kernels::median(controls);
    score.scale = robust_spread(controls, score.centre);
    if (score.scale == 0) score.scale = robust_spread(training, score.centre);
    if (score.scale == 0) score.scale = 1;
    const PlacementScale scale(SomeScores(by_class(sample, score.values), rows).view().controls, score.scale);
    score.placed = score.values.unaryExpr([&](double x) { return scale(x); });
    if (anchor) score.placed.array() -= double{score.placed[*anchor]};
  }
}

/// The share of the cases that tie with the threshold. For a mirrored window, of the controls.
double tied_at_threshold(const RocWindow& window, const Scores& scores) {
  if (window.mirrored) return tied_at_threshold({window.from, window.to}, MirroredScores(scores).view());
  const double threshold = score_exceeding(scores.controls, with_slack(window.to * scores.controls.mass()));
  return (mass_above(scores.cases, std::nextafter(threshold, -HUGE_VAL)) -
          mass_above(scores.cases, threshold)) /
         scores.cases.mass();
}

/// A formula cannot split a tie at its threshold, so on new subjects it may lose a whole step of its curve.
/// Pooling hides such steps, since the folds' scores tie at different values. Where they stay, the last one
/// may lie just past the true threshold.
double step_at_risk(const RocWindow& window, const Sample& sample, const std::vector<Trained>& fits,
                    const Vector& pooled) {
  double in_folds = 0;
  for (const Trained& trained : fits)
    in_folds +=
        tied_at_threshold(window, by_class(sample, trained.scores)) / static_cast<double>(fits.size());
  const Scores scores = by_class(sample, pooled);
  const double kept = tied_at_threshold(window, scores);
  const double controls = (window.mirrored ? scores.cases : scores.controls).mass();
  const double safe =
      std::max(0.0, window.to - critical_value(0.9) * std::sqrt(window.to * (1 - window.to) / controls));
  const RocWindow stricter{safe, safe, window.mirrored};
  return std::max(in_folds - kept, std::min(tied_at_threshold(stricter, scores),
                                            measure_in(window, scores) - measure_in(stricter, scores)));
}

std::array<double, 2> variances_of_calls(const Sample& sample, const std::vector<Trained>& fits,
                                         double (*threshold_of)(const Trained&)) {
  std::array<std::vector<double>, 2> shares;
  for (const Trained& trained : fits) {
    const Scores scores = by_class(sample, trained.scores);
    shares[0].push_back(mass_above(scores.cases, threshold_of(trained)) / scores.cases.mass());
    shares[1].push_back(mass_above(scores.controls, threshold_of(trained)) / scores.controls.mass());
  }
  return {std::pow(moments(shares[0]).sd, 2), std::pow(moments(shares[1]).sd, 2)};
}

/// As if the markers were standardised by the training rows, and the coefficients had length 1.
void scale_by_coefficients(BareScore& score, const Trained& trained) {
  if (!trained.fit || trained.fit->model.terms.empty()) return;
  const std::vector<Term>& terms = trained.fit->model.terms;
  const auto largest =
      std::ranges::max_element(terms, {}, [](const Term& term) { return std::abs(term.coefficient); });
  for (const Term& term : terms)
    score.centre += term.coefficient / std::abs(largest->coefficient) * term.mean;
  score.scale = largest->sd / std::abs(largest->standardised);
}

}  // namespace

double HeldOut::value(Measure measure, const OperatingRange& range, const Sample& sample) const {
  return measure == Measure::youden ? 2 * auc(by_class(sample, youden_calls)) - 1
                                    : measure_of(measure, range, by_class(sample, pooled));
}

HeldOut hold_out(const Sample& sample, const std::vector<int>& folds, const std::vector<Trained>& fits,
                 const Target& target, Pooling pooling) {
  std::vector<BareScore> bare;
  bare.reserve(fits.size());
  for (const Trained& trained : fits) {
    bare.emplace_back(sample, trained);
    if (pooling == Pooling::raw) scale_by_coefficients(bare.back(), trained);
  }
  if (pooling == Pooling::controls) scale_by_controls(bare, sample, folds);

  const auto by_row = [&](auto value) -> Vector {
    return Vector::NullaryExpr(sample.rows(), [&](Index row) -> double { return value(row, folds[row]); });
  };
  HeldOut result{by_row([&](Index row, int fold) {
                   return pooling == Pooling::controls
                              ? bare[fold].placed[row]
                              : (bare[fold].values[row] - bare[fold].centre) / bare[fold].scale;
                 }),
                 by_row([&](Index row, int fold) { return fits[fold].scores[row]; }),
                 by_row([&](Index row, int fold) { return fits[fold].scores[row] > fits[fold].threshold; }),
                 {}};
  result.threshold_variances =
      variances_of_calls(sample, fits, [](const Trained& trained) { return trained.threshold; });
  if (fits[0].low_threshold) {
    result.low_calls =
        by_row([&](Index row, int fold) { return fits[fold].scores[row] > fits[fold].low_threshold; });
    result.low_threshold_variances = variances_of_calls(
        sample, fits, [](const Trained& trained) { return trained.low_threshold.value(); });
  }
  for (const Measure measure : target.shown) {
    const std::optional<RocWindow> window = window_of(measure, target.range);
    result.steps.push_back(window && window->is_point() ? step_at_risk(*window, sample, fits, result.pooled)
                                                        : 0);
  }
  if (target.place_of(Measure::youden) < target.shown.size()) {
    std::vector<double> thresholds;
    for (int fold = 0; fold < std::ssize(fits); ++fold) {
      const SomeScores training(by_class(sample, fits[fold].scores), rows_in_fold(folds, fold, false));
      thresholds.push_back(choose_cutoff(RocCurve(training.view()), {}).threshold);
    }
    result.youden_calls =
        by_row([&](Index row, int fold) { return fits[fold].scores[row] > thresholds[fold]; });
  }
  return result;
}

}  // namespace rocsmith
