#include "search/cone_bound.hpp"

#include <cmath>

#include "kernels/pair_bits.hpp"
#include "rocsmith/roc/cutoff.hpp"
#include "search/searches.hpp"

namespace rocsmith {
namespace {

/// Where the two classes' rows are. A mirrored window swaps them. It also negates the scores, but every
/// direction is tried with its opposite anyway.
struct Classes {
  Classes(const Design& design, const RankObjective& objective)
      : cases(design.cases()), first_control(cases), controls(design.rows() - cases) {
    if (!objective.window().value_or(RocWindow{}).mirrored) return;
    std::swap(first_case, first_control);
    std::swap(cases, controls);
  }

  Index first_case = 0;
  Index cases;
  Index first_control;
  Index controls;
};

void score_panel(const Design& design, std::span<const Index> panel, Values weights, Vector& scores) {
  scores.head(design.rows()) = weights[0] * design.values().col(panel[0]);
  for (std::size_t k = 1; k < panel.size(); ++k)
    scores.head(design.rows()) += weights[k] * design.values().col(panel[k]);
}

class PairBound final : public ConeBound {
 public:
  PairBound(const Design& design, const RankObjective& objective, std::span<const TrainingRows> sets)
      : design_(design),
        classes_(design, objective),
        window_(objective.window().value()),
        level_loses_(!subsets_can_win(objective)),
        stride_((classes_.cases + kernels::case_block - 1) / kernels::case_block * kernels::case_block),
        words_((classes_.controls + 63) / 64),
        scores_(Vector::Zero(design.rows() + static_cast<Index>(kernels::case_block))),
        ahead_(stride_ * words_),
        tied_(ahead_.size()) {
    for (const TrainingRows& rows : sets) sets_.push_back(masks_of(rows));
  }

  void start(std::span<const Index> panel) override {
    panel_ = panel;
    if (!window_.is_whole()) return;
    // Rows that agree in every marker tie under any weights, and a tie earns half.
    std::ranges::fill(tied_, ~std::uint64_t{0});
    for (const Index marker : panel) {
      scores_.head(design_.rows()) = design_.values().col(marker);
      mark(true, ahead_);
      for (std::size_t k = 0; k < tied_.size(); ++k) tied_[k] &= ahead_[k];
      mark(false, ahead_);
      for (std::size_t k = 0; k < tied_.size(); ++k) tied_[k] &= ~ahead_[k];
    }
    for (Masks& set : sets_) set.for_ties = (1 - share(tied_, set)) / 2;
  }

  void set_corner(std::size_t corner, Values weights) override {
    if (corner >= corners_.size()) corners_.resize(corner + 1, ahead_);
    score_panel(design_, panel_, weights, scores_);
    mark(level_loses_, corners_[corner]);
  }

  void look_within(std::span<const std::size_t> corners) override {
    ahead_ = corners_[corners[0]];
    for (const std::size_t corner : corners.subspan(1))
      std::ranges::transform(ahead_, corners_[corner], ahead_.begin(), std::bit_and<>());
  }

  void look_at(Values weights) override {
    score_panel(design_, panel_, weights, scores_);
    mark(true, ahead_);
  }

  double value(std::size_t set) override { return share(ahead_, sets_[set]) + sets_[set].for_ties; }

  [[nodiscard]] std::unique_ptr<ConeBound> copy() const override {
    return std::make_unique<PairBound>(*this);
  }

 private:
  struct Masks {
    std::vector<double> cases;
    std::vector<std::uint64_t> controls;
    kernels::Ramp credit{};
    double unit = 0;
    double for_ties = 0;
  };

  [[nodiscard]] Masks masks_of(const TrainingRows& rows) const {
    Masks set{std::vector<double>(stride_), std::vector<std::uint64_t>(words_)};
    for (Index i = 0; i < classes_.cases; ++i)
      set.unit += set.cases[i] = rows.has(classes_.first_case + i) ? 1 : 0;
    double controls = 0;
    for (std::size_t j = 0; std::cmp_less(j, classes_.controls); ++j) {
      if (!rows.has(classes_.first_control + static_cast<Index>(j))) continue;
      set.controls[j / 64] |= std::uint64_t{1} << j % 64;
      ++controls;
    }
    if (window_.is_point()) {
      set.credit = {std::floor(with_slack(window_.to * controls)) + 1, 1};
    } else {
      set.credit = {window_.to * controls, (window_.to - window_.from) * controls};
      set.unit *= controls;
    }
    return set;
  }

  /// The scores that pad the cases belong to other rows, and have no weight.
  void mark(bool or_level, std::vector<std::uint64_t>& pairs) const {
    kernels::mark_controls_ahead(view(scores_).subspan(classes_.first_case, stride_),
                                 view(scores_).subspan(classes_.first_control, classes_.controls), or_level,
                                 pairs);
  }

  static double share(kernels::Bits ahead, const Masks& set) {
    return kernels::sum_of_credits(ahead, set.cases, set.controls, set.credit) / set.unit;
  }

  const Design& design_;
  Classes classes_;
  RocWindow window_;
  /// A control that is level at some corners and ahead at the rest leads inside the cone. A partial area may
  /// be best on the cone's face, so there it must lead at all of them.
  bool level_loses_;
  std::size_t stride_;
  std::size_t words_;
  std::vector<Masks> sets_;
  std::span<const Index> panel_;
  Vector scores_;
  std::vector<std::vector<std::uint64_t>> corners_;
  std::vector<std::uint64_t> ahead_;
  std::vector<std::uint64_t> tied_;
};

class RangeBound final : public ConeBound {
 public:
  RangeBound(const Design& design, const RankObjective& objective, std::span<const TrainingRows> sets)
      : design_(design),
        objective_(objective),
        classes_(design, objective),
        sets_(sets.begin(), sets.end()),
        scores_(design.rows()),
        bin_of_row_(design.rows()),
        masses_(std::clamp<Index>(design.rows(), 256, 8192), 2) {}

  void start(std::span<const Index> panel) override { panel_ = panel; }

  void set_corner(std::size_t corner, Values weights) override {
    if (corner >= corners_.size()) corners_.resize(corner + 1, scores_);
    score_panel(design_, panel_, weights, corners_[corner]);
  }

  void look_within(std::span<const std::size_t> corners) override {
    scores_ = corners_[corners[0]];
    for (const std::size_t corner : corners.subspan(1)) {
      auto cases = scores_.segment(classes_.first_case, classes_.cases);
      auto controls = scores_.segment(classes_.first_control, classes_.controls);
      cases = cases.cwiseMax(corners_[corner].segment(classes_.first_case, classes_.cases));
      controls = controls.cwiseMin(corners_[corner].segment(classes_.first_control, classes_.controls));
    }
    bin_scores(false);
  }

  void look_at(Values weights) override {
    score_panel(design_, panel_, weights, scores_);
    bin_scores(true);
  }

  double value(std::size_t set) override {
    masses_.setZero();
    const TrainingRows rows = sets_[set];
    const auto add = [&](Index first, Index count, Index side) {
      for (Index row = first; row < first + count; ++row)
        masses_(bin_of_row_[row], side) +=
            static_cast<double>(rows.has(row)) * weight_at(design_.weights(), row);
    };
    add(classes_.first_case, classes_.cases, 0);
    add(classes_.first_control, classes_.controls, 1);
    placements_.resize(masses_.rows());
    double above = 0;
    for (Index bin = 0; bin < masses_.rows(); ++bin) {
      placements_[bin] = {above + (level_loses_ ? masses_(bin, 1) : 0), 0, masses_(bin, 0)};
      above += masses_(bin, 1);
    }
    return objective_.value_of_placements(placements_, above);
  }

  [[nodiscard]] std::unique_ptr<ConeBound> copy() const override {
    return std::make_unique<RangeBound>(*this);
  }

 private:
  /// From the highest down. The bins widen in the tails, where skewed markers have few values.
  void bin_scores(bool level_loses) {
    level_loses_ = level_loses;
    const double middle = static_cast<double>(masses_.rows() - 1) / 2;
    bin_of_row_ = (middle * (1 - scores_.array() / (1 + scores_.array().abs()))).cast<int>();
  }

  const Design& design_;
  const RankObjective& objective_;
  Classes classes_;
  std::vector<TrainingRows> sets_;
  std::span<const Index> panel_;
  Vector scores_;
  std::vector<Vector> corners_;
  Eigen::VectorXi bin_of_row_;
  /// Of the cases and of the controls, in each bin.
  Matrix masses_;
  bool level_loses_ = false;
  std::vector<Placement> placements_;
};

}  // namespace

std::vector<Index> TrainingRows::list(Index rows) const {
  std::vector<Index> chosen;
  for (Index row = 0; row < rows; ++row) {
    if (has(row)) chosen.push_back(row);
  }
  return chosen;
}

std::unique_ptr<ConeBound> bound_by_pairs(const Design& design, const RankObjective& objective,
                                          std::span<const TrainingRows> sets) {
  return std::make_unique<PairBound>(design, objective, sets);
}

std::unique_ptr<ConeBound> bound_by_ranges(const Design& design, const RankObjective& objective,
                                           std::span<const TrainingRows> sets) {
  return std::make_unique<RangeBound>(design, objective, sets);
}

}  // namespace rocsmith
