#pragma once

#include <string>
#include <vector>

#include "rocsmith/roc/curve.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// How a threshold is chosen.
struct CutoffRule {
  enum class Kind { specificity, sensitivity, youden, corner, cost };

  Kind kind = Kind::youden;
  /// The least specificity or sensitivity; for `cost`, how much a missed share of cases weighs against the
  /// same share of false positives.
  double value = 0;
};

std::string name_of(CutoffRule::Kind kind);
CutoffRule::Kind cutoff_named(std::string_view name);
std::string describe(const CutoffRule& rule);

/// The rule that goes with a target: its own operating point, or Youden's index for a plain AUC.
CutoffRule cutoff_rule_for(const Target& target);

/// Rows scoring above `threshold` are called cases.
struct Cutoff {
  double threshold = 0;
  double sensitivity = 0;
  double specificity = 0;
  /// How many thresholds are equally good. The most specific of them is the one chosen.
  std::size_t equally_good = 1;
};

Cutoff choose_cutoff(const RocCurve& curve, const CutoffRule& rule);

}  // namespace rocsmith
