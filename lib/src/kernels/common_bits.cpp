#include "kernels/common_bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/common_bits.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

Comparison compare_bits(Values values, double pivot) {
  Comparison result{0, 0};
  const auto bits_of = [](hn::Mask<Tag> mask) HWY_ATTR {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return std::uint64_t{bytes[0]};
  };
  for_each_vector(values.size(), [&](std::size_t i, auto lanes) HWY_ATTR {
    const Vec x = lanes.load(&values[i]);
    result.above |= bits_of(lanes.valid(hn::Gt(x, hn::Set(tag, pivot)))) << i;
    result.below |= bits_of(lanes.valid(hn::Lt(x, hn::Set(tag, pivot)))) << i;
  });
  return result;
}

template <class WordTag>
HWY_INLINE std::size_t count_from(std::size_t i, WordTag word_tag, std::span<const std::uint64_t* const> sets,
                                  std::size_t words, std::span<std::uint64_t> out) {
  for (; i + hn::Lanes(word_tag) <= out.size(); i += hn::Lanes(word_tag)) {
    auto count = hn::Zero(word_tag);
    for (std::size_t place = i; place < words * out.size(); place += out.size()) {
      auto common = hn::LoadU(word_tag, sets[0] + place);
      for (const std::uint64_t* set : sets.subspan(1))
        common = hn::And(common, hn::LoadU(word_tag, set + place));
      count = hn::Add(count, hn::PopulationCount(common));
    }
    hn::StoreU(count, word_tag, &out[i]);
  }
  return i;
}

void count_common_bits(std::span<const std::uint64_t* const> sets, std::size_t words,
                       std::span<std::uint64_t> out) {
  const std::size_t done = count_from(0, hn::ScalableTag<std::uint64_t>(), sets, words, out);
  count_from(done, hn::CappedTag<std::uint64_t, 1>(), sets, words, out);
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(compare_bits);
HWY_EXPORT(count_common_bits);

Comparison compare_bits(Values values, double pivot) {
  return HWY_DYNAMIC_DISPATCH(compare_bits)(values, pivot);
}

void count_common_bits(std::span<const std::uint64_t* const> sets, std::size_t words,
                       std::span<std::uint64_t> out) {
  HWY_DYNAMIC_DISPATCH(count_common_bits)(sets, words, out);
}

}  // namespace rocsmith::kernels
#endif
