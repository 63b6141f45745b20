#include "rocsmith/repeated/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

[[noreturn]] void refuse(const RowOrigin& origin, const LabelColumn& subject, Index row,
                         const std::string& column, const std::string& fault) {
  throw InputError(fmt::format("{}: subject {} {}", origin.where(row, column),
                               in_quotes(subject.labels[subject.of_row[row]]), fault));
}

std::string label_at(const LabelColumn& column, Index row) {
  return column.of_row[row] < 0 ? "an empty cell" : in_quotes(column.labels[column.of_row[row]]);
}

std::array<Index, 2> two_groups(const VisitRecords& records, const LabelColumn& group,
                                std::span<const Index> rows) {
  std::vector<std::size_t> sizes(group.labels.size());
  std::vector<Index> first_rows;
  for (const Index row : rows) {
    if (group.of_row[row] < 0) refuse(records.origin, records.subject, row, group.name, "has no group");
    if (sizes[group.of_row[row]]++ == 0) first_rows.push_back(row);
  }
  if (first_rows.size() == 2) {
    std::array<Index, 2> both{group.of_row[first_rows[0]], group.of_row[first_rows[1]]};
    if (group.labels[both[1]] < group.labels[both[0]]) std::swap(both[0], both[1]);
    return both;
  }
  const auto size_at = [&](Index row) { return sizes[group.of_row[row]]; };
  std::vector<std::string> listing;
  listing.reserve(first_rows.size());
  for (const Index row : first_rows)
    listing.push_back(fmt::format("{} ({})", label_at(group, row), count_of(size_at(row), "row")));
  // The smallest group is the likeliest to be a slip.
  const Index row = std::ranges::min(first_rows, {}, size_at);
  refuse(records.origin, records.subject, row, group.name,
         fmt::format("is in group {}. Exactly two groups are needed, but the column has {}.",
                     label_at(group, row), list_of(listing, 12)));
}

}  // namespace

std::string RowOrigin::where(Index row, const std::string& column) const {
  return place ? place(row, column) : fmt::format("{}, {}, column {}", source, name(row), in_quotes(column));
}

LabelColumn::LabelColumn(std::string column_name, std::size_t rows,
                         const std::function<std::string(Index)>& label_of)
    : name(std::move(column_name)), of_row(rows, -1) {
  std::unordered_map<std::string, Index> numbers;
  for (Index row = 0; row < std::ssize(of_row); ++row) {
    std::string label = label_of(row);
    if (label.empty()) continue;
    const auto [entry, is_new] = numbers.try_emplace(lower_case(label), std::ssize(labels));
    of_row[row] = entry->second;
    if (is_new) {
      labels.push_back(std::move(label));
    } else if (label < labels[entry->second]) {  // The spelling kept must not depend on the rows' order.
      labels[entry->second] = std::move(label);
    }
  }
}

std::vector<Index> every_row(std::size_t count) {
  std::vector<Index> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

void require_filled(const RowOrigin& origin, const LabelColumn& column, std::span<const Index> rows) {
  for (const Index row : rows) {
    if (column.of_row[row] < 0)
      throw InputError(fmt::format("{}: the cell is empty", origin.where(row, column.name)));
  }
}

void require_nested(const RowOrigin& origin, const LabelColumn& inner, const LabelColumn& outer,
                    std::span<const Index> rows) {
  std::vector<Index> first_row(inner.labels.size(), -1);
  for (const Index row : rows) {
    if (inner.of_row[row] < 0) continue;
    Index& first = first_row[inner.of_row[row]];
    if (first < 0) first = row;
    if (outer.of_row[first] == outer.of_row[row]) continue;
    throw InputError(fmt::format("{}: {} {} has another value here than in {}: {} against {}",
                                 origin.where(row, outer.name), inner.name, label_at(inner, row),
                                 origin.name(first), label_at(outer, row), label_at(outer, first)));
  }
}

std::vector<Index> in_visit_order(const RowOrigin& origin, const LabelColumn& subject,
                                  const NumberColumn& visit, std::span<const Index> rows) {
  require_filled(origin, subject, rows);
  for (const Index row : rows) {
    if (!std::isfinite(visit.values[row]))
      refuse(origin, subject, row, visit.name, "has a visit with no number or date");
  }
  std::vector<Index> order(rows.begin(), rows.end());
  const auto key = [&](Index row) { return std::pair(subject.of_row[row], visit.values[row]); };
  std::ranges::sort(order, {}, [&](Index row) { return std::pair(key(row), origin.number(row)); });
  if (const auto twice = std::ranges::adjacent_find(order, {}, key); twice != order.end()) {
    refuse(origin, subject, twice[1], visit.name,
           fmt::format("has this visit twice: it is also in {}", origin.name(twice[0])));
  }
  return order;
}

std::vector<Index> check_follow_up(const VisitRecords& records, std::span<const Index> rows) {
  const auto& [origin, subject, visit, status, markers, group, pair] = records;
  std::vector<Index> order = in_visit_order(origin, subject, visit, rows);
  for (const Index row : rows) {
    if (status.values[row] == 0 || status.values[row] == 1) continue;
    refuse(origin, subject, row, status.name,
           "has a status that is neither progression (1, or a label given to --case) nor its absence (0, or "
           "a label given to --control)");
  }
  for (std::size_t i = 1; i < order.size(); ++i) {
    const Index before = order[i - 1];
    const Index row = order[i];
    if (subject.of_row[before] != subject.of_row[row] || status.values[before] == 0) continue;
    if (status.values[row] == 1) {
      refuse(origin, subject, row, status.name,
             fmt::format("has two progression visits, here and in {}. Mark only the visit at which "
                         "progression was found. If the column holds the subject's outcome on every row, "
                         "use `fit` or `compare` with --subject and without --visit.",
                         origin.name(before)));
    }
    refuse(origin, subject, row, visit.name,
           fmt::format("has a visit after the progression in {}. Follow-up ends at progression: remove "
                       "the later visits.",
                       origin.name(before)));
  }
  return order;
}

std::array<Index, 2> check_groups(const VisitRecords& records, std::span<const Index> rows) {
  if (!records.group) throw InputError("--pair has no effect without --group");
  const LabelColumn& group = *records.group;
  const LabelColumn& subject = records.subject;
  const std::array<Index, 2> groups = two_groups(records, group, rows);
  require_nested(records.origin, subject, group, rows);
  if (!records.pair) return groups;
  const LabelColumn& pair = *records.pair;
  require_nested(records.origin, subject, pair, rows);
  std::vector<std::array<Index, 2>> first_row(pair.labels.size(), {-1, -1});
  for (const Index row : rows) {
    if (pair.of_row[row] < 0) continue;
    Index& first = first_row[pair.of_row[row]][group.of_row[row] == groups[0] ? 0 : 1];
    if (first < 0) first = row;
    if (subject.of_row[first] == subject.of_row[row]) continue;
    refuse(records.origin, subject, row, pair.name,
           fmt::format("shares pair {} with subject {} ({}), and both are in group {}. A pair has one "
                       "subject from each group.",
                       label_at(pair, row), label_at(subject, first), records.origin.name(first),
                       label_at(group, row)));
  }
  return groups;
}

}  // namespace rocsmith
