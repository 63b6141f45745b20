#include "validate/verdict.hpp"

#include <fmt/ranges.h>

#include "roc/intervals.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

double target_of(const Comparison& comparison, std::size_t method) {
  return comparison.methods[method]
      .pooled[comparison.target.place_of(comparison.target.measure)]
      .estimate.value();
}

std::optional<std::size_t> top_formula(const Comparison& comparison, bool with_curves) {
  std::optional<std::size_t> top;
  for (std::size_t k = 0; k < comparison.methods.size(); ++k) {
    const MethodResult& method = comparison.methods[k];
    if (method.fit && method.has_curves == with_curves &&
        (!top || target_of(comparison, k) > target_of(comparison, *top)))
      top = k;
  }
  return top;
}

/// Chosen without a look at the results, so that its test needs no adjustment.
std::optional<std::size_t> leading_panel(const Comparison& comparison) {
  const std::vector<MethodResult>& methods = comparison.methods;
  auto found = std::ranges::find(methods, "auto", &MethodResult::method);
  if (found == methods.end() && !methods[comparison.reference].picks_one_marker) return comparison.reference;
  if (found == methods.end()) found = std::ranges::find(methods, false, &MethodResult::picks_one_marker);
  return found != methods.end() ? std::optional<std::size_t>(found - methods.begin()) : std::nullopt;
}

bool beats_chance(const Comparison& comparison, const Clusters& clusters) {
  if (comparison.permutation_p)
    return *comparison.permutation_p <= 1 - comparison.level.value_or(default_level);
  const auto window = window_of(comparison.target.measure, comparison.target.range);
  return comparison.winner_corrected.lower >
         (window ? chance_value(*window, window->mirrored ? clusters.with_cases() : clusters.with_controls())
                 : 0);
}

std::string on_combining(const Comparison& comparison, const Comparison::Contrast& contrast) {
  const std::string& panel = comparison.methods[contrast.method].name;
  if (contrast.is_earned()) return fmt::format("A panel ({}) beats the best single marker.", panel);
  return fmt::format(fmt::runtime(contrast.gain.upper < 0
                                      ? "A panel ({}) does worse than the best single marker."
                                      : "A panel ({}) is not detectably better than the best single marker."),
                     panel);
}

/// Judged by the reference, which was named beforehand.
std::string on_added_value(const Comparison& comparison) {
  const Estimate& gain =
      comparison.methods[comparison.reference].added[comparison.target.place_of(comparison.target.measure)];
  const std::string base = list_of(comparison.base, 5);
  if (gain.lower > 0) return fmt::format("They add to {}.", base);
  const bool is_associated = comparison.nested_tests.front().p.value_or(1) < 1 - comparison.level.value();
  return is_associated ? fmt::format(
                             "They carry information beyond {}, but the gain on held-out subjects is too "
                             "small to be sure of.",
                             base)
                       : fmt::format("But they add nothing detectable to {}.", base);
}

/// The other panels against the reference. A single marker and curves have their own questions.
std::vector<std::string> on_methods(const Comparison& comparison, double alpha) {
  std::vector<std::string> better;
  std::vector<std::string> worse;
  std::vector<std::string> level;
  for (std::size_t k = 0; k < comparison.methods.size(); ++k) {
    const MethodResult& method = comparison.methods[k];
    const bool is_answered = (comparison.combining && k == comparison.combining->against) ||
                             (comparison.bending && k == comparison.bending->method) ||
                             (comparison.combining && k == comparison.combining->method &&
                              comparison.reference == comparison.combining->against);
    if (k == comparison.reference || is_answered) continue;
    (method.p_holm.value_or(1) >= alpha                                       ? level
     : target_of(comparison, k) > target_of(comparison, comparison.reference) ? better
                                                                              : worse)
        .push_back(method.name);
  }
  const std::string& reference = comparison.methods[comparison.reference].name;
  std::vector<std::string> sentences;
  if (!better.empty()) sentences.push_back(fmt::format("Better than {}: {}.", reference, list_of(better)));
  if (!worse.empty()) sentences.push_back(fmt::format("Worse than {}: {}.", reference, list_of(worse)));
  if (!level.empty())
    sentences.push_back(fmt::format("There is no detectable difference between {} and {}{}.", reference,
                                    level.size() > 1 ? "any of " : "", list_of(level)));
  return sentences;
}

std::string verdict_on(const Comparison& comparison) {
  const std::string measure = describe(comparison.target.measure, comparison.target.range);
  const std::string& winner = comparison.methods[comparison.winner].name;
  if (!comparison.level)
    return fmt::format(
        "Without intervals there is no verdict. The highest {} is that of {}, which may be luck.", measure,
        winner);
  if (!comparison.beats_chance)
    return fmt::format("No method is detectably better than chance on {}, so these data support no formula.",
                       measure);

  std::vector<std::string> sentences{fmt::format("On {}, the markers do better than chance.", measure)};
  if (!comparison.base.empty() && comparison.sets.empty()) sentences.push_back(on_added_value(comparison));
  if (comparison.combining) sentences.push_back(on_combining(comparison, *comparison.combining));
  std::ranges::move(on_methods(comparison, 1 - *comparison.level), std::back_inserter(sentences));
  if (comparison.bending)
    sentences.emplace_back(comparison.bending->is_earned()
                               ? "Curves beat every straight formula."
                               : "Curves gain nothing detectable over a straight formula.");
  if (const MethodResult* best = comparison.best_formula(); best != nullptr && comparison.methods.size() > 1)
    sentences.push_back(fmt::format("The formula to use is that of {}.", best->name));
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace

const MethodResult* Comparison::best_formula() const {
  if (bending && bending->is_earned()) return &methods[bending->method];
  const auto top = top_formula(*this, false) ? top_formula(*this, false) : top_formula(*this, true);
  return top ? &methods[*top] : nullptr;
}

void add_verdict(Comparison& comparison, const Clusters& clusters,
                 const std::optional<Uncertainty>& uncertainty) {
  const auto contrast = [&](std::optional<std::size_t> method,
                            std::optional<std::size_t> against) -> std::optional<Comparison::Contrast> {
    if (!method || !against) return std::nullopt;
    return {{*method, *against,
             uncertainty ? uncertainty->difference(
                               *method, *against)[comparison.target.place_of(comparison.target.measure)]
                         : Estimate{target_of(comparison, *method) - target_of(comparison, *against)}}};
  };
  if (const auto single = std::ranges::find(comparison.methods, true, &MethodResult::picks_one_marker);
      single != comparison.methods.end())
    comparison.combining = contrast(leading_panel(comparison), single - comparison.methods.begin());
  comparison.bending = contrast(top_formula(comparison, true), top_formula(comparison, false));
  comparison.beats_chance = beats_chance(comparison, clusters);
  comparison.verdict = verdict_on(comparison);
}

}  // namespace rocsmith
