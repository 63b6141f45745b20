#include "rocsmith/kernels/products.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/products.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

// Rows are taken in blocks, so that the vector stays in the first-level cache while the columns stream past.
constexpr std::size_t block_rows = 2048;
constexpr std::size_t gram_block_rows = 256;

/// Four columns from `first` on. Where the matrix ends, its last column stands in for the rest.
template <class Number>
std::array<const Number*, 4> four_columns(ColumnsOf<Number> x, std::size_t first) {
  std::array<const Number*, 4> columns{};
  for (std::size_t k = 0; k < 4; ++k) columns[k] = x.data + std::min(first + k, x.count - 1) * x.stride;
  return columns;
}

template <class Lanes>
HWY_INLINE Vec load(Lanes lanes, const double* from) {
  return lanes.load(from);
}

template <class Lanes>
HWY_INLINE Vec load(Lanes /*lanes*/, const float* from) {
  return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<float, Tag>(), from));
}

template <class Number>
void product(ColumnsOf<Number> x, Values w, MutableValues out) {
  if (x.count == 0) std::ranges::fill(out, 0.0);
  for (std::size_t first = 0; first < x.rows && x.count > 0; first += block_rows) {
    const auto block = x.block(first, block_rows);
    double* sums = &out[first];
    for (std::size_t j = 0; j < x.count; j += 4) {
      const auto columns = four_columns(block, j);
      const auto factor = [&](std::size_t k)
                              HWY_ATTR { return hn::Set(tag, j + k < x.count ? w[j + k] : 0.0); };
      const Vec w0 = factor(0);
      const Vec w1 = factor(1);
      const Vec w2 = factor(2);
      const Vec w3 = factor(3);
      for_each_vector(block.rows, [&](std::size_t i, auto lanes) HWY_ATTR {
        Vec sum = j == 0 ? hn::Zero(tag) : lanes.load(sums + i);
        sum = hn::MulAdd(load(lanes, columns[0] + i), w0, sum);
        sum = hn::MulAdd(load(lanes, columns[1] + i), w1, sum);
        sum = hn::MulAdd(load(lanes, columns[2] + i), w2, sum);
        lanes.store(hn::MulAdd(load(lanes, columns[3] + i), w3, sum), sums + i);
      });
    }
  }
}

template <class Number>
void add_transposed(ColumnsOf<Number> block, const double* v, double* out) {
  for (std::size_t j = 0; j < block.count; j += 4) {
    const auto columns = four_columns(block, j);
    Vec s0 = hn::Zero(tag);
    Vec s1 = s0;
    Vec s2 = s0;
    Vec s3 = s0;
    for_each_vector(block.rows, [&](std::size_t i, auto lanes) HWY_ATTR {
      const Vec factor = lanes.load(v + i);
      s0 = hn::MulAdd(load(lanes, columns[0] + i), factor, s0);
      s1 = hn::MulAdd(load(lanes, columns[1] + i), factor, s1);
      s2 = hn::MulAdd(load(lanes, columns[2] + i), factor, s2);
      s3 = hn::MulAdd(load(lanes, columns[3] + i), factor, s3);
    });
    const std::array sums{total(s0), total(s1), total(s2), total(s3)};
    for (std::size_t k = 0; k < 4 && j + k < block.count; ++k) out[j + k] += sums[k];
  }
}

template <class Number>
void transposed_product(ColumnsOf<Number> x, Values v, MutableValues out) {
  std::ranges::fill(out, 0.0);
  for (std::size_t first = 0; first < x.rows && x.count > 0; first += block_rows) {
    add_transposed(x.block(first, block_rows), &v[first], out.data());
  }
}

void multiply(MatrixView x, Values w, MutableValues out) { product(x, w, out); }
void multiply_single(SingleView x, Values w, MutableValues out) { product(x, w, out); }
void multiply_transposed(MatrixView x, Values v, MutableValues out) { transposed_product(x, v, out); }
void multiply_single_transposed(SingleView x, Values v, MutableValues out) { transposed_product(x, v, out); }

/// The inner products of four columns with three, which with their operands just fill AVX2's registers. The
/// columns are aligned, `length` apart, and padded with zeros.
HWY_INLINE std::array<double, 12> tile_products(const double* four, const double* three, std::size_t length) {
  Vec a0 = hn::Zero(tag);
  Vec a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0, c0 = a0, c1 = a0, c2 = a0, c3 = a0;
  for (std::size_t i = 0; i < length; i += hn::Lanes(tag)) {
    const Vec a = hn::Load(tag, three + i);
    const Vec b = hn::Load(tag, three + length + i);
    const Vec c = hn::Load(tag, three + 2 * length + i);
    const auto add = [&](std::size_t k, Vec& by_a, Vec& by_b, Vec& by_c) HWY_ATTR {
      const Vec x = hn::Load(tag, four + k * length + i);
      by_a = hn::MulAdd(x, a, by_a);
      by_b = hn::MulAdd(x, b, by_b);
      by_c = hn::MulAdd(x, c, by_c);
    };
    add(0, a0, b0, c0);
    add(1, a1, b1, c1);
    add(2, a2, b2, c2);
    add(3, a3, b3, c3);
  }
  return {total(a0), total(a1), total(a2), total(a3), total(b0), total(b1),
          total(b2), total(b3), total(c0), total(c1), total(c2), total(c3)};
}

/// Adds to the upper triangle. `packed` has room for `block.count` + 6 columns of `length`.
HWY_FLATTEN void add_tiles(MatrixView block, Values weights, double* packed, std::size_t length,
                           double* out) {
  double* weighted = packed + (block.count + 3) * length;
  for (std::size_t j = 0; j < block.count; j += 3) {
    const std::size_t end = std::min(j + 3, block.count);
    for (std::size_t k = j; k < end; ++k) {
      for_each_vector(block.rows, [&](std::size_t i, auto lanes) HWY_ATTR {
        const Vec x = lanes.load(block.data + k * block.stride + i);
        hn::Store(x, tag, packed + k * length + i);
        hn::Store(hn::Mul(x, load_weights(lanes, weights, i)), tag, weighted + (k - j) * length + i);
      });
    }
    for (std::size_t first = 0; first < end; first += 4) {
      const std::array<double, 12> sums = tile_products(packed + first * length, weighted, length);
      for (std::size_t k = j; k < end; ++k) {
        for (std::size_t l = first; l < first + 4 && l <= k; ++l)
          out[k * block.count + l] += sums[4 * (k - j) + l - first];
      }
    }
  }
}

/// The same for too few columns to fill a tile.
void add_singly(MatrixView block, Values weights, double* out) {
  for (std::size_t j = 0; j < block.count; ++j) {
    for (std::size_t k = 0; k <= j; ++k) {
      Vec sum = hn::Zero(tag);
      for_each_vector(block.rows, [&](std::size_t i, auto lanes) HWY_ATTR {
        const Vec x = hn::Mul(lanes.load(block.data + j * block.stride + i), load_weights(lanes, weights, i));
        sum = hn::MulAdd(x, lanes.load(block.data + k * block.stride + i), sum);
      });
      out[j * block.count + k] += total(sum);
    }
  }
}

void weighted_gram(MatrixView x, Values weights, MutableValues out) {
  std::ranges::fill(out, 0.0);
  const auto padded = [](std::size_t rows) HWY_ATTR { return hwy::RoundUpTo(rows, hn::Lanes(tag)); };
  const bool tiled = x.count > 3;
  const std::size_t room = (x.count + 6) * padded(std::min(x.rows, gram_block_rows));
  std::vector<double> space(tiled ? room + 8 : 0);
  double* packed = space.data() + (tiled ? (0 - reinterpret_cast<std::uintptr_t>(space.data())) % 64 / 8 : 0);
  for (std::size_t first = 0; first < x.rows && x.count > 0; first += gram_block_rows) {
    const MatrixView block = x.block(first, gram_block_rows);
    const Values own = weights.empty() ? weights : weights.subspan(first);
    if (tiled) {
      add_tiles(block, own, packed, padded(block.rows), out.data());
    } else {
      add_singly(block, own, out.data());
    }
  }
  for (std::size_t j = 0; j < x.count; ++j) {
    for (std::size_t k = 0; k < j; ++k) out[k * x.count + j] = out[j * x.count + k];
  }
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(multiply);
HWY_EXPORT(multiply_transposed);
HWY_EXPORT(multiply_single);
HWY_EXPORT(multiply_single_transposed);
HWY_EXPORT(weighted_gram);

void multiply(SingleView x, Values w, MutableValues out) { HWY_DYNAMIC_DISPATCH(multiply_single)(x, w, out); }

void multiply_transposed(SingleView x, Values v, MutableValues out) {
  HWY_DYNAMIC_DISPATCH(multiply_single_transposed)(x, v, out);
}

void multiply(MatrixView x, Values w, MutableValues out) { HWY_DYNAMIC_DISPATCH(multiply)(x, w, out); }

void multiply_transposed(MatrixView x, Values v, MutableValues out) {
  HWY_DYNAMIC_DISPATCH(multiply_transposed)(x, v, out);
}

void weighted_gram(MatrixView x, Values weights, MutableValues out) {
  HWY_DYNAMIC_DISPATCH(weighted_gram)(x, weights, out);
}

}  // namespace rocsmith::kernels
#endif
