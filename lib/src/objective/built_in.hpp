#pragma once

#include <memory>

#include "rocsmith/objective/objective.hpp"

namespace rocsmith {

// The objectives that come with the library. docs/methods.md gives their formulas.

std::unique_ptr<RankObjective> make_empirical(const RocWindow& window);
std::unique_ptr<RankObjective> make_youden();

/// The smooth counterpart of make_empirical: one of the next three, mirrored if the window is.
std::unique_ptr<SmoothObjective> make_smooth(const RocWindow& window);
std::unique_ptr<SmoothObjective> make_smooth_auc();
std::unique_ptr<SmoothObjective> make_smooth_pauc(double from, double to);
std::unique_ptr<SmoothObjective> make_smooth_tpf(double fpf);

/// Close to the smooth AUC and several times as quick, for a search that needs only a guide.
std::unique_ptr<SmoothObjective> make_binned_auc();

/// The mean log-likelihood of scores that are log odds.
std::unique_ptr<SmoothObjective> make_logistic();

/// The c at which the sum of weight * s(score - c) equals `mass`, which lies strictly inside the class's own.
double smooth_threshold(const ClassScores& scores, double mass);

inline void scale(MutableValues values, double factor) {
  for (double& value : values) value *= factor;
}

inline void scale(PerScore values, double factor) {
  scale(values.cases, factor);
  scale(values.controls, factor);
}

}  // namespace rocsmith
