#include "kernels/pair_methods.hpp"

#include <numeric>
#include <vector>

#include "kernels/boxes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pair_boxes.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

// A polynomial's terms lie across the lanes of these narrower vectors, whose width divides `box_terms`.
using TermTag = hn::CappedTag<double, 4>;
using Terms = hn::Vec<TermTag>;
constexpr TermTag term_tag;

/// Calls body(k, {x^k, x^(k+1), ...}) over all terms.
template <class Body>
HWY_INLINE void for_each_power(double x, Body body) {
  const std::size_t lanes = hn::Lanes(term_tag);
  const Terms one = hn::Set(term_tag, 1.0);
  const Terms first = hn::Set(term_tag, x);
  const Terms second = hn::Mul(first, first);
  Terms powers = hn::IfThenElse(hn::FirstN(term_tag, 1), one, first);
  if (lanes == 4) {
    const Terms alternating = hn::OddEven(first, one);
    powers = hn::Mul(alternating, hn::IfThenElse(hn::FirstN(term_tag, 2), one, second));
  }
  Terms step = lanes == 1 ? first : second;
  if (lanes == 4) step = hn::Mul(second, second);
  for (std::size_t k = 0; k < box_terms; k += lanes) {
    body(k, powers);
    powers = hn::Mul(powers, step);
  }
}

HWY_INLINE double evaluate(const Polynomial& polynomial, double x) {
  Terms sum = hn::Zero(term_tag);
  for_each_power(x, [&](std::size_t k, Terms powers)
                        HWY_ATTR { sum = hn::MulAdd(hn::LoadU(term_tag, &polynomial[k]), powers, sum); });
  return hn::GetLane(hn::SumOfLanes(term_tag, sum));
}

/// One side's scores, gathered into the weighted moments of each box.
struct BoxedSide {
  explicit BoxedSide(const PairSide& source)
      : side(source), boxes(source.scores), moments(boxes.edges.size()) {
    for_each_position(
        [all = moments.data(), weights = side.weights](std::size_t i, std::uint32_t box, double x) HWY_ATTR {
          double* sums = all[box].data();
          const Terms weight = hn::Set(term_tag, weight_at(weights, i));
          for_each_power(x, [&](std::size_t k, Terms powers) HWY_ATTR {
            hn::Store(hn::MulAdd(weight, powers, hn::Load(term_tag, sums + k)), term_tag, sums + k);
          });
        });
  }

  /// Calls body(score's index, its box, its position there). A vector's store may alias anything, so the
  /// arrays' addresses are held in locals.
  template <class Body>
  HWY_INLINE void for_each_position(Body body) const {
    const Values scores = side.scores;
    const double* edges = boxes.edges.data();
    const std::uint32_t* box = boxes.of_score.data();
    for (std::size_t i = 0; i < scores.size(); ++i) body(i, box[i], (scores[i] - edges[box[i]]) - 1);
  }

  /// For each box here, the sum over `other` of weight * s(this score - other score), by position.
  [[nodiscard]] std::vector<Polynomial> field_of(const BoxedSide& other) const {
    const auto& couplings = box_couplings();
    const std::vector<double>& sources = other.boxes.edges;
    std::vector<Polynomial> field(moments.size());
    std::size_t near = 0;
    std::size_t end = 0;
    double far_below = 0;
    for (std::size_t box = 0; box < field.size(); ++box) {
      const double edge = boxes.edges[box];
      for (; near < sources.size() && edge - sources[near] > 2 * box_reach; ++near)
        far_below += other.moments[near][0];
      while (end < sources.size() && sources[end] - edge <= 2 * box_reach) ++end;
      // Three vectors of terms at a time share each moment, and keep three sums in flight.
      const std::size_t lanes = hn::Lanes(term_tag);
      for (std::size_t k = 0; k < box_terms; k += 3 * lanes) {
        Terms low = hn::Zero(term_tag);
        Terms middle = low;
        Terms high = low;
        for (std::size_t from = near; from < end; ++from) {
          const BoxCoupling& coupling = couplings[static_cast<int>((edge - sources[from]) / 2) + box_reach];
          Terms a = hn::Zero(term_tag);
          Terms b = a;
          Terms c = a;
          for (std::size_t l = 0; l < box_terms; ++l) {
            const Terms moment = hn::Set(term_tag, other.moments[from][l]);
            a = hn::MulAdd(moment, hn::Load(term_tag, &coupling[l][k]), a);
            b = hn::MulAdd(moment, hn::Load(term_tag, &coupling[l][k + lanes]), b);
            c = hn::MulAdd(moment, hn::Load(term_tag, &coupling[l][k + 2 * lanes]), c);
          }
          low = hn::Add(low, a);
          middle = hn::Add(middle, b);
          high = hn::Add(high, c);
        }
        hn::Store(low, term_tag, &field[box][k]);
        hn::Store(middle, term_tag, &field[box][k + lanes]);
        hn::Store(high, term_tag, &field[box][k + 2 * lanes]);
      }
      field[box][0] += far_below;
    }
    return field;
  }

  void write_derivatives(std::vector<Polynomial> field, double sign) const {
    for (Polynomial& polynomial : field) {
      for (std::size_t k = 1; k < box_terms; ++k)
        polynomial[k - 1] = sign * static_cast<double>(k) * polynomial[k];
      polynomial.back() = 0;
    }
    if (side.derivatives.empty()) return;
    for_each_position([all = field.data(), own = side](std::size_t i, std::uint32_t box, double x) HWY_ATTR {
      own.derivatives[i] = weight_at(own.weights, i) * evaluate(all[box], x);
    });
  }

  PairSide side;
  Boxes boxes;
  std::vector<Polynomial> moments;
};

double boxed_sum(const PairSide& first, const PairSide& second, MutableValues by_b_weight) {
  const BoxedSide a(first);
  const BoxedSide b(second);
  std::vector<Polynomial> on_a = a.field_of(b);
  double sum = 0;
  double weight_a = 0;
  for (std::size_t box = 0; box < on_a.size(); ++box) {
    sum += std::inner_product(on_a[box].begin(), on_a[box].end(), a.moments[box].begin(), 0.0);
    weight_a += a.moments[box][0];
  }
  a.write_derivatives(std::move(on_a), 1);
  if (b.side.derivatives.empty() && by_b_weight.empty()) return sum;

  // s(a - b) = 1 - s(b - a).
  std::vector<Polynomial> on_b = b.field_of(a);
  if (!by_b_weight.empty()) {
    b.for_each_position([&](std::size_t j, std::uint32_t box, double x)
                            HWY_ATTR { by_b_weight[j] = weight_a - evaluate(on_b[box], x); });
  }
  b.write_derivatives(std::move(on_b), -1);
  return sum;
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(boxed_sum);

double boxed_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  return HWY_DYNAMIC_DISPATCH(boxed_sum)(a, b, by_b_weight);
}

}  // namespace rocsmith::kernels
#endif
