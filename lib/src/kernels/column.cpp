#include "kernels/column.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/column.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

HWY_INLINE Vec clipped(Vec x, double limit) {
  return hn::Min(hn::Max(x, hn::Set(tag, -limit)), hn::Set(tag, limit));
}

double clipped_sum(Values x, Values weights, double centre, double limit) {
  Vec sum = hn::Zero(tag);
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec distance = clipped(hn::Sub(lanes.load(&x[i]), hn::Set(tag, centre)), limit);
    sum = hn::Add(sum, hn::Mul(load_weights(lanes, weights, i), distance));
  });
  return total(sum);
}

double sum_of_squares(Values x, Values weights, double origin, double mean) {
  Vec sum = hn::Zero(tag);
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec distance = hn::Sub(hn::Sub(lanes.load(&x[i]), hn::Set(tag, origin)), hn::Set(tag, mean));
    sum = hn::Add(sum, hn::Mul(hn::Mul(load_weights(lanes, weights, i), distance), distance));
  });
  return total(sum);
}

void standardise(Values x, double centre, double scale, double limit, MutableValues out) {
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec distance = hn::Sub(lanes.load(&x[i]), hn::Set(tag, centre));
    lanes.store(clipped(hn::Div(distance, hn::Set(tag, scale)), limit), &out[i]);
  });
}

void logs(Values x, double floor, MutableValues out) {
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    lanes.store(hn::Log(tag, hn::Max(lanes.load(&x[i]), hn::Set(tag, floor))), &out[i]);
  });
}

double clipped_score_test(Values x, double low, double high, Values slopes, Values curvatures) {
  Vec pull = hn::Zero(tag);
  Vec mass = pull, first = pull, second = pull;
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec value = hn::Sub(hn::Min(hn::Max(lanes.load(&x[i]), hn::Set(tag, low)), hn::Set(tag, high)),
                              hn::Set(tag, (low + high) / 2));
    const Vec curvature = lanes.load(&curvatures[i]);
    pull = hn::MulAdd(value, lanes.load(&slopes[i]), pull);
    mass = hn::Add(mass, curvature);
    first = hn::MulAdd(value, curvature, first);
    second = hn::MulAdd(hn::Mul(value, value), curvature, second);
  });
  return total(pull) * total(pull) /
         std::max(total(second) - total(first) * total(first) / total(mass), 1e-300);
}

double least_above(Values x, double floor) {
  const Vec none = hn::Set(tag, HUGE_VAL);
  Vec least = none;
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec value = lanes.load(&x[i]);
    least = hn::Min(least, hn::IfThenElse(lanes.valid(hn::Gt(value, hn::Set(tag, floor))), value, none));
  });
  // Highway's portable MinOfLanes turns infinity into the greatest finite number.
  return hn::AllTrue(tag, hn::Eq(least, none)) ? HUGE_VAL : hn::GetLane(hn::MinOfLanes(tag, least));
}

void add_multiple(double factor, Values x, StandIns stand_ins, MutableValues sums) {
  for_each_vector(x.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec value = lanes.load(&x[i]);
    const Vec beyond = hn::IfThenElse(hn::Lt(value, hn::Zero(tag)), hn::Set(tag, stand_ins.below),
                                      hn::Set(tag, stand_ins.above));
    const Vec stand_in = hn::IfThenElse(hn::Eq(value, value), beyond, hn::Set(tag, stand_ins.missing));
    const Vec filled = hn::IfThenElse(hn::Lt(hn::Abs(value), hn::Set(tag, HUGE_VAL)), value, stand_in);
    lanes.store(hn::Add(lanes.load(&sums[i]), hn::Mul(hn::Set(tag, factor), filled)), &sums[i]);
  });
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(clipped_sum);
HWY_EXPORT(sum_of_squares);
HWY_EXPORT(standardise);
HWY_EXPORT(logs);
HWY_EXPORT(clipped_score_test);
HWY_EXPORT(least_above);
HWY_EXPORT(add_multiple);

double clipped_sum(Values x, Values weights, double centre, double limit) {
  return HWY_DYNAMIC_DISPATCH(clipped_sum)(x, weights, centre, limit);
}

double sum_of_squares(Values x, Values weights, double origin, double mean) {
  return HWY_DYNAMIC_DISPATCH(sum_of_squares)(x, weights, origin, mean);
}

void standardise(Values x, double centre, double scale, double limit, MutableValues out) {
  HWY_DYNAMIC_DISPATCH(standardise)(x, centre, scale, limit, out);
}

void logs(Values x, double floor, MutableValues out) { HWY_DYNAMIC_DISPATCH(logs)(x, floor, out); }
double clipped_score_test(Values x, double low, double high, Values slopes, Values curvatures) {
  return HWY_DYNAMIC_DISPATCH(clipped_score_test)(x, low, high, slopes, curvatures);
}
double least_above(Values x, double floor) { return HWY_DYNAMIC_DISPATCH(least_above)(x, floor); }

void add_multiple(double factor, Values x, StandIns stand_ins, MutableValues sums) {
  HWY_DYNAMIC_DISPATCH(add_multiple)(factor, x, stand_ins, sums);
}

}  // namespace rocsmith::kernels
#endif
