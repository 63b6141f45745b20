#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/core/estimate.hpp"
#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/sample.hpp"
#include "rocsmith/roc/influence.hpp"

// Inference for scores that were not fitted to these rows: single markers, and frozen models.
namespace rocsmith {

struct InferenceOptions {
  std::optional<double> level;
  /// Replicates for percentile intervals, in place of those from standard errors. The AUC keeps its own.
  std::optional<int> bootstrap;
};

/// One score's measures, each of `target.shown` in turn.
struct ScoreAnalysis {
  std::vector<Estimate> figures;
  std::vector<Influence> influences;
};

/// Each is a figure for each of `target.shown`: the first score's measure less the second's.
struct PairedTest {
  std::size_t first;
  std::size_t second;
  std::vector<Estimate> differences;
};

/// That all the scores have the same AUC.
struct JointTest {
  double chi_squared = 0;
  std::size_t degrees_of_freedom = 0;
  std::optional<double> p;
  std::string reason;
};

class ScoreTests {
 public:
  ScoreTests(const Sample& sample, Target target, const InferenceOptions& options, std::uint64_t seed);

  [[nodiscard]] const Clusters& clusters() const { return clusters_; }
  [[nodiscard]] double level() const { return level_; }

  /// The AUC's test is two-sided. The others test for better than chance, and are doubled if the direction
  /// was chosen from these rows.
  [[nodiscard]] ScoreAnalysis analyse(const Scores& scores, bool direction_learned,
                                      const Execution& execution) const;

  [[nodiscard]] std::vector<Estimate> differences(const ScoreAnalysis& first,
                                                  const ScoreAnalysis& second) const;
  [[nodiscard]] JointTest joint_test(const std::vector<ScoreAnalysis>& scores) const;

 private:
  [[nodiscard]] std::size_t fewest() const {
    return std::min(clusters_.with_cases(), clusters_.with_controls());
  }
  [[nodiscard]] Estimate auc_estimate(const Scores& scores, const Influence& influence) const;
  [[nodiscard]] Estimate estimate_for(Measure measure, const Influence& influence,
                                      bool direction_learned) const;

  Index cases_;
  Clusters clusters_;
  Target target_;
  double level_;
  std::optional<int> replicates_;
  RandomStream random_;
};

}  // namespace rocsmith
