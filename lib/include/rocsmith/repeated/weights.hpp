#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

// How much each subject's progression-free visits weigh, and the variance that follows from it.
namespace rocsmith {

enum class WeightScheme { visit, subject, optimal };

inline constexpr std::array weight_schemes{WeightScheme::visit, WeightScheme::subject, WeightScheme::optimal};

std::string_view name_of(WeightScheme scheme);

/// One of something for each scheme.
template <class T>
struct ByScheme {
  std::array<T, weight_schemes.size()> items = {};

  T& operator[](WeightScheme scheme) { return items.at(static_cast<std::size_t>(scheme)); }
  const T& operator[](WeightScheme scheme) const { return items.at(static_cast<std::size_t>(scheme)); }
};

/// U is the share of progression values above a progression-free value, and V the weighted share of
/// progression-free values below a progression value. For two markers they are differences between the two.
struct VarianceComponents {
  struct Within {
    /// The variance of U, and its covariance between two visits of a subject.
    double suu = 0;
    double cuu = 0;
    /// The covariance of a subject's U and V, and the variance of V.
    double cuv = 0;
    double svv = 0;
  };
  /// Covariances between partners: k12 is of the first one's U with the second one's V.
  struct Between {
    double kuu = 0;
    double k12 = 0;
    double k21 = 0;
    double kvv = 0;
  };

  /// One for each group.
  std::vector<Within> within = {};
  Between between = {};
};

/// What a cluster's weights depend on, for its member in each group. Clusters that agree in this get the same
/// weights, so the work of choosing them does not grow with the study.
struct FollowUpPattern {
  /// Progression-free visits.
  std::array<int, 2> visits = {};
  std::array<bool, 2> progresses = {};
  /// How many clusters have this pattern. It may be zero or, in planning, a fraction.
  double clusters = 0;
};

/// For each pattern, the weight of one subject in each group. Over a group's subjects they sum to 1.
using PatternWeights = std::vector<std::array<double, 2>>;

/// In proportion to the visits for `visit`; otherwise equal among the subjects that have any.
PatternWeights plain_weights(std::span<const FollowUpPattern> patterns, WeightScheme scheme);

/// The variance of an area, or of a difference of two, as a quadratic function of the weights.
class WeightVariance {
 public:
  /// The correlation between partners is cut to `most_correlation`: below 1, the minimum is unique.
  WeightVariance(const VarianceComponents& components, std::span<const FollowUpPattern> patterns,
                 double most_correlation = 0.95);

  [[nodiscard]] double at(const PatternWeights& weights) const;
  /// The exact minimum among non-negative weights. Empty if U does not vary, so that no weights are best.
  /// After `most_rounds` guesses at which weights are zero, a slower search that cannot fail takes over.
  [[nodiscard]] std::optional<PatternWeights> minimiser(int most_rounds = 50) const;

 private:
  using Two = std::array<double, 2>;

  /// One cluster adds a[0] w0^2 + a[1] w1^2 - 2 b.w - 2 c w0 w1. An `a` of zero marks a member with no
  /// visits.
  struct Block {
    Two a = {};
    Two b = {};
    double c = 0;
    double clusters = 0;

    /// Its best non-negative weights, given each group's Lagrange multiplier.
    [[nodiscard]] Two solve(const Two& multipliers) const;
  };

  [[nodiscard]] std::optional<Two> multipliers_by_active_set(int most_rounds) const;
  [[nodiscard]] Two multipliers_by_bisection() const;

  std::vector<Block> blocks_;
  double constant_ = 0;
  bool two_groups_;
  bool varies_ = true;
};

}  // namespace rocsmith
