#include "rocsmith/model/term.hpp"

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"
#include "kernels/order.hpp"
#include "roc/spread.hpp"

namespace rocsmith {
namespace {

/// Quantiles are stored to two digits, for which this many values of a class are plenty.
constexpr std::size_t most_values = 4096;
constexpr std::size_t fewest_for_usual = 20;
constexpr std::size_t fewest_in_batch = 5;

/// Evenly spaced through the rows.
std::vector<double> some_measured(Values values) {
  std::vector<double> some;
  some.reserve(std::min(values.size(), most_values));
  const std::size_t step = values.size() / most_values + 1;
  for (std::size_t i = 0; i < values.size(); i += step) {
    if (std::isfinite(values[i])) some.push_back(values[i]);
  }
  return some;
}

/// Zero is the same in any unit, so it says nothing here.
std::optional<std::array<double, 2>> usual_range(std::array<std::vector<double>, 2> classes) {
  std::array<double, 2> usual{HUGE_VAL, -HUGE_VAL};
  std::size_t count = 0;
  for (std::vector<double>& values : classes) {
    std::erase(values, 0.0);
    if (values.empty()) continue;
    count += values.size();
    const std::size_t tail = values.size() / 10;
    usual = {std::min(usual[0], kernels::select_descending(values, values.size() - 1 - tail)),
             std::max(usual[1], kernels::select_descending(values, tail))};
  }
  if (count < fewest_for_usual) return std::nullopt;
  return usual;
}

/// Chernoff's bound on the chance of `count` or more of `size`, if each has the chance `share`.
double binomial_tail_bound(double count, double size, double share) {
  const double seen = count / size;
  if (seen <= share) return 1;
  const double rest = seen < 1 ? (1 - seen) * std::log((1 - seen) / (1 - share)) : 0;
  return std::exp(-size * (seen * std::log(seen / share) + rest));
}

}  // namespace

bool TrainingRange::is_impossible(double value) const {
  return value < 0 && std::isfinite(value) &&
         (value < least_possible || (value < plausible[0] && std::ranges::count(negative_codes, value) > 0));
}

bool is_on_signed_scale(const Sample& sample) {
  constexpr Index fewest = 5;
  Index with_negatives = 0;
  for (Index j = 0; j < sample.marker_count(); ++j) {
    const Values values = column(sample.markers(), j);
    with_negatives +=
        kernels::finite_extent(values.first(std::min(values.size(), most_values))).least < 0 ? 1 : 0;
  }
  return with_negatives >= fewest && 2 * with_negatives > sample.marker_count();
}

TrainingRange learn_range(Values values, Index cases, bool logged, bool on_signed_scale) {
  const std::array classes{some_measured(values.first(cases)), some_measured(values.subspan(cases))};
  std::vector<double> both = classes[0];
  both.insert(both.end(), classes[1].begin(), classes[1].end());
  if (both.empty()) return {};
  const auto [least, greatest] = kernels::finite_extent(values);
  if (least == 0 && greatest == 1 && std::ranges::all_of(both, [](double x) { return x == 0 || x == 1; }))
    return {.plausible = {0, 1}, .least_possible = 0};

  // Twice as far again from the median as any training value. An amount may also fall tenfold, but not to
  // zero.
  const double span = 10 * step_beyond(least, greatest);
  const double median = kernels::median(both);
  const double low = least - std::max(2 * (median - least), span / 2);
  // A skewed amount's next extreme can be several times its last.
  const double stretch = least >= 0 && median > 0 ? std::min(greatest / median, 10.0) : 1;
  const double high = std::max(greatest + std::max(2 * (greatest - median), span / 2), greatest * stretch);
  TrainingRange range{{coarsely(least >= 0 ? std::max(low, least / 10) : low, span), coarsely(high, span)},
                      usual_range(classes)};
  if (range.usual) {
    const auto [from, to] = *range.usual;
    range.usual = {coarsely(from, to - from), coarsely(to, to - from)};
  }
  const Moments spread = moments(both);
  if (!logged &&
      !(least >= 0 && both.size() >= fewest_for_usual && (spread.mean > 5 * spread.sd || skewness(both) > 1)))
    return range;
  // Zeros suggest that a background was subtracted, which can leave a small negative value.
  std::erase(both, 0.0);
  const double slack = on_signed_scale               ? greatest
                       : least == 0 && !both.empty() ? kernels::median(both) / 4
                                                     : 0;
  range.least_possible = 0 - coarsely(slack);
  return range;
}

TrainingRange range_from_moments(double mean, double sd, bool logged) {
  const auto at = [&](double sds) {
    const double value = logged ? std::exp(mean + sds * sd) : mean + sds * sd;
    return std::clamp(value, -largest_marker_value, largest_marker_value);
  };
  // A skewed marker that is not logged has values many SDs above its mean.
  return {.plausible = {logged ? 0 : at(-8), at(logged ? 8 : 30)},
          .least_possible = logged ? std::optional(0.0) : std::nullopt};
}

bool suggests_other_units(const TrainingRange& range, Values batch, std::size_t markers) {
  // In most batches most values are usual ones, which settles it without a sort.
  if (const auto& usual = range.usual; usual && batch.size() < most_values) {
    const auto is_usual = [&](double x) {
      return x != 0 && x >= (*usual)[0] && x <= (*usual)[1] && !range.is_far(x) && !range.is_impossible(x);
    };
    if (2 * std::ranges::count_if(batch, is_usual) > std::ssize(batch)) return false;
  }
  std::vector<double> values = some_measured(batch);
  std::erase_if(values, [&](double x) { return x == 0 || range.is_impossible(x); });
  if (values.size() < fewest_in_batch) return false;
  const auto far = std::ranges::count_if(values, [&](double x) { return range.is_far(x); });
  if (2 * far > std::ssize(values) && far >= static_cast<std::ptrdiff_t>(fewest_in_batch)) return true;
  if (!range.usual) return false;

  // Another population may lie to one side too. Other units also move the middle twofold, or by a whole
  // range.
  const double low = (*range.usual)[0];
  const double high = (*range.usual)[1];
  const double median = kernels::median(values);
  const bool is_scaled =
      low > 0 && median > 0 && std::abs(std::log(median) - std::log(low * high) / 2) > std::log(2);
  const bool is_shifted = median > high + (high - low) || median < low - (high - low);
  if ((median >= low && median <= high) || !(is_scaled || is_shifted)) return false;
  const auto beyond =
      std::ranges::count_if(values, [&](double x) { return median > high ? x > high : x < low; });
  // A tenth of the training values lie there, but that share was itself estimated, perhaps from few.
  constexpr double ordinary_share = 0.3;
  return binomial_tail_bound(static_cast<double>(beyond), static_cast<double>(values.size()),
                             ordinary_share) < 1e-3 / static_cast<double>(markers);
}

}  // namespace rocsmith
