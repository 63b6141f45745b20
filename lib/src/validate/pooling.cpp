#include "kernels/order.hpp"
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

void scale_by_controls(std::vector<BareScore>& scores, const Sample& sample, const std::vector<int>& folds) {
  const std::optional<Index> anchor = commonest_row(scores);
  for (int fold = 0; fold < std::ssize(scores); ++fold) {
    BareScore& score = scores[fold];
    const std::vector<Index> rows = rows_in_fold(folds, fold, false);
    const std::vector<double> training = gather(view(score.values), rows);
    const Values controls =
        Values(training).subspan(std::ranges::lower_bound(rows, sample.cases()) - rows.begin());
    score.centre = anchor ? score.values[*anchor] : kernels::median(controls);
    score.scale = robust_spread(controls, score.centre);
    if (score.scale == 0) score.scale = robust_spread(training, score.centre);
    if (score.scale == 0) score.scale = 1;
  }
  // Folds with the same formula are on one scale already, and stay on one.
  for (std::size_t fold = 1; fold < scores.size(); ++fold) {
    const BareScore& first = *std::ranges::find_if(
        scores, [&](const BareScore& other) { return other.values == scores[fold].values; });
    scores[fold].centre = first.centre;
    scores[fold].scale = first.scale;
  }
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
                   return (bare[fold].values[row] - bare[fold].centre) / bare[fold].scale;
                 }),
                 by_row([&](Index row, int fold) { return fits[fold].scores[row]; }),
                 by_row([&](Index row, int fold) { return fits[fold].scores[row] > fits[fold].threshold; }),
                 {}};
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
