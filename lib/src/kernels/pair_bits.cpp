// This instruction set counts bits in one step. Highway builds for it only on request.
#define HWY_WANT_AVX3_DL

#include "kernels/pair_bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pair_bits.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

using WordTag = hn::RebindToUnsigned<Tag>;
using Words = hn::Vec<WordTag>;
constexpr WordTag word_tag;

/// One word for each case, from at most 64 controls. Four vectors of cases share each control.
template <bool OrLevel>
HWY_INLINE void mark_word(Values cases, Values controls, std::uint64_t* out) {
  const std::size_t lanes = hn::Lanes(tag);
  for (std::size_t i = 0; i < cases.size(); i += 4 * lanes) {
    Words a = hn::Zero(word_tag);
    Words b = a;
    Words c = a;
    Words d = a;
    Words bit = hn::Set(word_tag, 1);
    for (const double score : controls) {
      const Vec control = hn::Set(tag, score);
      const auto mark = [&](Words& word, std::size_t k) HWY_ATTR {
        const Vec own = hn::LoadU(tag, &cases[i + k * lanes]);
        const auto is_ahead = OrLevel ? hn::Ge(control, own) : hn::Gt(control, own);
        word = hn::IfThenElse(hn::RebindMask(word_tag, is_ahead), hn::Or(word, bit), word);
      };
      mark(a, 0);
      mark(b, 1);
      mark(c, 2);
      mark(d, 3);
      bit = hn::Add(bit, bit);
    }
    hn::StoreU(a, word_tag, out + i);
    hn::StoreU(b, word_tag, out + i + lanes);
    hn::StoreU(c, word_tag, out + i + 2 * lanes);
    hn::StoreU(d, word_tag, out + i + 3 * lanes);
  }
}

void mark_controls_ahead(Values cases, Values controls, bool or_level, std::span<std::uint64_t> pairs) {
  for (std::size_t first = 0; first < controls.size(); first += 64) {
    const Values some = controls.subspan(first, std::min<std::size_t>(64, controls.size() - first));
    (or_level ? mark_word<true> : mark_word<false>)(cases, some, &pairs[first / 64 * cases.size()]);
  }
}

double sum_of_credits(Bits pairs, Values case_weights, Bits counted, Ramp credit) {
  // A small whole number written into the last bits of 2^52 is added to it, which saves a conversion.
  const Vec offset = hn::Set(tag, 0x1p52);
  const std::size_t lanes = hn::Lanes(tag);
  const auto add = [&](Vec sum, Words count, std::size_t i) HWY_ATTR {
    const Vec earned = hn::Sub(hn::Set(tag, credit.first), hn::Sub(hn::BitCast(tag, count), offset));
    return hn::MulAdd(hn::Min(hn::Max(earned, hn::Zero(tag)), hn::Set(tag, credit.most)),
                      hn::LoadU(tag, &case_weights[i]), sum);
  };
  Vec even = hn::Zero(tag);
  Vec odd = even;
  for (std::size_t i = 0; i < case_weights.size(); i += 2 * lanes) {
    Words first = hn::BitCast(word_tag, offset);
    Words second = first;
    for (std::size_t word = 0; word < counted.size(); ++word) {
      const std::uint64_t* own = &pairs[word * case_weights.size() + i];
      const Words mask = hn::Set(word_tag, counted[word]);
      first = hn::Add(first, hn::PopulationCount(hn::And(hn::LoadU(word_tag, own), mask)));
      second = hn::Add(second, hn::PopulationCount(hn::And(hn::LoadU(word_tag, own + lanes), mask)));
    }
    even = add(even, first, i);
    odd = add(odd, second, i + lanes);
  }
  return total(hn::Add(even, odd));
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(mark_controls_ahead);
HWY_EXPORT(sum_of_credits);

void mark_controls_ahead(Values cases, Values controls, bool or_level, std::span<std::uint64_t> pairs) {
  HWY_DYNAMIC_DISPATCH(mark_controls_ahead)(cases, controls, or_level, pairs);
}

double sum_of_credits(Bits pairs, Values case_weights, Bits counted, Ramp credit) {
  return HWY_DYNAMIC_DISPATCH(sum_of_credits)(pairs, case_weights, counted, credit);
}

}  // namespace rocsmith::kernels
#endif
