#include "rocsmith/kernels/products.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/products.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

// Rows are taken in blocks, so that the vector stays in the first-level cache while the columns stream past.
constexpr std::size_t block_rows = 2048;
constexpr std::size_t gram_block_rows = 256;

Columns block_of(Columns x, std::size_t first, std::size_t rows) {
  return {x.data + first, std::min(rows, x.rows - first), x.count, x.stride};
}

/// Four columns from `first` on. Where the matrix ends, its last column stands in for the rest.
std::array<const double*, 4> four_columns(Columns x, std::size_t first) {
  std::array<const double*, 4> columns{};
  for (std::size_t k = 0; k < 4; ++k) columns[k] = x.data + std::min(first + k, x.count - 1) * x.stride;
  return columns;
}

void multiply(Columns x, Values w, MutableValues out) {
  if (x.count == 0) std::ranges::fill(out, 0.0);
  for (std::size_t first = 0; first < x.rows && x.count > 0; first += block_rows) {
    const Columns block = block_of(x, first, block_rows);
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
        sum = hn::MulAdd(lanes.load(columns[0] + i), w0, sum);
        sum = hn::MulAdd(lanes.load(columns[1] + i), w1, sum);
        sum = hn::MulAdd(lanes.load(columns[2] + i), w2, sum);
        lanes.store(hn::MulAdd(lanes.load(columns[3] + i), w3, sum), sums + i);
      });
    }
  }
}

void add_transposed(Columns block, const double* v, double* out) {
  for (std::size_t j = 0; j < block.count; j += 4) {
    const auto columns = four_columns(block, j);
    Vec s0 = hn::Zero(tag);
    Vec s1 = s0;
    Vec s2 = s0;
    Vec s3 = s0;
    for_each_vector(block.rows, [&](std::size_t i, auto lanes) HWY_ATTR {
      const Vec factor = lanes.load(v + i);
      s0 = hn::MulAdd(lanes.load(columns[0] + i), factor, s0);
      s1 = hn::MulAdd(lanes.load(columns[1] + i), factor, s1);
      s2 = hn::MulAdd(lanes.load(columns[2] + i), factor, s2);
      s3 = hn::MulAdd(lanes.load(columns[3] + i), factor, s3);
    });
    const std::array sums{total(s0), total(s1), total(s2), total(s3)};
    for (std::size_t k = 0; k < 4 && j + k < block.count; ++k) out[j + k] += sums[k];
  }
}

void multiply_transposed(Columns x, Values v, MutableValues out) {
  std::ranges::fill(out, 0.0);
  for (std::size_t first = 0; first < x.rows && x.count > 0; first += block_rows) {
    add_transposed(block_of(x, first, block_rows), &v[first], out.data());
  }
}

void weighted_gram(Columns x, Values weights, MutableValues out) {
  std::ranges::fill(out, 0.0);
  std::array<double, gram_block_rows> weighted{};
  for (std::size_t first = 0; first < x.rows && x.count > 0; first += gram_block_rows) {
    Columns block = block_of(x, first, gram_block_rows);
    for (std::size_t j = 0; j < x.count; ++j) {
      const double* column = block.data + j * x.stride;
      for_each_vector(block.rows, [&](std::size_t i, auto lanes) HWY_ATTR {
        hn::StoreU(hn::Mul(lanes.load(column + i), load_weights(lanes, weights, first + i)), tag,
                   &weighted[i]);
      });
      block.count = j + 1;
      add_transposed(block, weighted.data(), &out[j * x.count]);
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
HWY_EXPORT(weighted_gram);

void multiply(Columns x, Values w, MutableValues out) { HWY_DYNAMIC_DISPATCH(multiply)(x, w, out); }

void multiply_transposed(Columns x, Values v, MutableValues out) {
  HWY_DYNAMIC_DISPATCH(multiply_transposed)(x, v, out);
}

void weighted_gram(Columns x, Values weights, MutableValues out) {
  HWY_DYNAMIC_DISPATCH(weighted_gram)(x, weights, out);
}

}  // namespace rocsmith::kernels
#endif
