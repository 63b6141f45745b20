#include "search/reach.hpp"

#include "kernels/common_bits.hpp"
#include "roc/window_credit.hpp"
#include "search/searches.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t most_words = std::size_t{64} << 20U;
constexpr std::size_t largest_panel = 6;

}  // namespace

ReachTest::ReachTest(const Design& design, const RankObjective& objective)
    : design_(design), objective_(objective) {
  const auto window = objective.window();
  if (!window || !design.weights().empty()) return;
  const auto rows = static_cast<std::size_t>(design.rows());
  cases_ = window->mirrored ? rows - design.cases() : design.cases();
  const std::size_t controls = rows - cases_;
  words_ = (controls + 63) / 64;
  const std::size_t per_set = words_ * cases_;
  if (2 * per_set * design.markers() > most_words) return;

  // A control level in some markers and ahead in the rest is ahead, unless those get no weight. Leaving
  // markers out can only help a partial area, so there it must lead in all.
  const bool level_counts = !subsets_can_win(objective);
  ties_count_half_ = window->is_whole();
  ahead_.resize(2 * per_set * design.markers());
  for (Index j = 0; j < design.markers(); ++j) {
    Scores classes = design.by_class(column(design.values(), j));
    // Mirroring also negates the scores, but both signs are tried anyway.
    if (window->mirrored) std::swap(classes.cases, classes.controls);
    for (std::size_t word = 0; word < words_; ++word) {
      const Values block =
          classes.controls.values.subspan(64 * word, std::min<std::size_t>(64, controls - 64 * word));
      const std::uint64_t all = ~std::uint64_t{0} >> (64 - block.size());
      for (std::size_t i = 0; i < cases_; ++i) {
        const auto [above, below] = kernels::compare_bits(block, classes.cases.values[i]);
        ahead_[2 * j * per_set + word * cases_ + i] = level_counts ? all & ~below : above;
        ahead_[(2 * j + 1) * per_set + word * cases_ + i] = level_counts ? all & ~above : below;
      }
    }
  }
  const WindowCredit credit(*window, static_cast<double>(controls));
  for (std::size_t doubled = 0; doubled <= 2 * controls; ++doubled) {
    credits_.push_back(credit(static_cast<double>(doubled) / 2, 0) /
                       (credit.unit() * static_cast<double>(cases_)));
  }
}

bool ReachTest::some_signs_may_reach(std::span<const Index> panel, double value) const {
  const auto set_of = [&](Index marker, std::size_t sign) {
    return &ahead_[(2 * marker + sign) * words_ * cases_];
  };
  const std::size_t size = panel.size();
  std::array<const std::uint64_t*, 2 * largest_panel> sets{};
  std::vector<std::uint64_t> counts(2 * cases_);
  const auto ahead = std::span(counts).first(cases_);
  const auto tied = std::span(counts).last(cases_);
  if (ties_count_half_) {
    for (std::size_t k = 0; k < 2 * size; ++k) sets.at(k) = set_of(panel[k / 2], k % 2);
    kernels::count_common_bits(std::span(sets).first(2 * size), words_, tied);
  }
  for (std::size_t signs = 0; signs < std::size_t{1} << size; ++signs) {
    for (std::size_t k = 0; k < size; ++k) sets.at(k) = set_of(panel[k], signs >> k & 1U);
    kernels::count_common_bits(std::span(sets).first(size), words_, ahead);
    std::array<double, 4> sums{};
    for (std::size_t i = 0; i < cases_; ++i) sums[i % 4] += credits_[2 * ahead[i] - tied[i]];
    if (sums[0] + sums[1] + sums[2] + sums[3] >= value) return true;
  }
  return false;
}

bool ReachTest::may_reach(std::span<const Index> panel, double value, const Execution& execution) const {
  if (value <= 0) return true;
  if (!ahead_.empty() && panel.size() <= largest_panel && !some_signs_may_reach(panel, value)) return false;
  if (panel.size() < 2 || std::ssize(panel) > most_markers_for_proof) return true;
  const Design part = design_.with_markers(panel);
  if (panel.size() > 2 && !proof_is_quick(part, objective_)) return true;
  if (subsets_can_win(objective_)) {
    for (Index j = 0; j < part.markers(); ++j) {
      const Vector negated = -part.values().col(j);
      for (const Values scores : {column(part.values(), j), view(negated)}) {
        if (objective_.value(part.by_class(scores)) >= value) return true;
      }
    }
  }
  const Solution found =
      search_subsets(part, objective_, {.weights = {}, .value = value}, quick_proof_budget, execution);
  return found.weights.size() > 0 || found.stop != Stop::proven;
}

}  // namespace rocsmith
