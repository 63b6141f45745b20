#include "search/likelihood/posterior.hpp"

#include <Eigen/Cholesky>

#include "rocsmith/search/design.hpp"

namespace rocsmith {
namespace {

/// The inverse of the Cholesky factor of the identity plus `matrix`.
Matrix inverse_factor(Matrix matrix) {
  constexpr Index block = 32;
  matrix.diagonal().array() += 1;
  const Eigen::LLT<Eigen::Ref<Matrix>> factor(matrix);
  const Index size = matrix.rows();
  Matrix inverse = Matrix::Identity(size, size);
  // Block by block, so that no work is spent on the zeros above the diagonal.
  for (Index first = 0; first < size; first += block) {
    matrix.bottomRightCorner(size - first, size - first)
        .triangularView<Eigen::Lower>()
        .solveInPlace(inverse.block(first, first, size - first, std::min(block, size - first)));
  }
  return inverse;
}

Vector by_column(const AdditiveProblem& problem, const ByKind& values) {
  return Vector::NullaryExpr(problem.x.cols(), [&](Index j) { return values[j < problem.markers ? 0 : 1]; });
}

Vector times(const Matrix& x, const Vector& v) {
  Vector product(x.rows());
  kernels::multiply(columns_of(x), view(v), view(product));
  return product;
}

Vector transposed_times(const Matrix& x, const Vector& v) {
  Vector product(x.cols());
  kernels::multiply_transposed(columns_of(x), view(v), view(product));
  return product;
}

class ByColumns final : public Posterior {
 public:
  explicit ByColumns(const AdditiveProblem& problem) : problem_(problem) {}

  void set_relevance(const Vector& relevance) override { relevance_ = relevance; }

  Vector solve(const ByKind& variances, const Vector& curvatures, const Vector& pulls) override {
    const Matrix& x = problem_.x;
    const Vector sds = by_column(problem_, variances).cwiseProduct(relevance_).cwiseSqrt();
    // The intercept is solved out, which centres the columns.
    const double mass = curvatures.sum();
    if (curvatures.size() != curvatures_.size() || curvatures != curvatures_) {
      means_ = transposed_times(x, curvatures_ = curvatures) / mass;
      information_ = weighted_gram(x, view(curvatures)) - mass * means_ * means_.transpose();
    }
    const Matrix inverse = inverse_factor(sds.asDiagonal() * information_ * sds.asDiagonal());
    const Vector standard = transposed_times(
        inverse, times(inverse, sds.cwiseProduct(transposed_times(x, pulls) - pulls.sum() * means_)));
    coefficients_ = standard.cwiseProduct(sds);
    freedoms_ = (1 - inverse.colwise().squaredNorm().array()).max(0);
    const Index bends = x.cols() - problem_.markers;
    sizes << standard.head(problem_.markers).squaredNorm(), standard.tail(bends).squaredNorm();
    freedoms << freedoms_.head(problem_.markers).sum(), freedoms_.tail(bends).sum();
    log_narrowing = -inverse.diagonal().array().log().sum();
    return times(x, coefficients_).array() + (pulls.sum() / mass - means_.dot(coefficients_));
  }

  [[nodiscard]] Vector coefficients() const override { return coefficients_; }
  [[nodiscard]] Vector column_freedoms() const override { return freedoms_; }

 private:
  const AdditiveProblem& problem_;
  Vector relevance_;
  Vector curvatures_;
  Vector means_;
  Matrix information_;
  Vector coefficients_;
  Vector freedoms_;
};

class ByRows final : public Posterior {
 public:
  explicit ByRows(const AdditiveProblem& problem) : problem_(problem) {}

  void set_relevance(const Vector& relevance) override {
    const Index rows = problem_.x.rows();
    relevance_ = relevance;
    for (Matrix& kernel : kernels_) kernel.setZero(rows, rows);
    for_each_block([&](Index first, const Matrix& block) {
      kernels_.at(first < problem_.markers ? 0 : 1) += weighted_gram(block, view(relevance_).subspan(first));
    });
  }

  Vector solve(const ByKind& variances, const Vector& curvatures, const Vector& pulls) override {
    variances_ = by_column(problem_, variances).cwiseProduct(relevance_);
    const Vector roots = curvatures.cwiseSqrt();
    const Matrix kernel = variances[0] * kernels_[0] + variances[1] * kernels_[1];
    whitening_ = inverse_factor(roots.asDiagonal() * kernel * roots.asDiagonal());
    log_narrowing = -whitening_.diagonal().array().log().sum();
    whitening_ *= roots.asDiagonal();
    Matrix precision = weighted_gram(whitening_, {});
    // The intercept is solved out.
    const Vector response = pulls.cwiseQuotient(curvatures);
    const Vector sums = precision.rowwise().sum();
    const double intercept = sums.dot(response) / sums.sum();
    log_narrowing += std::log(sums.sum() / curvatures.sum()) / 2;
    of_intercept_ = sums / std::sqrt(sums.sum());
    precision -= of_intercept_ * of_intercept_.transpose();
    duals_ = precision * response;
    for (Index k = 0; k < 2; ++k) {
      sizes[k] = variances[k] * duals_.dot(kernels_.at(k) * duals_);
      freedoms[k] = variances[k] * precision.cwiseProduct(kernels_.at(k)).sum();
    }
    return (kernel * duals_).array() + intercept;
  }

  [[nodiscard]] Vector coefficients() const override {
    return transposed_times(problem_.x, duals_).cwiseProduct(variances_);
  }

  [[nodiscard]] Vector column_freedoms() const override {
    Vector information = -transposed_times(problem_.x, of_intercept_).cwiseAbs2();
    const Matrix upper = whitening_.transpose();
    for_each_block([&](Index first, const Matrix& block) {
      kernels::MatrixView part = columns_of(block);
      Vector coordinate(block.rows());
      for (part.count = 1; part.count <= static_cast<std::size_t>(block.cols()); ++part.count) {
        kernels::multiply(part, column(upper, static_cast<Index>(part.count) - 1), view(coordinate));
        information.segment(first, block.rows()) += coordinate.cwiseAbs2();
      }
    });
    return information.cwiseMax(0).cwiseProduct(variances_);
  }

 private:
  /// Visits the columns, a few of one kind at a time and transposed, unless none of them is relevant.
  template <class Visit>
  void for_each_block(Visit visit) const {
    constexpr Index most = 128;
    Matrix block;
    for (Index first = 0, count = 0; first < problem_.x.cols(); first += count) {
      count = std::min(most, (first < problem_.markers ? problem_.markers : problem_.x.cols()) - first);
      if (relevance_.segment(first, count).isZero(0)) continue;
      block = problem_.x.middleCols(first, count).transpose();
      visit(first, block);
    }
  }

  const AdditiveProblem& problem_;
  Vector relevance_;
  /// The rows' inner products, over the lines and over the bends.
  std::array<Matrix, 2> kernels_;
  Vector variances_;
  Matrix whitening_;
  Vector of_intercept_;
  Vector duals_;
};

}  // namespace

std::unique_ptr<Posterior> Posterior::of(const AdditiveProblem& problem) {
  if (problem.x.cols() > problem.x.rows()) return std::make_unique<ByRows>(problem);
  return std::make_unique<ByColumns>(problem);
}

}  // namespace rocsmith
