#include "kernels/boxes.hpp"

#include <cmath>
#include <numbers>

namespace rocsmith::kernels {
namespace {

using Precise = std::array<std::array<long double, box_terms>, box_terms>;

long double chebyshev_node(std::size_t i) {
  return std::cos(std::numbers::pi_v<long double> * (static_cast<long double>(i) + 0.5L) / box_terms);
}

/// Entry [i][k] is the coefficient of x^k in the polynomial that is 1 at node i and 0 at the others.
Precise lagrange_basis(const std::array<long double, box_terms>& nodes) {
  Precise basis{};
  for (std::size_t i = 0; i < box_terms; ++i) {
    basis[i][0] = 1;
    for (std::size_t other = 0; other < box_terms; ++other) {
      if (other == i) continue;
      for (std::size_t k = box_terms; k-- > 0;) {
        basis[i][k] =
            ((k > 0 ? basis[i][k - 1] : 0) - nodes[other] * basis[i][k]) / (nodes[i] - nodes[other]);
      }
    }
  }
  return basis;
}

/// Turns values at the nodes into coefficients along the second index, and transposes.
Precise interpolate(const Precise& values, const Precise& basis) {
  Precise result{};
  for (std::size_t row = 0; row < box_terms; ++row) {
    for (std::size_t k = 0; k < box_terms; ++k) {
      long double sum = 0;
      for (std::size_t i = 0; i < box_terms; ++i) sum += values[row][i] * basis[i][k];
      result[k][row] = sum;
    }
  }
  return result;
}

auto make_couplings() {
  std::array<long double, box_terms> nodes{};
  std::array<long double, box_terms> growth{};
  for (std::size_t i = 0; i < box_terms; ++i) {
    nodes[i] = chebyshev_node(i);
    growth[i] = std::exp(nodes[i]);
  }
  const Precise basis = lagrange_basis(nodes);
  std::array<BoxCoupling, 2 * box_reach + 1> couplings{};
  for (int offset = -box_reach; offset <= box_reach; ++offset) {
    const long double decay = std::exp(-2.0L * offset);
    Precise values{};
    for (std::size_t y = 0; y < box_terms; ++y) {
      for (std::size_t x = 0; x < box_terms; ++x) values[y][x] = growth[x] / (growth[x] + decay * growth[y]);
    }
    const Precise coefficients = interpolate(interpolate(values, basis), basis);
    for (std::size_t l = 0; l < box_terms; ++l) {
      for (std::size_t k = 0; k < box_terms; ++k) {
        couplings[offset + box_reach][l][k] = static_cast<double>(coefficients[l][k]);
      }
    }
  }
  return couplings;
}

double lower_edge(double score) { return 2 * std::floor(0.5 * score); }

}  // namespace

const std::array<BoxCoupling, 2 * box_reach + 1>& box_couplings() {
  static const auto couplings = make_couplings();
  return couplings;
}

Boxes::Boxes(Values scores) : scores_(scores) {
  const Extent range = extent(scores);
  origin_ = lower_edge(range.least);
  const double span = (range.greatest - origin_) / 2;
  if (span < std::min(1e9, static_cast<double>(4 * scores.size() + 1024))) {
    box_at_.resize(static_cast<std::size_t>(span) + 1);
    for (const double score : scores) box_at_[place_of(score)] = 1;
    for (std::int32_t place = 0; place < std::ssize(box_at_); ++place) {
      if (box_at_[place] == 0) continue;
      box_at_[place] = static_cast<std::uint32_t>(edges_.size());
      edges_.push_back(edge_at(place));
    }
    return;
  }
  std::vector<std::uint32_t> order;
  order_ascending(scores, order);
  of_score_.resize(scores.size());
  for (const std::uint32_t i : order) {
    if (edges_.empty() || scores[i] - edges_.back() >= 2) edges_.push_back(lower_edge(scores[i]));
    of_score_[i] = static_cast<std::uint32_t>(edges_.size() - 1);
  }
}

}  // namespace rocsmith::kernels
