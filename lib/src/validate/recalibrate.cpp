#include <filesystem>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/validate/evaluate.hpp"

namespace rocsmith {

Model recalibrate(Model model, const Sample& sample, const Population& population, bool changes_slope,
                  const std::string& source, const Execution& execution) {
  const Clusters clusters(sample);
  if (std::min(clusters.with_cases(), clusters.with_controls()) < (changes_slope ? 20U : 5U))
    throw InputError(changes_slope ? "a new slope needs at least 20 cases and 20 controls. With 5 of each, "
                                     "--intercept-only can move all the risks up or down."
                                   : "recalibration needs at least 5 cases and 5 controls");
  if (!changes_slope && !model.risk)
    throw InputError("--intercept-only keeps the risk's slope, but this model gives no risk yet");
  if (has_training_rows(model, sample))
    throw InputError(
        "some or all of these are the rows that the model was fitted to, and would make its risks too "
        "extreme. Recalibrate on new subjects.");
  const Vector scores = model.scores(sample);
  RiskCalibration risk = model.risk.value_or(RiskCalibration{});
  const double unit = changes_slope ? 1 : risk.slope;
  const auto line = calibration_line(sample, unit * scores, population, changes_slope, execution);
  if (!line)
    throw InputError(
        "the score is constant here, or separates the cases from the controls, so no slope can be fitted. "
        "Try --intercept-only.");
  if ((*line)[1] <= 0)
    throw InputError(
        "the score does not rise with the outcome in these subjects, so no recalibration can make its risks "
        "of use");
  risk.updates.push_back({std::filesystem::path(source).filename().string(),
                          static_cast<std::size_t>(sample.cases()),
                          static_cast<std::size_t>(sample.controls()), population.is_cohort, changes_slope,
                          model.risk ? std::optional(std::array{risk.intercept, risk.slope}) : std::nullopt,
                          sign_training_rows(model, sample, scores)});
  model.risk = {population.prevalence, (*line)[0], unit * (*line)[1], std::move(risk.updates)};
  return model;
}

}  // namespace rocsmith
