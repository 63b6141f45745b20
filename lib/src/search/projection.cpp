#include <Eigen/Cholesky>

#include "search/likelihood/shrinkage.hpp"
#include "search/panel.hpp"

namespace rocsmith {
namespace {

/// Weighted least squares of the reference scores on a few markers, from inner products alone.
class Projector {
 public:
  Projector(const Design& design, const Vector& reference) : design_(design) {
    const Vector scores = design.scores(reference);
    weights_ = likelihood_weights(design);
    weights_ /= weights_.sum();
    means_ = design.per_marker(weights_);
    with_scores_ = covariances_with(scores);
    variances_ = Vector::NullaryExpr(design.markers(), [&](Index j) {
      return (design.values().col(j).array() - means_[j]).square().matrix().dot(weights_);
    });
  }

  /// What each marker would add to `panel`, none of which is a combination of the others.
  Vector gains_beside(const std::vector<Index>& panel) {
    Matrix shared = covariances_of(panel).transpose();
    const Eigen::LLT<Matrix> factor(shared(Eigen::all, std::span(panel)));
    factor.matrixL().solveInPlace(shared);
    const Vector explained = factor.matrixL().solve(Vector(with_scores_(std::span(panel))));
    const Vector pulls = with_scores_ - shared.transpose() * explained;
    const Vector left = variances_ - shared.colwise().squaredNorm().transpose();
    return Vector::NullaryExpr(left.size(), [&](Index j) {
      const bool is_allowed = left[j] > 1e-8 * variances_[j] && pulls[j] * design_.scalings()[j].sign >= 0;
      return is_allowed ? pulls[j] * pulls[j] / left[j] : 0;
    });
  }

  Vector weights_for(const std::vector<Index>& panel) {
    const std::span chosen(panel);
    Vector weights = Vector::Zero(design_.markers());
    weights(chosen) =
        Vector(Matrix(covariances_of(panel)(chosen, Eigen::all)).llt().solve(Vector(with_scores_(chosen))));
    return weights;
  }

 private:
  [[nodiscard]] Vector covariances_with(const Vector& values) const {
    return design_.per_marker(weights_.array() * (values.array() - values.dot(weights_)));
  }

  /// Every marker's covariance with each of the panel's.
  Matrix covariances_of(const std::vector<Index>& panel) {
    Matrix columns(design_.markers(), panel.size());
    for (Index k = 0; k < columns.cols(); ++k) {
      Vector& known = covariances_[panel[k]];
      if (known.size() == 0) known = covariances_with(design_.values().col(panel[k]));
      columns.col(k) = known;
    }
    return columns;
  }

  const Design& design_;
  Vector weights_;
  Vector means_;
  Vector variances_;
  Vector with_scores_;
  std::map<Index, Vector> covariances_;
};

/// Of markers that do equally well the first is taken, so that rounding does not choose.
Index first_best(const Vector& gains) {
  const double enough = gains.maxCoeff() * (1 - 1e-9);
  return std::ranges::find_if(view(gains), [&](double gain) { return gain >= enough; }) - view(gains).begin();
}

}  // namespace

Vector reference_weights(const Design& design, const Execution& execution) {
  const Vector learned = design.learned_weights();
  return learned.isZero(0) ? shrunk_fit(design, execution).coefficients : learned;
}

std::vector<Vector> project(const Design& design, const Vector& reference, Index most,
                            const Execution& execution) {
  // In a larger panel one marker matters little, and there are many swaps to try.
  constexpr std::size_t most_for_swaps = 12;
  Projector projector(design, reference);
  std::vector<Index> waiting;
  for (Index j = design.markers(); j-- > 0;) {
    if (design.scalings()[j].kept) waiting.push_back(j);
  }
  std::vector<Index> panel;
  std::vector<Vector> path;
  while (std::ssize(panel) < most) {
    execution.check_stop();
    const Vector gains = projector.gains_beside(panel);
    const bool is_kept = !waiting.empty();
    const Index added = is_kept ? waiting.back() : first_best(gains);
    if (is_kept) waiting.pop_back();
    if (gains[added] == 0 && is_kept) continue;
    if (gains[added] == 0) break;
    panel.push_back(added);
    for (std::size_t place = 0, unchanged = 1; unchanged < panel.size() && panel.size() <= most_for_swaps;
         ++unchanged, place = (place + 1) % panel.size()) {
      std::vector<Index> others = panel;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
      const Vector rivals = projector.gains_beside(others);
      if (design.scalings()[panel[place]].kept || rivals.maxCoeff() <= rivals[panel[place]] * (1 + 1e-6))
        continue;
      // A marker that others have pushed to its forbidden sign gains nothing, and may be swapped without end.
      if (rivals[panel[place]] == 0) continue;
      panel[place] = first_best(rivals);
      unchanged = 0;
    }
    path.push_back(projector.weights_for(panel));
  }
  return path;
}

}  // namespace rocsmith
