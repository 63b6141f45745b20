#include <Eigen/LU>

#include "objective/built_in.hpp"
#include "search/likelihood/logistic_regression.hpp"
#include "search/likelihood/newton.hpp"

namespace rocsmith {
namespace {

/// glmnet divides a marker's sum of squares by n, and the design by n - 1.
Vector penalties_at(const Design& design, const Coordinates& space, double ridge) {
  return space.unit_penalties() * (ridge * (design.subjects() - 1));
}

class LeaveOneOut {
 public:
  LeaveOneOut(const Design& design, const Matrix& x) : x_(x) {
    if (design.clusters().empty()) return;
    const Clusters clusters(design);
    members_.resize(clusters.count());
    for (Index row = 0; row < design.rows(); ++row) members_[clusters.of_row(row)].push_back(row);
  }

  /// One Newton step away from the full fit, for each subject left out.
  [[nodiscard]] Vector logits(const NewtonProblem& problem, const NewtonFit& fit) const {
    Likelihood likelihood(problem);
    likelihood.move_to(fit.coefficients);
    const Index size = fit.coefficients.size();
    // Column k, applied to a row, gives its k-th coordinate in a basis where the information is the identity.
    const Matrix basis =
        fit.information_factor.triangularView<Eigen::Lower>().solve(Matrix::Identity(size, size)).transpose();
    Matrix whitened(x_.rows(), members_.empty() ? 0 : size);
    Vector leverage = Vector::Zero(x_.rows());
    for (Index first = 0; first < x_.rows(); first += block_rows) {
      kernels::MatrixView block = columns_of(x_).block(first, block_rows);
      Vector coordinate(block.rows);
      for (Index k = 0; k < size; ++k) {
        block.count = k;
        kernels::multiply(block, column(basis, k).subspan(1), view(coordinate));
        leverage.segment(first, coordinate.size()).array() += (coordinate.array() + basis(0, k)).square();
        if (!members_.empty())
          whitened.col(k).segment(first, coordinate.size()) = coordinate.array() + basis(0, k);
      }
    }
    Vector result = likelihood.logits();
    if (members_.empty()) {
      return result.array() - leverage.array() * likelihood.slopes().array() /
                                  (1 - leverage.array() * likelihood.curvatures().array()).max(1e-9);
    }
    for (const std::span<const Index> rows : members_) {
      const Matrix own = whitened(rows, Eigen::all);
      const Vector curvatures = likelihood.curvatures()(rows);
      const Vector slopes = likelihood.slopes()(rows);
      // The same step, solved in whichever space is smaller.
      if (own.rows() <= size) {
        const Matrix hat = own * own.transpose();
        result(rows) -=
            hat *
            (Matrix::Identity(own.rows(), own.rows()) - curvatures.asDiagonal() * hat).lu().solve(slopes);
      } else {
        result(rows) -= own * (Matrix::Identity(size, size) - own.transpose() * curvatures.asDiagonal() * own)
                                  .lu()
                                  .solve(own.transpose() * slopes);
      }
    }
    return result;
  }

 private:
  /// Few enough to stay in the cache for all the coordinates.
  static constexpr Index block_rows = 256;

  const Matrix& x_;
  /// Each cluster's rows. Empty if every row stands alone.
  std::vector<std::vector<Index>> members_;
};

}  // namespace

Solution fit_ridge(const Design& design, double ridge, const Execution& execution) {
  const Coordinates space(design);
  return to_solution(
      design, space,
      newton_fit({space.values(), design.cases(), design.weights(), penalties_at(design, space, ridge)}, {},
                 execution));
}

TunedFit tuned_ridge(const Design& design, const Execution& execution) {
  const Coordinates space(design);
  const LeaveOneOut leave_one_out(design, space.values());
  const auto logistic = make_logistic();
  NewtonFit fit;
  NewtonFit best_fit;
  TunedFit best{{}, {}, -HUGE_VAL};
  double best_ridge = 0;
  // The path runs between priors that give the log odds an SD of about 0.05, and each coefficient one of 10.
  const double strongest = 400 * static_cast<double>(design.markers()) / design.subjects();
  const double weakest = 0.01 / design.subjects();
  double ridge = strongest;
  for (int since_best = 0; ridge >= weakest && since_best < 3; ridge /= 2) {
    const NewtonProblem problem{space.values(), design.cases(), design.weights(),
                                penalties_at(design, space, ridge), 1e-4};
    fit = newton_fit(problem, fit.coefficients, execution);
    Vector held_out = leave_one_out.logits(problem, fit);
    const double likelihood = logistic->value(design.by_class(view(held_out)));
    // A hundredth of one log-likelihood unit in all is no reason to go on.
    since_best = likelihood > best.held_out_likelihood + 0.01 / design.subjects() ? 0 : since_best + 1;
    if (likelihood <= best.held_out_likelihood) continue;
    best = {{}, std::move(held_out), likelihood};
    best_fit = fit;
    best_ridge = ridge;
  }
  const NewtonProblem chosen{space.values(), design.cases(), design.weights(),
                             penalties_at(design, space, best_ridge)};
  best.solution = to_solution(design, space, newton_fit(chosen, best_fit.coefficients, execution));
  best.solution.chosen["ridge"] = best_ridge;
  return best;
}

}  // namespace rocsmith
