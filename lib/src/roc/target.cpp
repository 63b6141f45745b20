#include "rocsmith/roc/target.hpp"

#include <fmt/format.h>

#include <array>

#include "core/registry.hpp"
#include "core/require.hpp"
#include "roc/measures.hpp"

namespace rocsmith {
namespace {

struct MeasureName {
  Measure measure;
  std::string_view name;
  std::string_view heading;
  std::string_view description;
};

// In the order of the enumeration.
constexpr std::array<MeasureName, 6> measures{{
    {Measure::auc, "auc", "AUC", "AUC"},
    {Measure::pauc, "pauc", "pAUC", "pAUC over FPF {1:g} to {0:g}"},
    {Measure::tpf, "tpf", "TPF", "TPF at FPF {0:g}"},
    {Measure::specificity, "specificity", "Spec.", "specificity at sensitivity {2:g}"},
    {Measure::pauc_sensitivity, "pauc-sensitivity", "pAUC(se)", "pAUC over sensitivity {2:g} to {3:g}"},
    {Measure::youden, "youden", "Youden", "Youden's index"},
}};

const MeasureName& row_of(Measure measure) { return measures.at(static_cast<std::size_t>(measure)); }

Measure default_measure(const TargetOptions& options) {
  if (options.sensitivity_to) return Measure::pauc_sensitivity;
  if (options.sensitivity) return Measure::specificity;
  if (options.fpf_from) return Measure::pauc;
  return options.fpf ? Measure::tpf : Measure::auc;
}

}  // namespace

std::optional<RocWindow> window_of(Measure measure, const OperatingRange& range) {
  switch (measure) {
    case Measure::auc:
      return RocWindow{0, 1};
    case Measure::pauc:
      return RocWindow{range.fpf_from, range.fpf};
    case Measure::tpf:
      return RocWindow{range.fpf, range.fpf};
    case Measure::specificity:
      return RocWindow{1 - range.sensitivity, 1 - range.sensitivity, true};
    case Measure::pauc_sensitivity:
      return RocWindow{1 - range.sensitivity_to, 1 - range.sensitivity, true};
    case Measure::youden:
      break;
  }
  return std::nullopt;
}

double measure_in(const RocWindow& window, const Scores& scores) {
  if (window.mirrored) return measure_in({window.from, window.to}, MirroredScores(scores).view());
  if (window.is_point()) return tpf_at(scores, window.to);
  return window.is_whole() ? auc(scores) : partial_auc(scores, window.from, window.to);
}

double measure_of(Measure measure, const OperatingRange& range, const Scores& scores) {
  const auto window = window_of(measure, range);
  return window ? measure_in(*window, scores) : youden_index(scores);
}

std::string_view name_of(Measure measure) { return row_of(measure).name; }

Measure measure_named(std::string_view name) { return find_entry(measures, name, "target").measure; }

std::vector<std::string> measure_names() { return names_in(measures); }

std::string_view heading_of(Measure measure) { return row_of(measure).heading; }

std::string describe(Measure measure, const OperatingRange& range) {
  return fmt::format(fmt::runtime(row_of(measure).description), range.fpf, range.fpf_from, range.sensitivity,
                     range.sensitivity_to);
}

std::size_t Target::place_of(Measure shown_measure) const {
  return std::ranges::find(shown, shown_measure) - shown.begin();
}

std::vector<double> Target::all_of(const Scores& scores) const {
  std::vector<double> values;
  values.reserve(shown.size());
  for (const Measure each : shown) values.push_back(measure_of(each, range, scores));
  return values;
}

Target resolve_target(const TargetOptions& options, const std::vector<Measure>& optimised, bool lone_method) {
  Target target;
  target.measure = lone_method && !optimised.empty() ? optimised.front() : default_measure(options);
  if (options.target) target.measure = measure_named(*options.target);
  if (options.target && target.measure == Measure::pauc && options.sensitivity && optimised.empty()) {
    target.measure = Measure::pauc_sensitivity;
  }
  const auto is_shown = [&](Measure measure) { return target.place_of(measure) < target.shown.size(); };
  if (!is_shown(target.measure)) target.shown.push_back(target.measure);
  for (const Measure measure : optimised) {
    if (!is_shown(measure)) target.shown.push_back(measure);
  }
  if (options.sensitivity && !is_shown(Measure::specificity) && !is_shown(Measure::pauc_sensitivity)) {
    throw InputError("--sensitivity has no effect here: it belongs to specificity and pauc-sensitivity");
  }
  if (options.sensitivity_to && !is_shown(Measure::pauc_sensitivity)) {
    throw InputError("--sensitivity-to has no effect here: it belongs to pauc-sensitivity");
  }

  OperatingRange& range = target.range;
  target.fpf_chosen = options.fpf.has_value();
  range.fpf = options.fpf.value_or(range.fpf);
  range.fpf_from = options.fpf_from.value_or(range.fpf_from);
  range.sensitivity = options.sensitivity.value_or(range.sensitivity);
  range.sensitivity_to = options.sensitivity_to.value_or(range.sensitivity_to);
  require(range.fpf > 0 && range.fpf <= 1, "--fpf is a fraction above 0 and at most 1 (write 10% as 0.1)",
          range.fpf);
  require(range.fpf < 1 || target.measure != Measure::tpf, "--fpf must be below 1 for a TPF", range.fpf);
  require(range.fpf_from >= 0 && range.fpf_from < range.fpf, "--fpf-from must be at least 0 and below --fpf",
          range.fpf_from);
  require(range.sensitivity > 0 && range.sensitivity <= 1,
          "--sensitivity is a fraction above 0 and at most 1 (write 90% as 0.9)", range.sensitivity);
  require(!is_shown(Measure::pauc_sensitivity) ||
              (range.sensitivity_to > range.sensitivity && range.sensitivity_to <= 1),
          "--sensitivity-to must be above --sensitivity and at most 1", range.sensitivity_to);
  return target;
}

}  // namespace rocsmith
