#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rocsmith/core/sample.hpp"
#include "rocsmith/kernels/products.hpp"
#include "rocsmith/roc/target.hpp"

namespace rocsmith {

/// The sizes at which searches change their way of working. Tests lower them, to reach each way on a small
/// table.
struct RowLimits {
  /// Up to this many rows an objective has small peaks at every scale, so searches are thorough and exact
  /// to the bit.
  Index thorough = 5000;
  /// Above this, one careful climb comes as close to the best as many rough ones do.
  Index single_climb = 20'000;
  /// Above this, climbs stop at a tolerance that is still far below the standard error.
  Index loose = 50'000;
  /// With this many subjects in each class, and 1,000 for each marker, shrinkage has nothing left to add.
  Index plentiful = 20'000;
  /// With more than this in each class, logistic regression starts from its fit to a part of the rows.
  Index warm_start = 100'000;
  /// Limits and curves are learned from at most this many rows of each class.
  Index shapes = 50'000;
};

/// A sample on the scale that searches work on. Each marker is centred on its median, divided by a spread
/// that ignores outliers, and turned so that cases tend to be higher. No search then depends on a unit or a
/// sign.
class Design {
 public:
  /// working value = (marker - centre) / scale. The scale is negative for a marker that was turned.
  struct Scaling {
    double centre = 0;
    double scale = 1;
    /// The ordinary SD of the working values: zero for a constant marker.
    double sd = 0;
    /// The marker must stay in the panel.
    bool kept = false;
    /// The sign that its working weight must have, or 0.
    int sign = 0;
    /// Its working weight in a fit that came before the design, such as the one that learned its curve.
    double learned = 0;
  };

  /// Working values beyond this are clipped wherever a mean or covariance should ignore outliers.
  static constexpr double outlier_limit = 4;

  explicit Design(const Sample& sample, RowLimits limits = {});

  void keep(Index marker) { scalings_[marker].kept = true; }
  /// `sign` is that of the coefficient in the marker's own units.
  void require_sign(Index marker, int sign) {
    scalings_[marker].sign = scalings_[marker].scale > 0 ? sign : -sign;
  }

  /// `coefficient` is in log odds per unit of the marker.
  void set_learned(Index marker, double coefficient) {
    scalings_[marker].learned = coefficient * scalings_[marker].scale;
  }

  [[nodiscard]] Design with_markers(std::span<const Index> chosen) const;
  /// `chosen` lists its cases first. The scaling stays as it is.
  [[nodiscard]] Design with_rows(std::span<const Index> chosen) const;

  /// A long search amplifies rounding. This copy has its values on a fine grid and its rows in a fixed order,
  /// so that other units or another order of the rows give it the very same bits. Empty for a large design,
  /// which is smooth enough without.
  [[nodiscard]] std::optional<Design> canonical() const;

  /// A copy that multiplies by its values rounded to single precision, which is quicker once they outgrow the
  /// cache. Empty for a small design.
  [[nodiscard]] std::optional<Design> rounded() const;

  [[nodiscard]] const Matrix& values() const { return values_; }
  [[nodiscard]] const std::vector<Scaling>& scalings() const { return scalings_; }
  [[nodiscard]] const RowLimits& limits() const { return limits_; }
  [[nodiscard]] Values weights() const { return weights_; }
  [[nodiscard]] const std::vector<Index>& clusters() const { return clusters_; }
  [[nodiscard]] Index rows() const { return values_.rows(); }
  [[nodiscard]] Index cases() const { return cases_; }
  [[nodiscard]] Index markers() const { return values_.cols(); }
  /// The rows' total weight.
  [[nodiscard]] double subjects() const;
  [[nodiscard]] Vector sds() const;
  /// All zero if there was no such fit.
  [[nodiscard]] Vector learned_weights() const;

  [[nodiscard]] Vector scores(const Vector& weights) const;
  void score_into(const Vector& weights, Vector& scores) const;
  /// The chain rule: from a derivative per score to one per marker.
  [[nodiscard]] Vector per_marker(const Vector& per_row) const;
  [[nodiscard]] Scores by_class(Values scores) const { return Scores::split(scores, cases_, weights_); }

  /// The cases' mean less the controls' for each marker, with outliers clipped.
  [[nodiscard]] Vector clipped_contrast() const;
  /// For each row, a bound on the rounding in its score under weights no larger than 1.
  [[nodiscard]] Vector rounding() const;

 private:
  Design() = default;
  [[nodiscard]] kernels::SingleView single_view() const;

  Matrix values_;
  /// Empty unless it is rounded.
  Eigen::MatrixXf singles_;
  Index cases_ = 0;
  std::vector<Scaling> scalings_;
  std::vector<double> weights_;
  std::vector<Index> clusters_;
  RowLimits limits_;
  double grid_ = 0;
};

inline kernels::MatrixView columns_of(const Matrix& matrix) {
  const auto rows = static_cast<std::size_t>(matrix.rows());
  return {matrix.data(), rows, static_cast<std::size_t>(matrix.cols()), rows};
}

/// X' diag(weights) X.
Matrix weighted_gram(kernels::MatrixView x, Values weights);
inline Matrix weighted_gram(const Matrix& x, Values weights) { return weighted_gram(columns_of(x), weights); }

}  // namespace rocsmith
