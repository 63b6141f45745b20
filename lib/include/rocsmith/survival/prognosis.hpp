#pragma once

#include "rocsmith/survival/cutoff_search.hpp"
#include "rocsmith/survival/two_groups.hpp"

namespace rocsmith {

/// Independent subjects, with a marker measured when their follow-up began.
struct SurvivalSample {
  std::string marker = "marker";
  std::vector<FollowedSubject> subjects = {};
  /// The cut-off that comes with the marker, as a model's threshold does.
  std::optional<double> own_cutoff = {};
};

struct PrognosisOptions {
  /// Default: the sample's own, or else the one that best separates these subjects.
  std::optional<double> cutoff = {};
  /// For the table of numbers at risk. Default: a few round times.
  std::vector<double> times = {};
  std::optional<double> level = {};
  std::uint64_t seed = default_seed;
};

struct Prognosis {
  std::string marker;
  double cutoff = 0;
  /// How many significant digits it needs, to make the same two groups.
  int cutoff_digits = 0;
  bool is_own_cutoff = false;
  double level = 0;
  /// At or below the cut-off, then above it.
  std::array<KaplanMeier, 2> curves;
  std::vector<double> times;

  /// Above against at or below. `se` is on the scale of the ratio, by the delta method.
  Estimate hazard_ratio;
  Estimate log_hazard_ratio;
  LogRank log_rank;

  /// Present if the cut-off was chosen from these subjects. The intervals and p-values above then allow for
  /// it.
  std::optional<CutoffSearch> search;
  /// What they would be for a cut-off fixed in advance.
  Estimate unadjusted_hazard_ratio;
  std::optional<double> unadjusted_log_rank_p;
  std::vector<std::string> notes;
};

Prognosis prognosis(const SurvivalSample& sample, const PrognosisOptions& options,
                    const Execution& execution);

}  // namespace rocsmith
