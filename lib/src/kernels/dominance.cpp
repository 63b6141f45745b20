#include "kernels/dominance.hpp"

#include <hwy/aligned_allocator.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/dominance.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

/// A tree of prefix sums with eight children to a node. At each level a query is one load and an update is
/// one vector addition, and neither branches.
template <std::size_t Levels>
void run_tree(std::span<const std::uint32_t> ranks, Values masses, MutableValues out) {
  static constexpr std::array<double, 16> steps{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
  std::array<std::size_t, Levels + 1> offsets{};
  for (std::size_t level = 0; level < Levels; ++level) {
    offsets[level + 1] = offsets[level] + 8 * ((ranks.size() >> (3 * level + 3)) + 1);
  }
  const auto tree = hwy::AllocateAligned<double>(offsets.back());
  std::fill_n(tree.get(), offsets.back(), 0.0);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const Vec mass = hn::Set(tag, masses[i]);
    double before = 0;
    for (std::size_t level = 0; level < Levels; ++level) {
      const std::size_t place = std::size_t{ranks[i]} >> (3 * level);
      double* node = tree.get() + offsets[level] + (place & ~std::size_t{7});
      before += node[place % 8];
      for (std::size_t k = 0; k < 8; k += hn::Lanes(tag)) {
        hn::Store(hn::MulAdd(mass, hn::LoadU(tag, &steps[7 - place % 8 + k]), hn::Load(tag, node + k)), tag,
                  node + k);
      }
    }
    out[i] = before;
  }
}

void mass_before_in_both(std::span<const std::uint32_t> ranks, Values masses, MutableValues out) {
  if (ranks.size() <= 1U << 6U) return run_tree<2>(ranks, masses, out);
  if (ranks.size() <= 1U << 9U) return run_tree<3>(ranks, masses, out);
  if (ranks.size() <= 1U << 15U) return run_tree<5>(ranks, masses, out);
  if (ranks.size() <= 1U << 21U) return run_tree<7>(ranks, masses, out);
  run_tree<11>(ranks, masses, out);
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(mass_before_in_both);

void mass_before_in_both(std::span<const std::uint32_t> ranks, Values masses, MutableValues out) {
  HWY_DYNAMIC_DISPATCH(mass_before_in_both)(ranks, masses, out);
}

}  // namespace rocsmith::kernels
#endif
