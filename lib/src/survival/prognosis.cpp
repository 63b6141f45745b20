#include "rocsmith/survival/prognosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/rounding.hpp"
#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

constexpr std::size_t few_events = 5;

/// In an order that the rows' own does not affect. Times that differ only by rounding, as 0.1 + 0.2 and 0.3
/// do, are made equal.
std::vector<FollowedSubject> in_time_order(std::vector<FollowedSubject> subjects) {
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    if (!(subjects[i].time >= 0) || !std::isfinite(subjects[i].time) || !std::isfinite(subjects[i].marker))
      throw InputError(
          fmt::format("subject {} needs a finite marker value, and a finite time of 0 or more", i + 1));
  }
  if (std::ranges::none_of(subjects, &FollowedSubject::event))
    throw InputError("no subject with a time and a marker value had the event");
  std::ranges::sort(subjects, {}, [](const FollowedSubject& each) {
    return std::tuple(each.time, each.event, each.marker);
  });
  for (std::size_t i = 1; i < subjects.size(); ++i) {
    if (subjects[i].time - subjects[i - 1].time <= 1e-12 * subjects[i].time)
      subjects[i].time = subjects[i - 1].time;
  }
  return subjects;
}

/// From 0, in at most eight steps of 1, 2 or 5 times a power of ten.
std::vector<double> round_times(double longest) {
  constexpr double most_steps = 8;
  if (longest < 1e-300) return {0};
  const double exponent = std::floor(std::log10(longest / most_steps));
  // Dividing by a power of ten gives 0.3 where multiplying by its inverse would not.
  const auto time_of = [&](int units) {
    return exponent < 0 ? units / std::pow(10, -exponent) : units * std::pow(10, exponent);
  };
  int step = 10;
  for (const int smaller : {5, 2, 1}) step = time_of(smaller) * most_steps >= longest ? smaller : step;
  std::vector<double> times;
  for (int units = 0; time_of(units) <= longest; units += step) times.push_back(time_of(units));
  return times;
}

Estimate wald_estimate(const std::optional<CoxEstimate>& cox, double z) {
  if (!cox) {
    return Estimate::unknown(
        "one side has no event while the other is still at risk, so the ratio is 0 or infinite");
  }
  return {cox->log_ratio, cox->se, cox->log_ratio - z * cox->se, cox->log_ratio + z * cox->se,
          two_sided_p(cox->log_ratio / cox->se)};
}

Estimate exponentiated(Estimate figure) {
  for (std::optional<double>* value : {&figure.estimate, &figure.lower, &figure.upper}) {
    if (*value) *value = std::exp(**value);
  }
  if (figure.se && figure.estimate) *figure.se *= *figure.estimate;
  return figure;
}

void allow_for_search(Prognosis& result, const CutoffSearch& search, const std::optional<CoxEstimate>& cox,
                      double z) {
  // Searching must never look more convincing than having fixed the same cut-off in advance.
  if (result.log_rank.p) result.log_rank.p = std::max(*result.log_rank.p, search.p);
  if (!cox) return;
  const Estimate wide = wald_estimate(cox, std::max(z, search.critical_value));
  result.log_hazard_ratio = {
      wide.estimate, wide.se,
      wide.lower,    wide.upper,
      std::nullopt,  "the interval is widened for the choice of cut-off; the test is log_rank.p"};
}

}  // namespace

Prognosis prognosis(const SurvivalSample& sample, const PrognosisOptions& options,
                    const Execution& execution) {
  if (!std::ranges::all_of(options.times, [](double time) { return time >= 0 && std::isfinite(time); }))
    throw InputError("--times must be finite, and 0 or more");
  const std::vector<FollowedSubject> subjects = in_time_order(sample.subjects);
  Prognosis result;
  result.marker = sample.marker;
  result.level = confidence_level(options.level);
  result.times = options.times.empty() ? round_times(subjects.back().time) : options.times;
  result.is_own_cutoff = !options.cutoff && sample.own_cutoff;
  if (const auto given = options.cutoff ? options.cutoff : sample.own_cutoff) {
    result.cutoff = *given;
  } else {
    result.search =
        search_cutoff(subjects, result.level, RandomStream(options.seed).fork("cut-off"), execution);
    result.cutoff = result.search->cutoff;
  }

  std::vector<double> values(subjects.size());
  std::ranges::transform(subjects, values.begin(), &FollowedSubject::marker);
  result.cutoff_digits = digits_to_divide(result.cutoff, values);
  const double z = critical_value(result.level);
  std::array<std::vector<FollowedSubject>, 2> sides;
  for (const FollowedSubject& subject : subjects)
    sides.at(subject.marker > result.cutoff ? 1 : 0).push_back(subject);
  if (sides[0].empty() || sides[1].empty()) {
    const auto [least, greatest] = std::ranges::minmax(subjects, {}, &FollowedSubject::marker);
    throw InputError(fmt::format("the cut-off {} leaves one side empty: {} runs from {} to {}", result.cutoff,
                                 sample.marker, least.marker, greatest.marker));
  }
  result.curves = {KaplanMeier(sides[0], z), KaplanMeier(sides[1], z)};
  if (const std::size_t fewest = std::min(result.curves[0].events(), result.curves[1].events());
      fewest < few_events) {
    result.notes.push_back(fmt::format(
        "One side has {}. With so few, the interval and the p-value are rough.", count_of(fewest, "event")));
  }

  const std::vector<RiskSet> sets = risk_sets(subjects, result.cutoff);
  const std::optional<CoxEstimate> cox = cox_estimate(sets);
  result.log_rank = log_rank_test(sets);
  result.log_hazard_ratio = wald_estimate(cox, z);
  result.unadjusted_log_rank_p = result.log_rank.p;
  result.unadjusted_hazard_ratio = exponentiated(result.log_hazard_ratio);
  if (result.search) allow_for_search(result, *result.search, cox, z);
  result.hazard_ratio = exponentiated(result.log_hazard_ratio);
  return result;
}

}  // namespace rocsmith
