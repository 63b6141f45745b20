#include "report/page/sections.hpp"

#include <fmt/ranges.h>

#include "report/risk_report.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

std::string describe_fitting(const Recipe& recipe) {
  if (const MethodEntry* method = recipe.method)
    return method->account.empty() ? "was " + method->summary : method->account;
  const ObjectiveEntry& entry = *recipe.entry;
  const std::string objective =
      entry.measure ? fmt::format("{}{}", entry.smooth ? "a sigmoid-smoothed form of the " : "the empirical ",
                                  describe(*entry.measure, recipe.target.range))
                    : "the " + entry.summary;
  return fmt::format("maximised {}, with the optimizer \"{}\"", objective, recipe.optimizer->name);
}

/// Those of the search's options that this recipe reads.
std::string describe_settings(const Recipe& recipe, Index markers) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : recipe.record()) {
    const auto* number = std::get_if<double>(&value);
    if (number != nullptr && recipe.reads("--" + name, markers))
      settings.push_back(fmt::format("{} {:g}", name, *number));
  }
  return settings.empty() ? "" : fmt::format(" ({})", list_of(settings));
}

}  // namespace

std::string method_for_rows(const Dataset& data, bool median_filled) {
  const Counts& counts = data.summary.counts;
  std::string text = fmt::format("The analysis included {}.", count_subjects(data.summary));
  if (!data.summary.where.empty())
    text += fmt::format(" They were the rows with {}.", describe_conditions(data.summary));
  if (median_filled) {
    text += " A missing marker value was replaced by the median of the training rows.";
  } else if (data.sample.markers().hasNaN()) {
    text += " Each marker was judged on the rows that have it, and each pair on the rows that it shares.";
  } else if (const std::size_t left_out = counts.cases_left_out + counts.controls_left_out; left_out > 0) {
    text += fmt::format(" It left out {} with a missing marker value.", count_of(left_out, "row"));
  } else {
    text += " None of them lacked a marker value.";
  }
  if (!data.summary.censored.empty()) {
    text +=
        " A value below a stated limit was taken as half of it, one above a limit as the limit, and one "
        "beyond an unstated limit as lying beyond every measured training value. Where a marker's limits "
        "differed "
        "between rows, all its rows were held to the narrowest.";
  }
  if (!data.sample.clusters().empty()) {
    text += fmt::format(" {} were treated as one cluster, and each {} had equal weight.",
                        !data.sample.labels(RowRole::pair).empty()      ? "The rows of a matched set"
                        : !data.sample.labels(RowRole::subject).empty() ? "The rows of a subject"
                                                                        : "Exact copies of a row",
                        data.sample.weights().empty() ? "row" : "subject");
  }
  return text;
}

std::string method_for_target(const Target& target) {
  return fmt::format(
      "The measure of interest was the {}. (AUC is the area under the ROC curve and pAUC a part of it; TPF "
      "is the "
      "sensitivity, and FPF is 1 \u2212 specificity.)",
      describe(target.measure, target.range));
}

std::string method_for(const Recipe& recipe, Index markers) {
  constexpr std::array scales{"", ", on the logarithms of the markers", ", with skewed markers logged",
                              ", with skewed markers logged"};
  const Transform transform = recipe.preprocess.transform;
  return fmt::format(
      "The method \"{}\" {}{}{}.", recipe.name, describe_fitting(recipe), describe_settings(recipe, markers),
      !recipe.has_limits() ? scales.at(static_cast<std::size_t>(transform))
      : transform == Transform::curve
          ? ". Each marker entered as a piecewise linear curve with at most 8 knots, learned from the "
            "training rows under a random-walk prior, or as a line where its bends added nothing"
          : ". Skewed markers were logged unless their own scale was the more telling, and extreme values "
            "were held at training quantiles");
}

std::string method_for(const PanelOptions& panel) {
  std::vector<std::string> sentences;
  if (panel.max_markers)
    sentences.push_back(
        fmt::format("At most {} were chosen on the training rows: by forward selection for an ROC objective, "
                    "and otherwise by projection from a model of all the markers.",
                    count_of(*panel.max_markers, "marker")));
  if (panel.chooses_size)
    sentences.emplace_back(
        "The panel was the smallest that came within one standard error of all the markers, in a "
        "cross-validation within the training rows.");
  for (const auto& [rule, markers] : {std::pair("Always kept", &panel.keep),
                                      {"Not allowed a negative coefficient", &panel.positive},
                                      {"Not allowed a positive coefficient", &panel.negative}}) {
    if (!markers->empty()) sentences.push_back(fmt::format("{}: {}.", rule, list_of(*markers)));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string method_for(const CutoffPlan& cutoff, std::string_view chosen_on) {
  if (cutoff.rule_out) {
    return fmt::format("Two thresholds were chosen from the data, to rule out ({}) and to rule in ({}){}.",
                       describe(cutoff.each().back()), describe(cutoff),
                       cutoff.assures_any() ? "; an assured one on subjects kept out of the fit" : "");
  }
  return fmt::format("The threshold was not fixed in advance, but chosen on {} ({}).", chosen_on,
                     describe(cutoff));
}

std::string method_for_folds(int folds, std::size_t repeats, const FoldOptions& options,
                             const Sample& sample) {
  return fmt::format(
      "Performance was estimated by cross-validation in {} {} folds{}, with every step repeated within each "
      "fold. "
      "Held-out scores were pooled into one curve, {}. This is internal validation: it says nothing of other "
      "settings or populations.",
      folds, sample.labels(RowRole::fold).empty() ? "stratified" : "given",
      repeats > 1 ? fmt::format(", repeated {} times and averaged", repeats) : "",
      lower_case(options.pooling.value_or("")) == "raw"
          ? "with each fold's standardised coefficients scaled to length 1"
          : "after placing each fold's among its training controls");
}

std::string method_for(const Comparison& comparison, const FoldOptions& options, const Sample& sample) {
  std::string text = method_for_folds(comparison.plan.count, comparison.plan.repeats.size(), options, sample);
  if (comparison.methods.front().breakdown.sites)
    text += " Each fold was one site, which the fit that scored it had not seen.";
  for (const MarkerSet& set : comparison.sets)
    text += fmt::format(" The set \"{}\" was {}.", set.name, list_of(set.markers));
  if (!comparison.base.empty()) {
    text += fmt::format(
        " Added value was estimated against the same method on {} alone, in the same folds{}.",
        list_of(comparison.base),
        comparison.nested_tests.front().p ? ", and tested in nested logistic regressions on all the rows"
                                          : "");
  }
  if (const auto& risks = comparison.headline().risks) text.append(" ").append(method_for(*risks, true));
  if (!comparison.level) return text + " No intervals were calculated.";
  text += fmt::format(
      " The {} intervals come from resampling subjects with their held-out scores, widened to allow for "
      "refitting by how far fits to two halves of the subjects disagreed.",
      percent(*comparison.level));
  if (comparison.methods.size() > 1) {
    text += fmt::format(
        " Differences from \"{}\" were paired, with Holm's adjustment among methods of a kind, and the top "
        "method's figure was corrected for its selection.",
        comparison.methods[comparison.reference].name);
  }
  if (comparison.permutation_p)
    text += fmt::format(" The whole procedure was repeated on {} permutations of the outcome.",
                        comparison.permutations);
  return text;
}

std::string method_for(const InferenceOptions& inference, double level, const Dataset& data,
                       bool all_delong) {
  return fmt::format(
      "The {} intervals and tests for the AUC are by {} method{}, and the intervals for the other measures "
      "of the curve are {}. Those for sensitivity and specificity are Wilson's.",
      percent(level), data.sample.clusters().empty() ? "DeLong's" : "Obuchowski's clustered",
      all_delong ? ""
                 : fmt::format(" (with fewer than {} subjects in a class, Newcombe's score interval and Mann "
                               "and Whitney's exact test; for an AUC near 0 or 1, Newcombe's interval)",
                               fewest_for_delong),
      inference.bootstrap ? fmt::format("percentiles of {} bootstrap resamples", *inference.bootstrap)
                          : "Wilson's, with the influence function's variance");
}

}  // namespace rocsmith
