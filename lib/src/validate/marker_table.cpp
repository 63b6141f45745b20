#include "rocsmith/validate/marker_table.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/rounding.hpp"
#include "kernels/order.hpp"
#include "roc/intervals.hpp"
#include "roc/measures.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/model/fit.hpp"
#include "search/likelihood/logistic_regression.hpp"

namespace rocsmith {
namespace {

double weighted_median(const ClassScores& scores) {
  if (scores.weights.empty()) return kernels::median(scores.values);
  const double half = scores.mass() / 2;
  return std::midpoint(score_exceeding(scores, with_slack(half)), score_exceeding(scores, half - 1e-9));
}

void read_curve(MarkerRow& row, const RocCurve& curve, double fpf) {
  const std::size_t point = curve.point_at_fpf(fpf);
  const RocCurve::Point& at = curve.points()[point];
  const RocCurve::Point& next = curve.points()[std::min(point + 1, curve.points().size() - 1)];
  const double past = std::max(0.0, fpf * curve.controls() - at.false_positives);
  const double along = past > 1e-9 ? past / (next.false_positives - at.false_positives) : 0;
  row.achieved_fpf = at.false_positives / curve.controls();
  row.interpolated_tpf = std::lerp(at.true_positives, next.true_positives, along) / curve.cases();
}

void add_adjustments(MarkerTable& table) {
  for (std::size_t m = 0; m < table.target.shown.size(); ++m) {
    std::vector<std::optional<double>> p;
    for (const MarkerRow& row : table.markers) {
      const bool guarded =
          table.target.shown[m] == Measure::auc && table.markers.size() > 1 && row.figures[m].p;
      p.push_back(guarded ? std::max(row.figures[m].p, row.p_rank) : row.figures[m].p);
    }
    const auto holm = adjusted_where_known(p, holm_adjusted);
    const auto false_discovery = adjusted_where_known(p, benjamini_hochberg_adjusted);
    for (std::size_t j = 0; j < p.size(); ++j) {
      table.markers[j].p_holm.push_back(holm[j]);
      table.markers[j].p_benjamini_hochberg.push_back(false_discovery[j]);
    }
  }
  for (MarkerRow& row : table.markers)
    row.seems_reversed =
        row.figures[0].upper.value_or(1) < 0.5 && row.p_holm[0].value_or(0) < 1 - table.level;
  std::vector<std::optional<double>> p;
  for (const PairedTest& pair : table.pairs)
    p.push_back(pair.differences[table.target.place_of(table.target.measure)].p);
  table.pairs_p_holm = adjusted_where_known(p, holm_adjusted);
}

void add_notes(MarkerTable& table, const Sample& sample) {
  std::vector<std::string> reversed;
  for (const MarkerRow& row : table.markers) {
    if (row.seems_reversed) reversed.push_back(row.name);
  }
  if (!reversed.empty()) {
    table.notes.push_back(
        fmt::format("These seem to run the other way, with an AUC detectably below 0.5: {}. --lower names "
                    "the markers in which "
                    "a low value means case.",
                    list_of(reversed, 12)));
  }
  if (table.direction_learned) {
    table.notes.emplace_back(
        "Each direction was chosen from these data, so no AUC is below 0.5 and the estimates of weak markers "
        "are too high. "
        "The p-values against chance allow for that; the tests between markers take the directions as "
        "given.");
  }
  if (std::ranges::any_of(table.markers, [&](const MarkerRow& row) {
        return row.cases + row.controls < static_cast<std::size_t>(sample.rows());
      })) {
    table.notes.emplace_back(
        "Each marker is judged on the rows that have it, and a pair on the rows that it shares. --missing "
        "drop "
        "judges all on the same rows.");
  }
  if (const std::string note = shortfall_note(table.cutoff, Clusters(sample));
      !note.empty() && !table.cutoffs_given)
    table.notes.push_back(note);
}

void give_cutoffs(MarkerTable& table, const Sample& sample, const MarkerTableOptions& options) {
  table.cutoffs_given = true;
  if (options.cutoff.assure || options.cutoff.cost)
    throw InputError("--assure and --cost have no effect with a given --cutoff");
  std::vector<bool> has_one(table.markers.size());
  for (const auto& [name, value] : options.given_cutoffs) {
    const Index j = name.empty() ? 0 : find_marker(sample.names(), name);
    if (has_one[j])
      throw InputError(fmt::format("--cutoff gives {} two cut-offs", in_quotes(sample.names()[j])));
    has_one[j] = !name.empty() || has_one.size() == 1;
    table.markers[j].threshold = value;
  }
  if (const auto lacking = std::ranges::find(has_one, false); lacking != has_one.end()) {
    throw InputError(fmt::format(
        "--cutoff needs one for each marker, as in --cutoff {}. Or choose the markers with --markers.",
        in_quotes(sample.names()[lacking - has_one.begin()] + "=37,...")));
  }
}

Breakdown break_down_marker(const Sample& sample, Index j, const MarkerTable& table,
                            const MarkerTableOptions& options, const Execution& execution) {
  const MarkerRow& marker = table.markers[j];
  const double sign = marker.lower_means_case ? -1 : 1;
  TestResults results{{sample.markers().col(j)}};
  Vector& scores = results.scores[0];
  if (!scores.allFinite()) {
    const Sample own = measured_part(sample, std::array{j}).value();
    for (Index row = 0, next = 0; row < scores.size(); ++row) {
      if (!std::isnan(scores[row])) scores[row] = own.markers()(next++, 0);
    }
  }
  scores *= sign;
  results.calls = {(scores.array() > sign * marker.threshold).cast<double>()};
  return break_down(sample, results, options.columns, table.target.range, table.level, options.seed,
                    execution);
}

/// Judges markers on rows that lack none of them.
class Judge {
 public:
  Judge(const Sample& sample, const MarkerTableOptions& options, const MarkerTable& table)
      : sample_(sample),
        options_(options),
        table_(table),
        tests_(sample, table.target, options.inference, options.seed) {}

  [[nodiscard]] const ScoreTests& tests() const { return tests_; }

  ScoreAnalysis fill_row(MarkerRow& row, Vector values, const Execution& execution) const {
    const Clusters& clusters = tests_.clusters();
    const Scores scores = by_class(sample_, values);
    row.cases = scores.cases.size();
    row.controls = scores.controls.size();
    row.has_few_subjects = has_few_subjects(clusters);
    row.case_median = weighted_median(scores.cases);
    row.control_median = weighted_median(scores.controls);
    row.logistic = logistic_slope(scores, clusters, tests_.level(), execution);
    if (options_.learn_direction) row.lower_means_case = auc(scores) < 0.5;
    if (row.lower_means_case) values = -values;

    ScoreAnalysis analysis = tests_.analyse(scores, options_.learn_direction, execution);
    row.figures = analysis.figures;
    const RocCurve curve(scores);
    row.p_rank = rank_test(scores, curve, clusters);
    read_curve(row, curve, table_.target.range.fpf);
    const CutoffPlan& plan = table_.cutoff;
    Cutoff cutoff = table_.cutoffs_given ? Cutoff{row.lower_means_case ? -row.threshold : row.threshold}
                                         : choose_cutoff(curve, plan.rule);
    if (plan.assure) {
      const std::vector<Index> rows = assurance_rows(
          plan, clusters, sample_.cases(), plan.subjects_in(clusters), 0, RandomStream(options_.seed));
      cutoff.threshold = assured_threshold(plan, gather(view(values), rows));
    }
    row.threshold = row.lower_means_case ? 0 - cutoff.threshold : cutoff.threshold;
    row.threshold_digits = digits_to_divide(cutoff.threshold, view(values));
    row.equally_good = cutoff.equally_good;
    row.accuracy = accuracy_at(scores, cutoff.threshold, clusters, tests_.level(),
                               population_of(table_.prevalence, options_.cutoff.is_cohort));
    return analysis;
  }

 private:
  const Sample& sample_;
  const MarkerTableOptions& options_;
  const MarkerTable& table_;
  ScoreTests tests_;
};

/// Markers that every row has share one Judge, and keep their analyses for the tests between them. The others
/// are analysed afresh on the rows that each test can use.
class TableMaker {
 public:
  TableMaker(const Sample& sample, const MarkerTableOptions& options, MarkerTable& table)
      : sample_(sample),
        options_(options),
        table_(table),
        judge_(sample, options, table),
        kept_(sample.marker_count()) {}

  [[nodiscard]] double level() const { return judge_.tests().level(); }

  void fill_row(Index j, const Execution& execution) {
    MarkerRow& row = table_.markers[j];
    row.name = sample_.names()[j];
    if (!sample_.has_gaps() || sample_.markers().col(j).allFinite()) {
      kept_[j] = judge_.fill_row(row, sample_.markers().col(j), execution);
      return;
    }
    const std::optional<Sample> own = measured_part(sample_, std::array{j});
    if (!own)
      throw InputError(fmt::format("marker {} has no value in one of the classes", in_quotes(row.name)));
    ScoreAnalysis analysis = Judge(*own, options_, table_).fill_row(row, own->markers(), execution);
    if (own->rows() == sample_.rows()) kept_[j] = std::move(analysis);
  }

  void forget(Index j) { kept_[j] = {}; }

  void test(PairedTest& pair, const Execution& execution) const {
    if (is_kept(pair.first) && is_kept(pair.second)) {
      pair.differences = judge_.tests().differences(kept_[pair.first], kept_[pair.second]);
    } else if (const auto shared = on_shared_rows(
                   {static_cast<Index>(pair.first), static_cast<Index>(pair.second)}, execution)) {
      pair.differences = shared->tests.differences(shared->analyses[0], shared->analyses[1]);
    } else {
      pair.differences.assign(table_.target.shown.size(),
                              Estimate::unknown("no case, or no control, has both markers"));
    }
  }

  [[nodiscard]] JointTest joint_test(const Execution& execution) const {
    std::vector<Index> all(kept_.size());
    std::iota(all.begin(), all.end(), 0);
    if (std::ranges::all_of(all, [&](Index j) { return is_kept(j); }))
      return judge_.tests().joint_test(kept_);
    const std::optional<Shared> shared = on_shared_rows(all, execution);
    return shared ? shared->tests.joint_test(shared->analyses)
                  : JointTest{.p = {}, .reason = "no case, or no control, has every marker"};
  }

 private:
  struct Shared {
    ScoreTests tests;
    std::vector<ScoreAnalysis> analyses;
  };

  [[nodiscard]] bool is_kept(std::size_t j) const { return !kept_[j].figures.empty(); }

  [[nodiscard]] std::optional<Shared> on_shared_rows(const std::vector<Index>& markers,
                                                     const Execution& execution) const {
    const std::optional<Sample> part = measured_part(sample_, markers);
    if (!part) return std::nullopt;
    Shared shared{ScoreTests(*part, table_.target, {level(), {}}, options_.seed), {}};
    for (Index k = 0; k < part->marker_count(); ++k) {
      const Vector values = part->markers().col(k) * (table_.markers[markers[k]].lower_means_case ? -1 : 1);
      shared.analyses.push_back(shared.tests.analyse(by_class(*part, values), false, execution));
    }
    return shared;
  }

  const Sample& sample_;
  const MarkerTableOptions& options_;
  MarkerTable& table_;
  Judge judge_;
  std::vector<ScoreAnalysis> kept_;
};

}  // namespace

std::optional<Sample> measured_part(const Sample& sample, std::span<const Index> markers) {
  std::optional<Sample> part = sample.complete_in(markers);
  if (!part || !part->has_gaps()) return part;
  return apply_rules(*part, learn_rules(*part, {}));
}

MarkerTable marker_table(const Sample& sample, const MarkerTableOptions& options,
                         const Execution& execution) {
  if (options.cutoff.rule_out || options.cutoff.rule_in)
    throw InputError("two thresholds need a fit or a comparison");
  if (options.learn_direction && !options.lower.empty())
    throw InputError("--lower has no effect with --direction learn");
  const auto count = static_cast<std::size_t>(sample.marker_count());
  if (options.reference && count < 2) throw InputError("--reference has no effect with one marker");
  MarkerTable table;
  table.target = resolve_target(options.target, options.cutoff.measures());
  table.cutoff = plan_cutoff(options.cutoff, table.target);
  table.direction_learned = options.learn_direction;
  table.prevalence = options.cutoff.prevalence;
  table.markers.resize(count);
  for (const std::string& name : options.lower)
    table.markers[find_marker(sample.names(), name)].lower_means_case = true;

  if (table.cutoff.assure && options.learn_direction)
    throw InputError("--assure needs directions that were not chosen from these rows: use --lower");
  if (!options.given_cutoffs.empty()) give_cutoffs(table, sample, options);
  table.weighted = !sample.weights().empty();
  TableMaker maker(sample, options, table);
  table.level = maker.level();
  const bool keeps_all = count <= most_markers_for_all_pairs;
  const std::size_t reference = options.reference ? find_marker(sample.names(), *options.reference) : count;
  for (std::size_t first = 0; first < count && (keeps_all || options.reference); ++first) {
    if (options.reference && first != reference) table.pairs.push_back({first, reference, {}});
    for (std::size_t second = first + 1; second < count && !options.reference; ++second)
      table.pairs.push_back({first, second, {}});
  }

  // With many markers, each one's influences are dropped as soon as it has been tested.
  const Execution quiet = execution.quiet();
  if (options.reference) maker.fill_row(static_cast<Index>(reference), quiet);
  execution.for_each("markers", count, [&](std::size_t j) {
    if (j == reference) return;
    maker.fill_row(static_cast<Index>(j), quiet);
    if (options.reference) maker.test(table.pairs[j < reference ? j : j - 1], quiet);
    if (!keeps_all) maker.forget(static_cast<Index>(j));
  });
  execution.for_each(options.reference ? 0 : table.pairs.size(),
                     [&](std::size_t k) { maker.test(table.pairs[k], quiet); });
  if (count > 1 && keeps_all) {
    table.joint = maker.joint_test(quiet);
  } else if (count > 1 && !options.reference) {
    table.notes.push_back(fmt::format(
        "Tests between markers are made for up to {}: choose some with --markers, or one with --reference.",
        most_markers_for_all_pairs));
  }
  execution.for_each("breaking down", options.columns.empty() ? 0 : count, [&](std::size_t j) {
    table.markers[j].breakdown = break_down_marker(sample, static_cast<Index>(j), table, options, quiet);
  });
  add_adjustments(table);
  add_notes(table, sample);
  return table;
}

}  // namespace rocsmith
