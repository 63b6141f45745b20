#pragma once

#include "rocsmith/search/design.hpp"

namespace rocsmith {

/// Each working marker's SD, with outliers clipped.
Vector clipped_sds(const Design& design);

/// How spread out a score is: sqrt(w'Cw). C is the markers' covariance with outliers clipped, and its
/// correlations shrunk by markers / subjects. In the *whitened* coordinates that spread is plain length,
/// which also makes searches well conditioned.
class Metric {
 public:
  /// A `sharp` one follows the data's tails and correlations closely. Climbs then need far fewer steps, but a
  /// wild outlier can mislead them.
  explicit Metric(const Design& design, bool sharp = false);

  [[nodiscard]] Vector whiten(const Vector& weights) const;
  [[nodiscard]] Vector to_weights(const Vector& whitened) const;
  /// From a derivative per weight to one per whitened coordinate.
  [[nodiscard]] Vector whiten_gradient(const Vector& gradient) const;
  /// And back.
  [[nodiscard]] Vector gradient_by_weights(const Vector& whitened) const;
  [[nodiscard]] const Vector& sds() const { return sds_; }
  [[nodiscard]] double spread(const Vector& weights) const { return whiten(weights).norm(); }

 private:
  Vector sds_;
  /// The Cholesky factor of the correlations, and its inverse. Empty if they were shrunk to nothing.
  Matrix lower_;
  Matrix inverse_;
};

}  // namespace rocsmith
