#include "kernels/sigmoid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sigmoid.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, as Highway requires.
#include <hwy/contrib/math/math-inl.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

/// exp(-|u|). Highway's Exp is wrong past 706, and a tail left at some floor would give an outlier of any
/// size a pull on the gradient, so it is exactly zero far out.
HWY_INLINE Vec tail(Vec u) {
  const Vec far = hn::Set(tag, 200.0);
  const Vec distance = hn::Abs(u);
  return hn::IfThenElseZero(hn::Lt(distance, far), hn::Exp(tag, hn::Neg(hn::Min(distance, far))));
}

SigmoidSums sigmoid_sums(Values x, Values weights, double shift, MutableValues values, MutableValues slopes) {
  const Vec one = hn::Set(tag, 1.0);
  Vec value_sum = hn::Zero(tag);
  Vec slope_sum = hn::Zero(tag);
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec u = hn::Sub(lanes.load(&x[i]), hn::Set(tag, shift));
    const Vec e = tail(u);
    const Vec larger = hn::Div(one, hn::Add(one, e));
    const Vec smaller = hn::Mul(e, larger);
    const Vec weight = load_weights(lanes, weights, i);
    const Vec value = hn::Mul(weight, hn::IfThenElse(hn::Lt(u, hn::Zero(tag)), smaller, larger));
    const Vec slope = hn::Mul(weight, hn::Mul(larger, smaller));
    value_sum = hn::Add(value_sum, value);
    slope_sum = hn::Add(slope_sum, slope);
    if (!values.empty()) lanes.store(value, &values[i]);
    if (!slopes.empty()) lanes.store(slope, &slopes[i]);
  });
  return {total(value_sum), total(slope_sum)};
}

double log_sigmoid_sum(Values x, Values weights, double sign, MutableValues slopes,
                       MutableValues curvatures) {
  const Vec one = hn::Set(tag, 1.0);
  const Vec signs = hn::Set(tag, sign);
  Vec sum = hn::Zero(tag);
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec u = hn::Mul(lanes.load(&x[i]), signs);
    const Vec e = tail(u);
    const Vec weight = load_weights(lanes, weights, i);
    sum = hn::MulAdd(weight, hn::Sub(hn::Min(u, hn::Zero(tag)), hn::Log1p(tag, e)), sum);
    if (slopes.empty()) return;
    const Vec larger = hn::Div(one, hn::Add(one, e));
    const Vec smaller = hn::Mul(e, larger);
    const Vec missed = hn::IfThenElse(hn::Lt(u, hn::Zero(tag)), larger, smaller);
    lanes.store(hn::Mul(hn::Mul(weight, signs), missed), &slopes[i]);
    if (!curvatures.empty()) lanes.store(hn::Mul(weight, hn::Mul(larger, smaller)), &curvatures[i]);
  });
  return total(sum);
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(sigmoid_sums);
HWY_EXPORT(log_sigmoid_sum);

SigmoidSums sigmoid_sums(Values x, Values weights, double shift, MutableValues values, MutableValues slopes) {
  return HWY_DYNAMIC_DISPATCH(sigmoid_sums)(x, weights, shift, values, slopes);
}

double log_sigmoid_sum(Values x, Values weights, double sign, MutableValues slopes,
                       MutableValues curvatures) {
  return HWY_DYNAMIC_DISPATCH(log_sigmoid_sum)(x, weights, sign, slopes, curvatures);
}

}  // namespace rocsmith::kernels
#endif
