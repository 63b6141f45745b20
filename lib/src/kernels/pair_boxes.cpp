#include "kernels/pair_methods.hpp"

#include <numeric>
#include <vector>

#include "kernels/boxes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pair_boxes.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rocsmith::kernels::HWY_NAMESPACE {

// A polynomial's terms lie across the lanes of these narrower vectors, whose width divides 4.
using TermTag = hn::CappedTag<double, 4>;
using Terms = hn::Vec<TermTag>;
constexpr TermTag term_tag;

/// Scores are taken in batches. Only the step that meets a box's polynomial goes score by score, four terms
/// at a time; the powers before it, and the sums after it, go across the scores.
struct Batch {
  static constexpr std::size_t most = 128;

  std::size_t first = 0;
  std::size_t size = 0;
  std::array<std::uint32_t, most> boxes{};
  alignas(64) std::array<double, most> positions{};
  alignas(64) std::array<double, most> fourth_powers{};
  /// Four for each score.
  alignas(64) std::array<double, 4 * most> terms{};
};

/// One side's scores, gathered into the weighted moments of each box.
struct BoxedSide {
  explicit BoxedSide(const PairSide& source)
      : side(source), boxes(source.scores), moments(boxes.edges().size()) {
    for_each_batch([&](Batch& batch) HWY_ATTR { add_moments(batch); });
  }

  template <class Body>
  HWY_INLINE void for_each_batch(Body body) const {
    Batch batch;
    for (; batch.first < side.scores.size(); batch.first += Batch::most) {
      batch.size = std::min(Batch::most, side.scores.size() - batch.first);
      boxes.locate(batch.first, batch.size, batch.boxes.data(), batch.positions.data());
      for (std::size_t i = 0; i < batch.size; i += hn::Lanes(tag)) {
        const Vec x = hn::Load(tag, &batch.positions[i]);
        hn::Store(hn::Mul(hn::Mul(x, x), hn::Mul(x, x)), tag, &batch.fourth_powers[i]);
      }
      body(batch);
    }
  }

  HWY_INLINE void add_moments(Batch& batch) {
    const std::size_t size = batch.size;
    for_each_vector(size, [&](std::size_t i, auto lanes) HWY_ATTR {
      const Vec x = hn::Load(tag, &batch.positions[i]);
      const Vec weight = load_weights(lanes, side.weights, batch.first + i);
      const Vec second = hn::Mul(weight, hn::Mul(x, x));
      hn::StoreInterleaved4(weight, hn::Mul(weight, x), second, hn::Mul(second, x), tag, &batch.terms[4 * i]);
    });
    // A vector's store may alias anything, so the address is held in a local.
    Polynomial* all = moments.data();
    for (std::size_t i = 0; i < size; ++i) {
      double* sums = all[batch.boxes[i]].data();
      const Terms step = hn::Set(term_tag, batch.fourth_powers[i]);
      for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(term_tag)) {
        Terms terms = hn::Load(term_tag, &batch.terms[4 * i + lane]);
        for (std::size_t k = lane; k < box_terms; k += 4, terms = hn::Mul(terms, step))
          hn::Store(hn::Add(terms, hn::Load(term_tag, sums + k)), term_tag, sums + k);
      }
    }
  }

  /// Writes weight times the polynomial of each score's box at its position.
  void evaluate(const Polynomial* polynomials, Values weights, MutableValues out) const {
    for_each_batch([&](Batch& batch) HWY_ATTR {
      const std::size_t size = batch.size;
      for (std::size_t i = 0; i < size; ++i) {
        const double* terms = polynomials[batch.boxes[i]].data();
        const Terms step = hn::Set(term_tag, batch.fourth_powers[i]);
        for (std::size_t lane = 0; lane < 4; lane += hn::Lanes(term_tag)) {
          Terms sum = hn::Load(term_tag, terms + box_terms - 4 + lane);
          for (std::size_t k = box_terms - 4; k > 0; k -= 4)
            sum = hn::MulAdd(sum, step, hn::Load(term_tag, terms + k - 4 + lane));
          hn::Store(sum, term_tag, &batch.terms[4 * i + lane]);
        }
      }
      for_each_vector(size, [&](std::size_t i, auto lanes) HWY_ATTR {
        const Vec x = hn::Load(tag, &batch.positions[i]);
        Vec c0;
        Vec c1;
        Vec c2;
        Vec c3;
        hn::LoadInterleaved4(tag, &batch.terms[4 * i], c0, c1, c2, c3);
        const Vec value = hn::MulAdd(hn::MulAdd(hn::MulAdd(c3, x, c2), x, c1), x, c0);
        lanes.store(hn::Mul(value, load_weights(lanes, weights, batch.first + i)), &out[batch.first + i]);
      });
    });
  }

  /// For each box here, the sum over `other` of weight * s(this score - other score), by position.
  [[nodiscard]] std::vector<Polynomial> field_of(const BoxedSide& other) const {
    const auto& couplings = box_couplings();
    const std::vector<double>& sources = other.boxes.edges();
    std::vector<Polynomial> field(moments.size());
    std::size_t near = 0;
    std::size_t end = 0;
    double far_below = 0;
    for (std::size_t box = 0; box < field.size(); ++box) {
      const double edge = boxes.edges()[box];
      for (; near < sources.size() && edge - sources[near] > 2 * box_reach; ++near)
        far_below += other.moments[near][0];
      while (end < sources.size() && sources[end] - edge <= 2 * box_reach) ++end;
      // Three vectors of terms at a time share each moment, and keep three sums in flight.
      const std::size_t lanes = hn::Lanes(term_tag);
      for (std::size_t k = 0; k < box_terms; k += 3 * lanes) {
        Terms low = hn::Zero(term_tag);
        Terms middle = low;
        Terms high = low;
        for (std::size_t from = near; from < end; ++from) {
          const BoxCoupling& coupling = couplings[static_cast<int>((edge - sources[from]) / 2) + box_reach];
          Terms a = hn::Zero(term_tag);
          Terms b = a;
          Terms c = a;
          for (std::size_t l = 0; l < box_terms; ++l) {
            const Terms moment = hn::Set(term_tag, other.moments[from][l]);
            a = hn::MulAdd(moment, hn::Load(term_tag, &coupling[l][k]), a);
            b = hn::MulAdd(moment, hn::Load(term_tag, &coupling[l][k + lanes]), b);
            c = hn::MulAdd(moment, hn::Load(term_tag, &coupling[l][k + 2 * lanes]), c);
          }
          low = hn::Add(low, a);
          middle = hn::Add(middle, b);
          high = hn::Add(high, c);
        }
        hn::Store(low, term_tag, &field[box][k]);
        hn::Store(middle, term_tag, &field[box][k + lanes]);
        hn::Store(high, term_tag, &field[box][k + 2 * lanes]);
      }
      field[box][0] += far_below;
    }
    return field;
  }

  void write_derivatives(std::vector<Polynomial> field, double sign) const {
    for (Polynomial& polynomial : field) {
      for (std::size_t k = 1; k < box_terms; ++k)
        polynomial[k - 1] = sign * static_cast<double>(k) * polynomial[k];
      polynomial.back() = 0;
    }
    if (!side.derivatives.empty()) evaluate(field.data(), side.weights, side.derivatives);
  }

  PairSide side;
  Boxes boxes;
  std::vector<Polynomial> moments;
};

double boxed_sum(const PairSide& first, const PairSide& second, MutableValues by_b_weight) {
  const BoxedSide a(first);
  const BoxedSide b(second);
  std::vector<Polynomial> on_a = a.field_of(b);
  double sum = 0;
  double weight_a = 0;
  for (std::size_t box = 0; box < on_a.size(); ++box) {
    sum += std::inner_product(on_a[box].begin(), on_a[box].end(), a.moments[box].begin(), 0.0);
    weight_a += a.moments[box][0];
  }
  a.write_derivatives(std::move(on_a), 1);
  if (b.side.derivatives.empty() && by_b_weight.empty()) return sum;

  // s(a - b) = 1 - s(b - a).
  std::vector<Polynomial> on_b = b.field_of(a);
  if (!by_b_weight.empty()) b.evaluate(on_b.data(), {}, by_b_weight);
  for (double& beaten : by_b_weight) beaten = weight_a - beaten;
  b.write_derivatives(std::move(on_b), -1);
  return sum;
}

}  // namespace rocsmith::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rocsmith::kernels {

HWY_EXPORT(boxed_sum);

double boxed_sum(const PairSide& a, const PairSide& b, MutableValues by_b_weight) {
  return HWY_DYNAMIC_DISPATCH(boxed_sum)(a, b, by_b_weight);
}

}  // namespace rocsmith::kernels
#endif
