#include "io/cells/censoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"
#include "io/cells/cell_text.hpp"
#include "io/columns/column_names.hpp"
#include "io/vocabulary.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/model/term.hpp"

namespace rocsmith {
namespace {

/// A qPCR run has 40 to 50 cycles, and no sample amplifies in the first few.
constexpr double first_cycle = 5;
constexpr double last_cycle = 50;

template <class Test>
bool all_measured(const Column& column, Test test) {
  return std::ranges::all_of(column.numbers, [&](double x) { return !std::isfinite(x) || test(x); });
}

template <class Words>
bool has_cell_among(const Column& column, const Words& words) {
  return std::ranges::any_of(
      column.texts, [&](const std::string& text) { return vocabulary::has(words, lower_case(text)); });
}

bool fills_range_of_cycles(const Column& column) {
  return all_measured(column, [](double x) { return x >= 12 && x <= 45; }) &&
         !all_measured(column, [](double x) { return x < 33; }) &&
         !all_measured(column, [](double x) { return x == std::floor(x); });
}

/// One side's censoring, seen so that "beyond" always means "less".
class Side {
 public:
  Side(const Column& column, Censoring side, Values numbers) : sign_(side == Censoring::below ? 1 : -1) {
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      const double x = numbers[row];
      if (std::isnan(x)) continue;
      if (column.censoring(row) == Censoring::none) {
        measured_.push_back(sign_ * x);
      } else if (column.censoring(row) == side && std::isinf(x)) {
        has_bare_cells_ = true;
      } else if (column.censoring(row) == side) {
        ++cells_at_limit_[sign_ *
                          (side == Censoring::below && x > 0 ? 2 * x : x)];  // Its number is half of it.
      }
    }
    std::ranges::sort(measured_);
    rows_ = numbers.size();
  }

  /// Empty if every censored cell already ranks beyond every measured value, and all alike.
  [[nodiscard]] std::optional<CommonLimit> common_limit() const {
    std::size_t cells = 0;
    for (auto stated = cells_at_limit_.rbegin(); stated != cells_at_limit_.rend(); ++stated) {
      const double limit = stated->first;
      cells += stated->second;
      const std::size_t beyond = std::ranges::lower_bound(measured_, limit) - measured_.begin();
      // A diluted sample or two must not erase the values of many others.
      if (cells <= std::max<std::size_t>(2, rows_ / 50) && beyond > 3 * cells) continue;
      const bool is_halved = sign_ > 0 && limit > 0;
      const bool is_tied = !is_halved && std::ranges::binary_search(measured_, limit);
      if (beyond == 0 && !is_tied && !has_bare_cells_ && std::next(stated) == cells_at_limit_.rend()) break;
      const double step = step_beyond(limit, measured_.empty() ? limit : measured_.back());
      return CommonLimit{sign_ * limit, is_halved ? limit / 2 : coarsely(sign_ * (limit - step), 10 * step)};
    }
    return std::nullopt;
  }

 private:
  double sign_;
  std::vector<double> measured_;
  std::map<double, std::size_t> cells_at_limit_;
  bool has_bare_cells_ = false;
  std::size_t rows_ = 0;
};

}  // namespace

Undetected side_of_undetected(const Column& column) {
  const auto names_cycles = [](const std::string& name) { return has_word(name, vocabulary::cycle_words); };
  if (names_cycles(column.name) || std::ranges::any_of(column.aliases, names_cycles)) {
    if (!all_measured(column, [](double x) { return x <= last_cycle; })) return Undetected::below;
    // Otherwise it may be a difference of cycles, taken either way round.
    const bool fits = all_measured(column, [](double x) { return x >= first_cycle; });
    const bool has_late_cycle = !all_measured(column, [](double x) { return x < 20; });
    return fits && (has_late_cycle || all_measured(column, [](double) { return false; }))
               ? Undetected::above
               : Undetected::unknown;
  }
  if (!fills_range_of_cycles(column)) return Undetected::below;
  if (has_cell_among(column, vocabulary::no_cycle)) return Undetected::above;
  const bool speaks_of_a_limit = std::ranges::any_of(column.texts, [](const std::string& text) {
    return read_cell(text).censoring == Censoring::below &&
           !vocabulary::has(vocabulary::undetected, lower_case(text));
  });
  return speaks_of_a_limit ? Undetected::below : Undetected::unknown;
}

bool has_zero_for_no_cycle(const Column& column) {
  return all_measured(column, [](double x) { return x == 0 || (x >= 2 * first_cycle && x <= last_cycle); }) &&
         !all_measured(column, [](double x) { return x != 0; }) &&
         !all_measured(column, [](double x) { return x < 20; }) &&
         has_word(column.name, vocabulary::cycle_words);
}

void hold_to_limit(const Column& column, Censoring side, CommonLimit limit, std::vector<double>& numbers) {
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    double& x = numbers[row];
    const bool is_beyond = side == Censoring::below ? x < limit.limit : x > limit.limit;
    if (is_beyond || (x == limit.limit && column.censoring(row) == side)) x = limit.stand_in;
  }
}

MarkerReading hold_to_common_limits(const Column& column, std::vector<double>& numbers,
                                    std::vector<std::string>& notes) {
  MarkerReading reading;
  for (const Censoring side : {Censoring::below, Censoring::above}) {
    if (std::ranges::count(column.censoring_of_text, side) == 0) continue;
    const bool is_lower = side == Censoring::below;
    const std::optional<CommonLimit> limit = Side(column, side, numbers).common_limit();
    if (!limit) continue;
    (is_lower ? reading.lower : reading.upper) = limit;
    hold_to_limit(column, side, *limit, numbers);
    notes.push_back(
        fmt::format("{0} is held to one common limit, {1}: every value {2} it, measured or not, is taken as "
                    "{3}. Otherwise a "
                    "difference in limits could pass for a difference between the classes.",
                    in_quotes(column.name), limit->limit, is_lower ? "below" : "above", limit->stand_in));
  }
  return reading;
}

}  // namespace rocsmith
