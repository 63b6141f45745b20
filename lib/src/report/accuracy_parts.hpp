#pragma once

#include "report/parts.hpp"
#include "rocsmith/roc/accuracy.hpp"

namespace rocsmith {

struct NamedFigure {
  const char* key;
  const char* heading;
  const Figure& figure;
  int decimals;
};

/// Sensitivity, specificity, the likelihood ratios and any predictive values.
std::vector<NamedFigure> figures_of(const Accuracy& accuracy);
void add_accuracy(Json& json, const Accuracy& accuracy);

/// Adds McClish's standardised value to each partial area among the measures.
void add_standardised_areas(Json& measures, const Target& target);

}  // namespace rocsmith
