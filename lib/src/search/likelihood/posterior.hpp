#pragma once

#include <array>
#include <memory>

#include "rocsmith/core/sample.hpp"

namespace rocsmith {

/// Logistic regression on columns of two kinds: a line for each marker, and then any bends, marker by marker.
struct AdditiveProblem {
  const Matrix& x;
  Index cases;
  /// Each row's weight in the likelihood.
  Vector weights;
  Index markers;

  [[nodiscard]] Index bends_each() const { return (x.cols() - markers) / markers; }
};

/// One number for the lines, and one for the bends.
using ByKind = Eigen::Array2d;

/// The normal approximation to the coefficients' posterior. A column's prior variance is its own relevance
/// times a variance that its kind shares; the intercept is free.
class Posterior {
 public:
  /// Works with a matrix of the columns or one of the rows, whichever is smaller. `problem` must outlive it.
  static std::unique_ptr<Posterior> of(const AdditiveProblem& problem);
  virtual ~Posterior() = default;

  virtual void set_relevance(const Vector& relevance) = 0;
  /// One step of iteratively reweighted least squares: `pulls` are `curvatures` times the working response.
  /// Returns the fitted log odds.
  virtual Vector solve(const ByKind& variances, const Vector& curvatures, const Vector& pulls) = 0;

  [[nodiscard]] virtual Vector coefficients() const = 0;
  /// Each column's effective degrees of freedom: how far the data, and not the prior, decide its coefficient.
  [[nodiscard]] virtual Vector column_freedoms() const = 0;

  /// After `solve`: each kind's sum of squared coefficients over their prior variances, and of freedoms.
  ByKind sizes = ByKind::Zero();
  ByKind freedoms = ByKind::Zero();
  /// The log of how much the data have narrowed the prior's volume.
  double log_narrowing = 0;
};

}  // namespace rocsmith
