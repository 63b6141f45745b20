#include "rocsmith/validate/marker_table.hpp"

#include <fmt/format.h>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/text.hpp"
#include "rocsmith/kernels/order.hpp"
#include "rocsmith/model/fit.hpp"
#include "rocsmith/roc/intervals.hpp"
#include "rocsmith/roc/measures.hpp"
#include "rocsmith/search/logistic_regression.hpp"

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

/// Two-sided, by the normal approximation with the variance that the ties leave.
double rank_test(const RocCurve& curve, double auc) {
  const std::vector<RocCurve::Point>& points = curve.points();
  const double rows = curve.cases() + curve.controls();
  double untied = 0;
  for (std::size_t k = 1; k < points.size(); ++k) {
    const double before = points[k - 1].true_positives + points[k - 1].false_positives;
    const double after = points[k].true_positives + points[k].false_positives;
    untied +=
        before * after * (after - before);  // These add up to (rows^3 - the sum of each tie's cube) / 3.
  }
  return untied > 0
             ? two_sided_p((auc - 0.5) /
                           std::sqrt(untied / (4 * curve.cases() * curve.controls() * rows * (rows - 1))))
             : 1;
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

void add_notes(MarkerTable& table, std::size_t controls) {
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
  if (const std::string note = shortfall_note(table.cutoff, controls); !note.empty())
    table.notes.push_back(note);
}

class TableMaker {
 public:
  TableMaker(const Sample& sample, const MarkerTableOptions& options, MarkerTable& table)
      : sample_(sample),
        options_(options),
        table_(table),
        tests_(sample, table.target, options.inference, options.seed) {
    if (table.cutoff.assure) {
      if (options.learn_direction)
        throw InputError("--assure needs directions that were not chosen from these controls: use --lower");
      assurance_ = assurance_rows(table.cutoff, tests_.clusters(), sample.cases(),
                                  tests_.clusters().with_controls(), 0, RandomStream(options.seed));
    }
  }

  [[nodiscard]] const ScoreTests& tests() const { return tests_; }

  ScoreAnalysis fill_row(Index j, const Execution& execution) const {
    MarkerRow& row = table_.markers[j];
    row.name = sample_.names()[j];
    Vector values = sample_.markers().col(j);
    const Scores scores = by_class(sample_, values);
    row.case_median = weighted_median(scores.cases);
    row.control_median = weighted_median(scores.controls);
    row.logistic = logistic_slope(scores, tests_.clusters(), tests_.level(), execution);
    if (options_.learn_direction) row.lower_means_case = auc(scores) < 0.5;
    if (row.lower_means_case) values = -values;

    ScoreAnalysis analysis = tests_.analyse(scores, options_.learn_direction, execution);
    row.figures = analysis.figures;
    const RocCurve curve(scores);
    if (sample_.clusters().empty() && !scores.weighted())
      row.p_rank = rank_test(curve, row.figures[0].estimate.value_or(0.5));
    read_curve(row, curve, table_.target.range.fpf);
    const Cutoff cutoff = choose_cutoff(curve, table_.cutoff.rule);
    const double threshold = table_.cutoff.assure
                                 ? assured_threshold(table_.cutoff, gather(view(values), assurance_))
                                 : cutoff.threshold;
    row.threshold = row.lower_means_case ? -threshold : threshold;
    row.equally_good = cutoff.equally_good;
    row.accuracy = accuracy_at(scores, threshold, tests_.clusters(), tests_.level(), table_.prevalence);
    return analysis;
  }

 private:
  const Sample& sample_;
  const MarkerTableOptions& options_;
  MarkerTable& table_;
  ScoreTests tests_;
  std::vector<Index> assurance_;
};

}  // namespace

MarkerTable marker_table(const Sample& sample, const MarkerTableOptions& options,
                         const Execution& execution) {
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

  const std::optional<Sample> filled =
      sample.has_gaps() ? apply_rules(sample, learn_rules(sample, {})) : std::nullopt;
  const TableMaker maker(filled ? *filled : sample, options, table);
  const ScoreTests& tests = maker.tests();
  table.level = tests.level();
  const bool keeps_all = count <= most_markers_for_all_pairs;
  const std::size_t reference = options.reference ? find_marker(sample.names(), *options.reference) : count;
  for (std::size_t first = 0; first < count && (keeps_all || options.reference); ++first) {
    if (options.reference && first != reference) table.pairs.push_back({first, reference, {}});
    for (std::size_t second = first + 1; second < count && !options.reference; ++second)
      table.pairs.push_back({first, second, {}});
  }

  // With many markers, each one's influences are dropped as soon as it has been tested.
  std::vector<ScoreAnalysis> analyses(count);
  if (options.reference)
    analyses[reference] = maker.fill_row(static_cast<Index>(reference), execution.quiet());
  execution.for_each("markers", count, [&](std::size_t j) {
    if (j == reference) return;
    ScoreAnalysis analysis = maker.fill_row(static_cast<Index>(j), execution.quiet());
    if (options.reference)
      table.pairs[j < reference ? j : j - 1].differences = tests.differences(analysis, analyses[reference]);
    if (keeps_all) analyses[j] = std::move(analysis);
  });
  execution.for_each(options.reference ? 0 : table.pairs.size(), [&](std::size_t k) {
    PairedTest& pair = table.pairs[k];
    pair.differences = tests.differences(analyses[pair.first], analyses[pair.second]);
  });
  if (count > 1 && keeps_all) {
    table.joint = tests.joint_test(analyses);
  } else if (count > 1 && !options.reference) {
    table.notes.push_back(fmt::format(
        "Tests between markers are made for up to {}: choose some with --markers, or one with --reference.",
        most_markers_for_all_pairs));
  }
  add_adjustments(table);
  add_notes(table, tests.clusters().with_controls());
  return table;
}

}  // namespace rocsmith
