#include <hwy/targets.h>

#include <numeric>

#include "kernels/column.hpp"

#include "kernels/dominance.hpp"
#include "kernels/order.hpp"
#include "kernels/pair_bits.hpp"
#include "kernels/pair_methods.hpp"
#include "kernels/sigmoid.hpp"
#include "objective/built_in.hpp"
#include "rocsmith/search/design.hpp"
#include "support.hpp"

namespace rocsmith::testing {
namespace {

using Numbers = std::vector<double>;

template <class Check>
void on_each_instruction_set(Check check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    INFO(std::string(hwy::TargetName(target)));
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

Numbers normal_numbers(RandomStream& random, std::size_t size, double mean, double sd) {
  Numbers values(size);
  for (double& value : values) value = mean + sd * random.normal();
  return values;
}

struct PairResult {
  double sum = 0;
  Numbers by_a;
  Numbers by_b;
  Numbers by_weight;
};

PairResult every_pair(const Numbers& a, const Numbers& wa, const Numbers& b, const Numbers& wb) {
  PairResult result{0, Numbers(a.size()), Numbers(b.size()), Numbers(b.size())};
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      const double value = 1 / (1 + std::exp(b[j] - a[i]));
      result.by_weight[j] += wa[i] * value;
      result.by_a[i] += wa[i] * wb[j] * value * (1 - value);
      result.by_b[j] -= wa[i] * wb[j] * value * (1 - value);
    }
  }
  result.sum = as_vector(result.by_weight).dot(as_vector(wb));
  return result;
}

double total_error(const Numbers& a, const Numbers& b) {
  return (as_vector(a) - as_vector(b)).cwiseAbs().sum() / (203 * 157);
}

TEST_CASE("each pair sum matches the direct one, also beside an outlier at 1e12") {
  on_each_instruction_set([] {
    RandomStream random(1);
    for (const double spread : {0.5, 12.0, 400.0}) {
      for (const double outlier : {0.0, 1e12, -1e12}) {
        Numbers a = normal_numbers(random, 203, spread, spread);
        Numbers b = normal_numbers(random, 157, 0, spread);
        a[0] = b[0] = outlier;
        b[1] = outlier + 1;
        const Numbers wa = normal_numbers(random, a.size(), 1, 0.1);
        const Numbers wb = normal_numbers(random, b.size(), 1, 0.1);
        const auto check = [&](auto method) {
          const PairResult expected = every_pair(a, wa, b, wb);
          PairResult actual{0, Numbers(a.size(), 9), Numbers(b.size(), 9), Numbers(b.size(), 9)};
          actual.sum = method({a, wa, actual.by_a}, {b, wb, actual.by_b}, actual.by_weight);
          CHECK(actual.sum / (203 * 157) == Near{expected.sum / (203 * 157), 1e-11});
          CHECK(total_error(actual.by_a, expected.by_a) < 1e-9);
          CHECK(total_error(actual.by_b, expected.by_b) < 1e-9);
          CHECK(total_error(actual.by_weight, expected.by_weight) < 1e-9);
        };
        check(kernels::sigmoid_pair_sum);
        check(kernels::boxed_sum);
        if (outlier == 0 && spread < 20) check(kernels::direct_sum);
        std::ranges::sort(a);
        std::ranges::sort(b);
        check(kernels::banded_sum);
      }
    }
  });
}

TEST_CASE("a long pair sum is right although its first scores hide an outlier") {
  RandomStream random(4);
  Numbers a = normal_numbers(random, 4200, 5, 5);
  const Numbers b = normal_numbers(random, 4100, 0, 5);
  a.back() = -1e12;
  const PairResult expected = every_pair(a, Numbers(a.size(), 1), b, Numbers(b.size(), 1));
  Numbers by_a(a.size());
  CHECK(kernels::sigmoid_pair_sum({a, {}, by_a}, {b, {}, {}}) / expected.sum == Near{1, 1e-11});
  CHECK(as_vector(by_a).isApprox(as_vector(expected.by_a), 1e-9));
}

TEST_CASE("Gram matrices match Eigen's whatever is left over from the tiles") {
  on_each_instruction_set([] {
    RandomStream random(5);
    for (const Index rows : {1, 9, 256, 531}) {
      for (Index columns = 1; columns <= 13; ++columns) {
        const Matrix x = Matrix::NullaryExpr(rows, columns, [&] { return random.normal(); });
        const Numbers weights = normal_numbers(random, rows, 1, 1);
        CHECK(weighted_gram(x, weights).isApprox(x.transpose() * as_vector(weights).asDiagonal() * x));
        CHECK(weighted_gram(x, {}).isApprox(x.transpose() * x));
      }
    }
  });
}

TEST_CASE("medians and the passes over a column match plain expressions") {
  on_each_instruction_set([] {
    RandomStream random(6);
    for (std::size_t size = 1; size < 40; ++size) {
      Numbers values = normal_numbers(random, size, 0, 3);
      for (double& value : values) value = std::round(value);
      const Numbers weights = normal_numbers(random, size, 1, 0.1);
      const auto x = as_vector(values).array();
      const auto w = as_vector(weights).array();
      CHECK(kernels::clipped_sum(values, weights, 1, 4) == Near{(w * (x - 1).max(-4).min(4)).sum()});
      CHECK(kernels::sum_of_squares(values, {}, 1, 2) == (x - 3).square().sum());
      CHECK(kernels::least_above(values, -1) == (x > -1).select(x, HUGE_VAL).minCoeff());
      Numbers scaled(size);
      kernels::standardise(values, 1, 3, 1.5, scaled);
      CHECK((as_vector(scaled).array() == ((x - 1) / 3).max(-1.5).min(1.5)).all());
      Numbers sums = weights;
      kernels::add_multiple(0.1, scaled, {0, 0, 0}, sums);
      for (std::size_t i = 0; i < size; ++i) CHECK(sums[i] == weights[i] + 0.1 * scaled[i]);
      const double median = kernels::median(values);
      std::ranges::sort(values);
      CHECK(median == (values[size / 2] + values[(size - 1) / 2]) / 2);
    }
    Numbers sums(4, 1);
    kernels::add_multiple(2, Numbers{missing_value, 2, below_limit, HUGE_VAL}, {10, 20, 30}, sums);
    CHECK(sums == Numbers{21, 5, 41, 61});
    const kernels::Extent finite =
        kernels::finite_extent(Numbers{missing_value, 2, below_limit, -3, above_limit});
    CHECK((finite.least == -3 && finite.greatest == 2));
    const kernels::Extent negative = kernels::finite_extent(Numbers{-2, -3});
    CHECK((negative.least == -3 && negative.greatest == -2));
    CHECK(kernels::least_above(Numbers{missing_value, 2, below_limit, 0}, 0) == 2);
  });
}

TEST_CASE("the sigmoid is right far out in both tails") {
  on_each_instruction_set([] {
    const Numbers x{-10000, -707, -3, 0, 3, 707, 10000};
    Numbers values(x.size());
    Numbers slopes(x.size());
    kernels::sigmoid_sums(x, {}, 0, values, slopes);
    for (std::size_t i = 0; i < x.size(); ++i) CHECK(values[i] == Near{1 / (1 + std::exp(-x[i])), 1e-15});
    CHECK(slopes.front() == 0);
    CHECK(slopes.back() == 0);
    CHECK(kernels::log_sigmoid_sum(Numbers{-10000, 10000, 0}, {}, 1) == Near{-10000 - std::log(2.0), 1e-11});
  });
}

TEST_CASE("sorting keeps infinities, and ordering sees the last bit and ignores the sign of zero") {
  Numbers values(300, 1);
  values[5] = HUGE_VAL;
  values[6] = -HUGE_VAL;
  kernels::sort_ascending(values);
  CHECK(values.front() == -HUGE_VAL);
  CHECK(values.back() == HUGE_VAL);
  std::vector<std::uint32_t> order;
  kernels::order_ascending(Numbers{std::nextafter(1.0, 2), 1, 0.0, -0.0, -2}, order);
  CHECK(order == std::vector<std::uint32_t>{4, 2, 3, 1, 0});
}

TEST_CASE("selection in long arrays, with and without ties") {
  RandomStream random(3);
  for (const double step : {1e-9, 0.1, 3.0}) {
    Numbers values = normal_numbers(random, 300'000, 0, 1);
    for (double& value : values) value = step * std::round(value / step);
    Numbers sorted = values;
    std::ranges::sort(sorted, std::greater<>());
    for (const std::size_t rank : {0, 20'000, 150'000, 299'999})
      CHECK(kernels::select_descending(values, rank) == sorted[rank]);
  }
}

TEST_CASE("selection, products and counts match plain loops at every length") {
  on_each_instruction_set([] {
    RandomStream random(2);
    for (const std::size_t size : {1, 2, 7, 8, 13, 64, 65, 600, 2100}) {
      Numbers values = normal_numbers(random, size, 0, 5);
      for (double& value : values) value = std::round(value);
      Numbers sorted = values;
      std::ranges::sort(sorted, std::greater<>());
      for (const std::size_t rank : {std::size_t{0}, size / 10, size / 2, size - 1})
        CHECK(kernels::select_descending(values, rank) == sorted[rank]);

      const Matrix x = Matrix::NullaryExpr(static_cast<Index>(size), 7, [&] { return random.normal(); });
      const Numbers w = normal_numbers(random, 7, 0, 1);
      Numbers product(size);
      Numbers transposed(7);
      kernels::multiply(columns_of(x), w, product);
      kernels::multiply_transposed(columns_of(x), values, transposed);
      CHECK(as_vector(product).isApprox(x * as_vector(w)));
      CHECK((as_vector(transposed) - x.transpose() * as_vector(values)).norm() < 1e-9);
      CHECK((weighted_gram(x, values) - x.transpose() * as_vector(values).asDiagonal() * x).norm() < 1e-9);

      std::vector<std::uint32_t> ranks(size);
      std::iota(ranks.begin(), ranks.end(), 0);
      random.shuffle(ranks);
      Numbers expected(size);
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < i; ++j) expected[i] += ranks[j] < ranks[i] ? values[j] : 0;
      }
      kernels::mass_before_in_both(ranks, values, product);
      CHECK(product == expected);
    }
  });
}

TEST_CASE("sets of pairs are marked and counted as plain loops do") {
  on_each_instruction_set([] {
    RandomStream random(3);
    Numbers cases = normal_numbers(random, 2 * kernels::case_block, 0.5, 2);
    Numbers controls = normal_numbers(random, 70, 0, 2);
    for (Numbers* side : {&cases, &controls}) {
      for (double& value : *side) value = std::round(value);
    }
    Numbers weights(cases.size(), 1);
    weights[5] = 0;
    for (const bool or_level : {false, true}) {
      std::vector<std::uint64_t> pairs(2 * cases.size());
      kernels::mark_controls_ahead(cases, controls, or_level, pairs);
      double expected = 0;
      for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto ahead = std::count_if(controls.begin() + 1, controls.end(), [&](double x) {
          return x > cases[i] || (or_level && x == cases[i]);
        });
        expected += weights[i] * std::clamp(30.5 - static_cast<double>(ahead), 0.0, 20.0);
      }
      const std::array counted{~std::uint64_t{1}, ~std::uint64_t{0}};
      CHECK(kernels::sum_of_credits(pairs, weights, counted, {30.5, 20}) == expected);
    }
  });
}

TEST_CASE("a rounded design's products are those of its single-precision values") {
  RandomStream random(4);
  const Design design(normal_sample(random, 1500, 1503, 30));
  const Design rounded = design.rounded().value();
  const Matrix singles = design.values().cast<float>().cast<double>();
  const Vector weights = Vector::LinSpaced(30, -1, 2);
  on_each_instruction_set([&] {
    const Vector scores = rounded.scores(weights);
    CHECK(scores.isApprox(singles * weights, 1e-13));
    CHECK(rounded.per_marker(scores).isApprox(singles.transpose() * scores, 1e-13));
  });
}

TEST_CASE("the binned guide is near the smooth AUC, and its derivatives are its own") {
  RandomStream random(5);
  for (const double spread : {3.0, 300.0, 30'000.0}) {
    Numbers values = normal_numbers(random, 400, 0, spread);
    values[1] = values[399] + 0.7;
    Numbers weights(400, 1);
    weights[1] = 0.5;
    Numbers slopes(400);
    const Scores scores = Scores::split(values, 150, weights);
    const auto guide = make_binned_auc();
    const double value = guide->evaluate(scores, PerScore::split(slopes, 150));
    CHECK(value == Near{make_smooth_auc()->value(scores), 2e-3});
    for (const std::size_t row : {1, 399}) {
      values[row] += 1e-4;
      CHECK((guide->value(scores) - value) / 1e-4 == Near{slopes[row], 1e-3 * std::abs(slopes[row])});
      values[row] -= 1e-4;
    }
  }
}

}  // namespace
}  // namespace rocsmith::testing
