#include "rocsmith/search/design.hpp"

#include <limits>
#include <numeric>

#include "kernels/column.hpp"
#include "kernels/order.hpp"
#include "roc/spread.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

double clipped_mean(const ClassScores& scores) {
  return kernels::clipped_sum(scores.values, scores.weights, 0, Design::outlier_limit) / scores.mass();
}

double contrast_of(const Scores& scores) {
  return clipped_mean(scores.cases) - clipped_mean(scores.controls);
}

}  // namespace

Design::Design(const Sample& sample, RowLimits limits)
    : values_(sample.rows(), sample.marker_count()),
      cases_(sample.cases()),
      scalings_(sample.marker_count()),
      weights_(sample.weights().begin(), sample.weights().end()),
      clusters_(sample.clusters()),
      limits_(limits) {
  if (sample.has_gaps())
    throw InputError("the sample has missing values, which must be filled before a search");
  for (Index j = 0; j < markers(); ++j) {
    const Values marker = column(sample.markers(), j);
    Scaling& scaling = scalings_[j];
    scaling.centre = kernels::median(marker);
    const double spread = robust_spread(marker, scaling.centre);
    if (spread > 0) scaling.scale = spread;
    // The limit keeps squares finite when the spread is tiny beside an outlier.
    kernels::standardise(marker, scaling.centre, scaling.scale, largest_marker_value,
                         {values_.col(j).data(), marker.size()});
    if (contrast_of(by_class(column(values_, j))) < 0) {
      values_.col(j) *= -1;
      scaling.scale *= -1;
    }
    scaling.sd = moments(column(values_, j), weights_).sd;
  }
}

Design Design::with_markers(std::span<const Index> chosen) const {
  Design part;
  part.values_.resize(rows(), std::ssize(chosen));
  for (Index j = 0; j < part.markers(); ++j) part.values_.col(j) = values_.col(chosen[j]);
  part.grid_ = grid_;
  part.limits_ = limits_;
  part.cases_ = cases_;
  part.scalings_ = gather(scalings_, chosen);
  part.weights_ = weights_;
  part.clusters_ = clusters_;
  return part;
}

Design Design::with_rows(std::span<const Index> chosen) const {
  Design part;
  part.values_.resize(std::ssize(chosen), markers());
  part.values_ = values_(chosen, Eigen::all);
  part.grid_ = grid_;
  part.limits_ = limits_;
  part.cases_ = std::ranges::count_if(chosen, [&](Index row) { return row < cases_; });
  part.scalings_ = scalings_;
  part.weights_ = gather(weights_, chosen);
  part.clusters_ = gather(clusters_, chosen);
  return part;
}

std::optional<Design> Design::canonical() const {
  if (rows() > limits_.thorough) return std::nullopt;
  Design copy = *this;
  copy.grid_ = 0x1p-28;
  copy.values_ = (values_.array() / copy.grid_).round() * copy.grid_;
  std::vector<Index> order(rows());
  std::iota(order.begin(), order.end(), 0);
  const auto by_values = [&](Index a, Index b) {
    const auto first = copy.values_.row(a);
    const auto second = copy.values_.row(b);
    return std::lexicographical_compare(first.begin(), first.end(), second.begin(), second.end());
  };
  std::sort(order.begin(), order.begin() + cases_, by_values);
  std::sort(order.begin() + cases_, order.end(), by_values);
  return copy.with_rows(order);
}

std::optional<Design> Design::rounded() const {
  constexpr Index fit_in_cache = 80'000;
  if (values_.size() < fit_in_cache || values_.cwiseAbs().maxCoeff() > 1e30) return std::nullopt;
  Design copy = *this;
  copy.singles_.setZero((rows() + 7) / 8 * 8, markers());
  copy.singles_.topRows(rows()) = values_.cast<float>();
  return copy;
}

kernels::SingleView Design::single_view() const {
  return {singles_.data(), static_cast<std::size_t>(rows()), static_cast<std::size_t>(markers()),
          static_cast<std::size_t>(singles_.rows())};
}

double Design::subjects() const {
  return weights_.empty() ? static_cast<double>(rows()) : as_vector(weights_).sum();
}

Vector Design::sds() const {
  return Vector::NullaryExpr(markers(), [&](Index j) { return scalings_[j].sd; });
}

Vector Design::learned_weights() const {
  return Vector::NullaryExpr(markers(), [&](Index j) { return scalings_[j].learned; });
}

Vector Design::scores(const Vector& weights) const {
  Vector result;
  score_into(weights, result);
  return result;
}

void Design::score_into(const Vector& weights, Vector& scores) const {
  scores.resize(rows());
  if (singles_.size() > 0) return kernels::multiply(single_view(), view(weights), view(scores));
  kernels::multiply(columns_of(values_), view(weights), view(scores));
}

Vector Design::per_marker(const Vector& per_row) const {
  Vector result(markers());
  if (singles_.size() > 0) {
    kernels::multiply_transposed(single_view(), view(per_row), view(result));
  } else {
    kernels::multiply_transposed(columns_of(values_), view(per_row), view(result));
  }
  return result;
}

Vector Design::clipped_contrast() const {
  return Vector::NullaryExpr(markers(), [&](Index j) { return contrast_of(by_class(column(values_, j))); });
}

Vector Design::rounding() const {
  // A decimal is rounded when read, at the size of the original value; centring does not undo that.
  Vector size = Vector::Zero(rows());
  for (Index j = 0; j < markers(); ++j) {
    size.array() += values_.col(j).array().abs() + std::abs(scalings_[j].centre / scalings_[j].scale);
  }
  return 4 * std::numeric_limits<double>::epsilon() * size.array() + grid_ * static_cast<double>(markers());
}

Matrix weighted_gram(kernels::MatrixView x, Values weights) {
  Matrix gram(x.count, x.count);
  kernels::weighted_gram(x, weights, {gram.data(), static_cast<std::size_t>(gram.size())});
  return gram;
}

}  // namespace rocsmith
