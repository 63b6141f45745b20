#include "report/accuracy_parts.hpp"

#include "rocsmith/roc/measures.hpp"

namespace rocsmith {

std::vector<NamedFigure> figures_of(const Accuracy& accuracy) {
  std::vector<NamedFigure> figures{{"sensitivity", "Sensitivity", accuracy.sensitivity, 3},
                                   {"specificity", "Specificity", accuracy.specificity, 3},
                                   {"positive_likelihood_ratio", "LR+", accuracy.positive_ratio, 2},
                                   {"negative_likelihood_ratio", "LR-", accuracy.negative_ratio, 2}};
  if (accuracy.positive_value) figures.push_back({"ppv", "PPV", *accuracy.positive_value, 3});
  if (accuracy.negative_value) figures.push_back({"npv", "NPV", *accuracy.negative_value, 4});
  return figures;
}

void add_accuracy(Json& json, const Accuracy& accuracy) {
  json["true_positives"] = accuracy.true_positives;
  json["false_negatives"] = accuracy.false_negatives;
  json["false_positives"] = accuracy.false_positives;
  json["true_negatives"] = accuracy.true_negatives;
  for (const NamedFigure& each : figures_of(accuracy)) json[each.key] = json_of(each.figure);
}

void add_standardised_areas(Json& measures, const Target& target) {
  for (const Measure measure : target.shown) {
    const auto window = window_of(measure, target.range);
    if (!window || window->is_point() || measure == Measure::auc) continue;
    Json& figure = measures[std::string(name_of(measure))];
    figure["standardised"] =
        standardised_partial_auc(figure["estimate"].get<double>(), window->from, window->to);
  }
}

}  // namespace rocsmith
