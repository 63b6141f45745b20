#pragma once

#include "search/landscape.hpp"
#include "search/line_search.hpp"

namespace rocsmith {

struct Candidate {
  /// Whitened, and of length 1.
  Vector direction;
  double value = -HUGE_VAL;
  std::int64_t evaluations = 0;
};

/// Uniform on the log scale.
double between_scales(RandomStream& random, double least, double greatest);

/// The two ways in which the global search goes uphill on a rank objective. Safe to share between threads.
class Climber {
 public:
  /// `finest` is the bandwidth so narrow that the smoothed objective follows single steps of the empirical
  /// one.
  Climber(const Problem& problem, double finest);

  [[nodiscard]] const Metric& metric() const { return metric_; }

  /// Follows the objective's smooth guide down from `bandwidth`, and returns the best stop on the way.
  [[nodiscard]] Candidate annealed(const Vector& start, double bandwidth) const;

  /// The same from the guide's own optimum, as a smooth fit finds it.
  [[nodiscard]] Candidate annealed_from_afar(RandomStream random) const;

  /// Exact searches along great circles through the candidate, no further than `reach`, until `patience` in a
  /// row have gained nothing. Each moves to the middle of its best arc, so a plateau is crossed and not just
  /// touched.
  [[nodiscard]] Candidate polished(Candidate best, double reach, int patience, RandomStream random) const;

 private:
  [[nodiscard]] std::unique_ptr<SmoothObjective> guide_at(const Vector& direction) const;

  [[nodiscard]] const Design& for_guide() const { return rounded_ ? *rounded_ : problem_.design; }

  const Problem& problem_;
  std::optional<Design> rounded_;
  const RankObjective& objective_;
  bool whole_curve_;
  double finest_;
  Metric metric_;
  LineSearch lines_;
};

}  // namespace rocsmith
