#include "kernels/order.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>

#include "kernels/column.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/order.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

std::size_t count_above(Values values, double threshold) {
  std::size_t count = 0;
  for_each_vector(values.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    count += hn::CountTrue(tag, lanes.valid(hn::Gt(lanes.load(&values[i]), hn::Set(tag, threshold))));
  });
  return count;
}

Extent extent(Values values) {
  const Vec first = hn::Set(tag, values[0]);
  Vec least = first;
  Vec greatest = first;
  for_each_vector(values.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec x = hn::IfThenElse(lanes.valid(hn::Eq(first, first)), lanes.load(&values[i]), first);
    least = hn::Min(least, x);
    greatest = hn::Max(greatest, x);
  });
  return {hn::GetLane(hn::MinOfLanes(tag, least)), hn::GetLane(hn::MaxOfLanes(tag, greatest))};
}

Extent finite_extent(Values values) {
  const Vec infinity = hn::Set(tag, HUGE_VAL);
  Vec least = infinity;
  Vec greatest = hn::Neg(infinity);
  for_each_vector(values.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec x = lanes.load(&values[i]);
    const auto is_finite = lanes.valid(hn::Lt(hn::Abs(x), infinity));
    least = hn::Min(least, hn::IfThenElse(is_finite, x, infinity));
    greatest = hn::Max(greatest, hn::IfThenElse(is_finite, x, hn::Neg(infinity)));
  });
  return {hn::GetLane(hn::MinOfLanes(tag, least)), hn::GetLane(hn::MaxOfLanes(tag, greatest))};
}

struct Sides {
  std::size_t above = 0;
  std::size_t below = 0;
};

Sides count_outside(Values values, double low, double high) {
  Sides sides;
  for_each_vector(values.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec x = lanes.load(&values[i]);
    sides.above += hn::CountTrue(tag, lanes.valid(hn::Gt(x, hn::Set(tag, high))));
    sides.below += hn::CountTrue(tag, lanes.valid(hn::Lt(x, hn::Set(tag, low))));
  });
  return sides;
}

/// `kept` needs a vector of room past them, and may be where the values are.
HWY_FLATTEN Values keep_between(Values values, double low, double high, double* kept) {
  std::size_t count = 0;
  for_each_vector(values.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec x = lanes.load(&values[i]);
    const auto keep = lanes.valid(hn::And(hn::Ge(x, hn::Set(tag, low)), hn::Le(x, hn::Set(tag, high))));
    count += hn::CompressStore(x, keep, tag, kept + count);
  });
  return {kept, count};
}

double select_descending(Values values, std::size_t rank);

/// Two values that almost surely enclose the wanted one, with few others between them. For a short array, one
/// pivot.
Extent bracket(Values values, std::size_t rank) {
  constexpr std::size_t probes = 1024;
  constexpr std::size_t margin = 48;  // Three standard errors of the median's rank.
  const std::size_t size = values.size();
  if (size < 16 * probes) {
    // Near either end, the most extreme of three discards more than their median does.
    const auto [a, b] = std::minmax(values[size / 6], values[size / 2]);
    const double c = values[size - 1 - size / 6];
    double pivot = std::clamp(c, a, b);
    if (5 * rank < size) pivot = std::max(b, c);
    if (5 * rank > 4 * size) pivot = std::min(a, c);
    return {pivot, pivot};
  }
  std::array<double, probes> sample{};
  for (std::size_t k = 0; k < probes; ++k) sample[k] = values[k * size / probes];
  const std::size_t expected = rank * probes / size;
  return {select_descending(sample, std::min(probes - 1, expected + margin)),
          select_descending(sample, expected - std::min(expected, margin))};
}

double select_descending(Values values, std::size_t rank) {
  constexpr std::size_t small = 12;
  constexpr int most_rounds = 64;  // Past this the pivots are being unlucky, and the library takes over.
  constexpr double infinity = std::numeric_limits<double>::infinity();
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would clear pages that are mostly never used.
  const auto kept = std::make_unique_for_overwrite<double[]>(values.size() + hn::Lanes(tag));
  for (int round = 0; values.size() > small && round < most_rounds; ++round) {
    auto [low, high] = bracket(values, rank);
    Sides sides = count_outside(values, low, high);
    if (low < high && sides.above + sides.below < values.size() / 2) {  // Ties have made the bracket useless.
      high = low;
      sides = count_outside(values, low, high);
    }
    if (rank < sides.above) {
      values = keep_between(values, std::nextafter(high, infinity), infinity, kept.get());
    } else if (rank >= values.size() - sides.below) {
      rank -= values.size() - sides.below;
      values = keep_between(values, -infinity, std::nextafter(low, -infinity), kept.get());
    } else if (low == high) {
      return low;
    } else {
      rank -= sides.above;
      values = keep_between(values, low, high, kept.get());
    }
  }
  if (values.data() != kept.get()) std::ranges::copy(values, kept.get());
  std::nth_element(kept.get(), kept.get() + rank, kept.get() + values.size(), std::greater<>());
  return kept[rank];
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

namespace {

/// Each holds a buffer, which takes as long to allocate as a short array does to sort.
const hwy::Sorter& sorter() {
  thread_local const hwy::Sorter own;
  return own;
}

}  // namespace

HWY_EXPORT(count_above);
HWY_EXPORT(extent);
HWY_EXPORT(finite_extent);
HWY_EXPORT(select_descending);

std::size_t count_above(Values values, double threshold) {
  return HWY_DYNAMIC_DISPATCH(count_above)(values, threshold);
}

Extent extent(Values values) { return HWY_DYNAMIC_DISPATCH(extent)(values); }

Extent finite_extent(Values values) { return HWY_DYNAMIC_DISPATCH(finite_extent)(values); }

double select_descending(Values values, std::size_t rank) {
  return HWY_DYNAMIC_DISPATCH(select_descending)(values, rank);
}

double median(Values values) {
  const double lower = select_descending(values, values.size() / 2);
  if (values.size() % 2 == 1) return lower;
  const bool tied = count_above(values, lower) < values.size() / 2;
  return 0.5 * lower + 0.5 * (tied ? lower : least_above(values, lower));
}

void sort_ascending(MutableValues values) {
  // vqsort reads and writes past the array when a tie holds both 0.0 and -0.0. Adding zero leaves only 0.0.
  for (double& value : values) value += 0.0;
  // It also pads with the largest finite double, and hands infinity back as that.
  const std::size_t infinite = count_above(values, std::numeric_limits<double>::max());
  sorter()(values.data(), values.size(), hwy::SortAscending());
  std::ranges::fill(values.last(infinite), std::numeric_limits<double>::infinity());
}

void order_ascending(Values values, std::vector<std::uint32_t>& order) {
  // Each position replaces the last bits of its value, which halves the data to sort. The few values that
  // differ only in those bits are put right afterwards.
  const std::size_t size = values.size();
  const std::uint64_t position_bits = std::bit_ceil(size) - 1;
  std::vector<std::uint64_t> keys(size);
  for (std::size_t i = 0; i < size; ++i) {
    const auto bits = std::bit_cast<std::uint64_t>(values[i] + 0.0);  // -0 becomes +0.
    const std::uint64_t ordered = bits ^ ((0 - (bits >> 63U)) | (std::uint64_t{1} << 63U));
    keys[i] = (ordered & ~position_bits) | i;
  }
  sorter()(keys.data(), size, hwy::SortAscending());
  order.resize(size);
  for (std::size_t i = 0; i < size; ++i) order[i] = static_cast<std::uint32_t>(keys[i] & position_bits);

  const auto by_value = [&](std::uint32_t a, std::uint32_t b) { return values[a] < values[b]; };
  for (std::size_t first = 0, end = 1; first < size; first = end++) {
    while (end < size && (keys[end] ^ keys[first]) <= position_bits) ++end;
    if (end - first == 1) continue;
    const auto run = std::span(order).subspan(first, end - first);
    if (!std::ranges::is_sorted(run, by_value)) std::ranges::stable_sort(run, by_value);
  }
}

}  // namespace rocsmith::kernels
#endif
