#include "search/likelihood/newton.hpp"

#include <cmath>

#include "kernels/order.hpp"
#include "kernels/sigmoid.hpp"

namespace rocsmith {

Likelihood::Likelihood(const NewtonProblem& problem)
    : problem_(problem),
      p_(problem.x.cols()),
      logits_(problem.x.rows()),
      slopes_(logits_.size()),
      curvatures_(logits_.size()) {}

double Likelihood::move_to(const Vector& coefficients, bool to_step_from) {
  constexpr Index block_rows = 2048;
  plain_ = 0;
  gradient_.setZero(to_step_from ? p_ + 1 : 0);
  information_.setZero(gradient_.size(), gradient_.size());
  for (Index first = 0; first < logits_.size(); first += block_rows) {
    const Index end = std::min(first + block_rows, logits_.size());
    set_logits(coefficients, first, end - first);
    const auto add_class = [&](Index from, Index to, double sign) {
      const auto part = [&](auto all) { return all.empty() ? all : all.subspan(from, to - from); };
      plain_ += kernels::log_sigmoid_sum(part(view(logits_)), part(problem_.weights), sign,
                                         part(view(slopes_)), part(view(curvatures_)));
    };
    const Index first_control = std::clamp(problem_.cases, first, end);
    add_class(first, first_control, 1);
    add_class(first_control, end, -1);
    if (to_step_from) add_derivatives(first, end - first);
  }
  if (!penalised()) return plain_;
  if (to_step_from) {
    gradient_.tail(p_) -= problem_.penalties.cwiseProduct(coefficients.tail(p_));
    information_.diagonal().tail(p_) += problem_.penalties;
  }
  return plain_ - problem_.penalties.dot(coefficients.tail(p_).cwiseAbs2()) / 2;
}

double Likelihood::least_margin() const {
  const Scores classes = Scores::split(view(logits_), problem_.cases);
  return std::min(kernels::extent(classes.cases.values).least,
                  -kernels::extent(classes.controls.values).greatest);
}

bool Likelihood::escapes_along(const Vector& step) {
  set_logits(step / step.cwiseAbs().maxCoeff(), 0, logits_.size());
  return least_margin() > -1e-8 && logits_.cwiseAbs().maxCoeff() > 1e-5;
}

Vector Likelihood::null_model() const {
  const Scores classes = Scores::split(view(logits_), problem_.cases, problem_.weights);
  return Vector::Unit(p_ + 1, 0) * std::log(classes.cases.mass() / classes.controls.mass());
}

void Likelihood::set_logits(const Vector& coefficients, Index first, Index rows) {
  kernels::multiply(columns_of(problem_.x).block(first, rows), view(coefficients).subspan(1),
                    view(logits_).subspan(first, rows));
  logits_.segment(first, rows).array() += coefficients[0];
}

void Likelihood::add_derivatives(Index first, Index rows) {
  const kernels::MatrixView block = columns_of(problem_.x).block(first, rows);
  Vector sums(p_ + 1);
  const auto sums_of = [&](const Vector& per_row) -> const Vector& {
    sums[0] = per_row.segment(first, rows).sum();
    kernels::multiply_transposed(block, view(per_row).subspan(first, rows), view(sums).subspan(1));
    return sums;
  };
  gradient_ += sums_of(slopes_);
  information_.col(0) += sums_of(curvatures_);
  information_.bottomRightCorner(p_, p_) += weighted_gram(block, view(curvatures_).subspan(first, rows));
}

}  // namespace rocsmith
