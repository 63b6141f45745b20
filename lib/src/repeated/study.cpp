#include "rocsmith/repeated/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/registry.hpp"

namespace rocsmith {
namespace {

struct DesignName {
  std::string_view name;
  RepeatedDesign design;
};

// In the order of the enumeration.
constexpr std::array<DesignName, 3> designs{{{"single", RepeatedDesign::single},
                                             {"paired", RepeatedDesign::paired},
                                             {"matched", RepeatedDesign::matched}}};

RepeatedDesign design_of(const VisitRecords& records) {
  const std::size_t markers = records.markers.size();
  if (markers < 1 || markers > 2)
    throw InputError(fmt::format("give one or two markers, with --markers or --model, not {}", markers));
  const std::size_t rows = records.subject.of_row.size();
  const auto fits = [&](const std::optional<LabelColumn>& each) {
    return !each || each->of_row.size() == rows;
  };
  if (records.visit.values.size() != rows || records.status.values.size() != rows ||
      records.markers.front().values.size() != rows || records.markers.back().values.size() != rows ||
      !fits(records.group) || !fits(records.pair)) {
    throw InputError("the columns differ in length");
  }
  if (records.group && markers == 2)
    throw InputError(
        "compare either two markers or, with --group, one marker in two groups; not both at once");
  if (records.group || records.pair) return RepeatedDesign::matched;
  return markers == 1 ? RepeatedDesign::single : RepeatedDesign::paired;
}

std::vector<Index> complete_rows(const VisitRecords& records, Counts& counts) {
  std::vector<Index> rows;
  counts.rows_read = records.status.values.size();
  for (Index row = 0; row < std::ssize(records.status.values); ++row) {
    const double status = records.status.values[row];
    if (!std::isnan(records.markers.front().values[row]) && !std::isnan(records.markers.back().values[row])) {
      rows.push_back(row);
      ++(status == 1 ? counts.cases : counts.controls);
    } else if (status == 0 || status == 1) {
      ++(status == 1 ? counts.cases_left_out : counts.controls_left_out);
    } else {
      ++counts.without_outcome;
    }
  }
  if (rows.empty())
    throw InputError(fmt::format("{}: no row has a value for every marker", records.origin.source));
  return rows;
}

/// Each subject's cluster, or -1 for one with no rows; and how many clusters there are. They are numbered by
/// the subjects' labels, so that neither a sum nor a random grouping depends on the order of the rows.
std::pair<std::vector<Index>, Index> number_clusters(const VisitRecords& records,
                                                     std::span<const Index> rows) {
  const LabelColumn& subject = records.subject;
  std::vector<Index> row_of(subject.labels.size(), -1);
  for (const Index row : rows) row_of[subject.of_row[row]] = row;
  std::vector<Index> subjects = every_row(subject.labels.size());
  std::ranges::sort(subjects, {}, [&](Index each) -> const std::string& { return subject.labels[each]; });

  std::vector<Index> of_subject(subjects.size(), -1);
  std::vector<Index> of_pair(records.pair ? records.pair->labels.size() : 0, -1);
  Index clusters = 0;
  for (const Index each : subjects) {
    if (row_of[each] < 0) continue;
    const Index pair = records.pair ? records.pair->of_row[row_of[each]] : -1;
    if (pair >= 0 && of_pair[pair] < 0) of_pair[pair] = clusters++;
    of_subject[each] = pair >= 0 ? of_pair[pair] : clusters++;
  }
  return {std::move(of_subject), clusters};
}

}  // namespace

std::string name_of(RepeatedDesign design) {
  return std::string(designs.at(static_cast<std::size_t>(design)).name);
}

RepeatedDesign repeated_design_named(std::string_view name) {
  return find_entry(designs, name, "design").design;
}

RepeatedStudy make_study(const VisitRecords& records) {
  RepeatedStudy study{design_of(records)};
  const std::vector<Index> rows = complete_rows(records, study.counts);
  require_filled(records.origin, records.subject, rows);
  std::array<Index, 2> groups{};
  if (study.design == RepeatedDesign::matched) groups = check_groups(records, rows);
  const std::vector<Index> order = check_follow_up(records, rows);
  const auto [cluster_of, clusters] = number_clusters(records, rows);

  for (std::size_t s = 0; s < (study.design == RepeatedDesign::single ? 1U : 2U); ++s) {
    const NumberColumn& marker = records.markers[records.group ? 0 : s];
    MarkerSeries& series = study.series.emplace_back(MarkerSeries{marker.name});
    if (records.group)
      series.name += fmt::format(" where {} = {}", records.group->name, records.group->labels[groups.at(s)]);
    series.histories.resize(clusters);
    for (const Index row : order) {
      if (records.group && records.group->of_row[row] != groups.at(s)) continue;
      const Index subject = records.subject.of_row[row];
      MarkerHistory& history = series.histories[cluster_of[subject]];
      if (history.empty()) history.subject = records.subject.labels[subject];
      if (records.status.values[row] == 1) {
        history.at_progression = marker.values[row];
        continue;
      }
      if (history.empty() && (s == 0 || records.group)) ++study.counts.control_subjects;
      history.progression_free.push_back(marker.values[row]);
    }
  }
  study.counts.case_subjects = study.counts.cases;
  return study;
}

}  // namespace rocsmith
