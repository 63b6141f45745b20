// Included once per instruction set, hence Highway's toggling guard in place of `#pragma once`.
#if defined(ROCSMITH_KERNELS_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ROCSMITH_KERNELS_SIMD_INL
#undef ROCSMITH_KERNELS_SIMD_INL
#else
#define ROCSMITH_KERNELS_SIMD_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;
using Vec = hn::Vec<Tag>;
constexpr Tag tag;

struct WholeVector {
  static HWY_INLINE Vec load(const double* from) { return hn::LoadU(tag, from); }
  static HWY_INLINE void store(Vec vector, double* to) { hn::StoreU(vector, tag, to); }
  static HWY_INLINE hn::Mask<Tag> valid(hn::Mask<Tag> mask) { return mask; }
  static HWY_INLINE Vec ones() { return hn::Set(tag, 1.0); }
};

/// The last lanes of an array. Lanes past the end load as zero.
struct PartialVector {
  std::size_t count;

  HWY_INLINE Vec load(const double* from) const {
#if HWY_MEM_OPS_MIGHT_FAULT
    std::array<double, 8> padded{};
    std::copy_n(from, count, padded.begin());
    return hn::LoadU(tag, padded.data());
#else
    return hn::MaskedLoad(hn::FirstN(tag, count), tag, from);
#endif
  }
  HWY_INLINE void store(Vec vector, double* to) const {
    std::array<double, 8> padded{};
    hn::StoreU(vector, tag, padded.data());
    std::copy_n(padded.begin(), count, to);
  }
  [[nodiscard]] HWY_INLINE hn::Mask<Tag> valid(hn::Mask<Tag> mask) const {
    return hn::And(mask, hn::FirstN(tag, count));
  }
  [[nodiscard]] HWY_INLINE Vec ones() const {
    return hn::IfThenElseZero(hn::FirstN(tag, count), hn::Set(tag, 1.0));
  }
};

/// Calls body(index, lanes) along an array. The last rows take the same arithmetic as the others, so
/// equal rows give equal results wherever they stand.
template <class Body>
HWY_INLINE void for_each_vector(std::size_t size, Body body) {
  const std::size_t lanes = hn::Lanes(tag);
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) body(i, WholeVector{});
  if (i < size) body(i, PartialVector{size - i});
}

template <class Lanes>
HWY_INLINE Vec load_weights(Lanes lanes, Values weights, std::size_t i) {
  return weights.empty() ? lanes.ones() : lanes.load(weights.data() + i);
}

HWY_INLINE double total(Vec vector) { return hn::GetLane(hn::SumOfLanes(tag, vector)); }

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
