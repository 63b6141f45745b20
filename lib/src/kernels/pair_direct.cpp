#include "kernels/pair_methods.hpp"

#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pair_direct.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, as Highway requires.
#include <hwy/contrib/math/math-inl.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

/// exp(score - centre), followed by a vector of padding.
void exponentials(Values scores, double centre, std::vector<double>& result) {
  result.resize(scores.size() + hn::Lanes(tag));
  for_each_vector(scores.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec u = hn::Mul(lanes.ones(), hn::Sub(lanes.load(&scores[i]), hn::Set(tag, centre)));
    hn::StoreU(hn::Exp(tag, u), tag, &result[i]);
  });
}

/// Sums one stretch of `b` against the scores of `a` near it, as s(a - b) = e^a / (e^a + e^b).
class Stretch {
 public:
  Stretch(const PairSide& a, const PairSide& b, MutableValues by_b_weight)
      : a_(a), b_(b), by_b_weight_(by_b_weight) {}

  /// `beyond` is the weight of `a` above `near`. If `banded`, both sides are sorted.
  double sum(Span near, Span part, double centre, double beyond, bool banded) {
    const std::size_t lanes = hn::Lanes(tag);
    const Values scores = a_.scores.subspan(near.first, near.end - near.first);
    exponentials(scores, centre, exp_a_);
    exponentials(b_.scores.subspan(part.first, part.end - part.first), centre, exp_b_);
    weight_a_.assign(exp_a_.size(), 0);
    slope_a_.assign(exp_a_.size(), 0);
    for (std::size_t i = 0; i < scores.size(); ++i) weight_a_[i] = weight_at(a_.weights, near.first + i);
    if (banded) beyond = std::accumulate(weight_a_.begin(), weight_a_.end(), beyond);

    double result = 0;
    Span band{0, banded ? 0 : scores.size()};
    for (std::size_t j = part.first; j < part.end; ++j) {
      for (; banded && band.end < scores.size() && scores[band.end] <= b_.scores[j] + sigmoid_reach;
           band.end += lanes) {
        beyond -= total(hn::LoadU(tag, &weight_a_[band.end]));
      }
      while (banded && band.first + lanes < band.end &&
             scores[band.first + lanes] < b_.scores[j] - sigmoid_reach)
        band.first += lanes;
      result += add_score(j, exp_b_[j - part.first], band, beyond);
    }
    for (std::size_t i = 0; i < scores.size() && !a_.derivatives.empty(); ++i)
      a_.derivatives[near.first + i] += slope_a_[i];
    return result;
  }

 private:
  HWY_INLINE double add_score(std::size_t j, double exp_b, Span band, double beyond) {
    const double weight = weight_at(b_.weights, j);
    const Vec eb = hn::Set(tag, exp_b);
    const double* exp_a = exp_a_.data();
    const double* weight_a = weight_a_.data();
    double* slope_a = slope_a_.data();
    Vec values = hn::Zero(tag);
    Vec slopes = hn::Zero(tag);
    for (std::size_t i = band.first; i < band.end; i += hn::Lanes(tag)) {
      const Vec ea = hn::LoadU(tag, exp_a + i);
      const Vec inverse = hn::Div(hn::Set(tag, 1.0), hn::Add(ea, eb));
      const Vec value = hn::Mul(hn::Mul(ea, inverse), hn::LoadU(tag, weight_a + i));
      const Vec slope = hn::Mul(value, hn::Mul(eb, inverse));
      values = hn::Add(values, value);
      slopes = hn::Add(slopes, slope);
      hn::StoreU(hn::MulAdd(slope, hn::Set(tag, weight), hn::LoadU(tag, slope_a + i)), tag, slope_a + i);
    }
    const double value = beyond + total(values);
    if (!by_b_weight_.empty()) by_b_weight_[j] = value;
    if (!b_.derivatives.empty()) b_.derivatives[j] = -weight * total(slopes);
    return weight * value;
  }

  const PairSide& a_;
  const PairSide& b_;
  MutableValues by_b_weight_;
  std::vector<double> exp_a_;
  std::vector<double> exp_b_;
  std::vector<double> weight_a_;
  std::vector<double> slope_a_;
};

double direct_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  std::ranges::fill(a.derivatives, 0.0);
  return Stretch(a, b, by_b_weight).sum({0, a.scores.size()}, {0, b.scores.size()}, b.scores[0], 0, false);
}

double banded_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  constexpr double longest_stretch =
      300;  // Keeps the exponentials, and their ratios, well inside the doubles.
  std::ranges::fill(a.derivatives, 0.0);
  Stretch stretch(a, b, by_b_weight);
  double beyond = 0;
  for (std::size_t i = 0; i < a.scores.size(); ++i) beyond += weight_at(a.weights, i);
  double result = 0;
  Span near;
  for (Span part; part.first < b.scores.size(); part.first = part.end) {
    const double least = b.scores[part.first];
    while (part.end < b.scores.size() && b.scores[part.end] - least <= longest_stretch) ++part.end;
    for (; near.end < a.scores.size() && a.scores[near.end] - b.scores[part.end - 1] <= sigmoid_reach;
         ++near.end) {
      beyond -= weight_at(a.weights, near.end);
    }
    while (near.first < near.end && least - a.scores[near.first] > sigmoid_reach) ++near.first;
    result += stretch.sum(near, part, least, beyond, true);
  }
  return result;
}

std::size_t pairs_per_vector() { return hn::Lanes(tag); }

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(direct_sum);
HWY_EXPORT(banded_sum);
HWY_EXPORT(pairs_per_vector);

double direct_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  return HWY_DYNAMIC_DISPATCH(direct_sum)(a, b, by_b_weight);
}

double banded_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  return HWY_DYNAMIC_DISPATCH(banded_sum)(a, b, by_b_weight);
}

std::size_t pairs_per_vector() { return HWY_DYNAMIC_DISPATCH(pairs_per_vector)(); }

}  // namespace rocsmith::kernels
#endif
