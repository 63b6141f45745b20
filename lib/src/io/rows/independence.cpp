#include "io/rows/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/cells/cell_text.hpp"
#include "io/columns/column_names.hpp"
#include "io/columns/follow_up_columns.hpp"
#include "io/columns/identifiers.hpp"
#include "io/vocabulary.hpp"
#include "kernels/order.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// Quicker than labelling a million rows, only to find them all different.
bool has_repeats(const Column& column, std::span<const Index> rows) {
  std::vector<double> keys;
  for (const Index row : rows) {
    if (column.is_missing(row)) continue;
    const std::string* text = column.text(row);
    keys.push_back(text != nullptr ? static_cast<double>(std::hash<std::string>()(lower_case(*text)))
                                   : column.numbers[row]);
  }
  kernels::sort_ascending(keys);
  return std::ranges::adjacent_find(keys) != keys.end();
}

bool is_identifier(const Table& table, std::size_t j, Role role, std::span<const Outcome> outcomes,
                   bool knows_subjects) {
  if (role <= Role::grouping) return false;
  if (role == Role::excluded || role == Role::unused || role == Role::joined || role == Role::annotation)
    role = role_unasked(table, j, outcomes, knows_subjects);
  return role == Role::identifier ||
         (role == Role::text && !knows_subjects && names_subjects(table.columns[j], outcomes));
}

/// Whether each cluster has one id. Otherwise the ids are of something within a subject, such as its samples.
bool holds_whole_clusters(const LabelColumn& ids, std::span<const Index> clusters) {
  std::vector<Index> id_of_cluster(std::ranges::max(clusters) + 1, -1);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    Index& id = id_of_cluster[clusters[i]];
    if (id >= 0 && ids.of_row[i] >= 0 && id != ids.of_row[i]) return false;
    id = std::max(id, ids.of_row[i]);
  }
  return true;
}

/// Whether most subjects have several of the labels.
bool takes_turns(const LabelColumn& labels, const LabelColumn& subjects) {
  std::set<std::pair<Index, Index>> seen;
  for (std::size_t i = 0; i < labels.of_row.size(); ++i) seen.emplace(subjects.of_row[i], labels.of_row[i]);
  return 2 * seen.size() > 3 * subjects.labels.size();
}

}  // namespace

void refuse_repeated_ids(const Table& table, const Roles& roles, std::span<const Outcome> outcomes,
                         std::span<const Index> rows, std::span<const Index> clusters,
                         std::string_view advice) {
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    const Column& column = table.columns[j];
    if (!is_identifier(table, j, roles.of_column[j], outcomes, !clusters.empty()) ||
        !has_repeats(column, rows))
      continue;
    const LabelColumn ids(column.name, rows.size(), [&](Index i) { return column.label(rows[i]); });
    // A column called "sample" or "patient" may hold a few kinds of them.
    const bool has_digits = std::ranges::any_of(
        ids.labels, [](const std::string& id) { return std::ranges::any_of(id, is_digit); });
    if (ids.labels.size() < (has_digits || has_id_word(column.name) ? 3 : 6)) continue;
    if (!clusters.empty() && !holds_whole_clusters(ids, clusters)) continue;
    std::vector<std::vector<Index>> places(ids.labels.size());
    std::vector<char> straddles(ids.labels.size());
    for (Index i = 0; i < std::ssize(rows); ++i) {
      if (ids.of_row[i] < 0) continue;
      std::vector<Index>& own = places[ids.of_row[i]];
      if (!own.empty() && (clusters.empty() || clusters[i] != clusters[own[0]])) straddles[ids.of_row[i]] = 1;
      own.push_back(i);
    }
    const auto repeated = std::ranges::count(straddles, 1);
    if (repeated == 0) continue;
    std::size_t worst = 0;
    for (std::size_t k = 0; k < places.size(); ++k) {
      if (std::pair(straddles[k], places[k].size()) > std::pair(straddles[worst], places[worst].size()))
        worst = k;
    }
    throw InputError(fmt::format(
        "{}: the id {} is in {} rows{}. Rows of one subject would leak across folds, and make every interval "
        "too narrow. "
        "{} If each row is a different subject, add --independent.",
        table.where(rows[places[worst][1]], j), in_quotes(ids.labels[worst]), places[worst].size(),
        repeated > 1
            ? fmt::format(", and {} repeated too",
                          repeated == 2 ? "1 other id is" : fmt::format("{} other ids are", repeated - 1))
            : ", and no other id is repeated",
        fmt::format(fmt::runtime(advice), in_quotes(column.name))));
  }
}

void refuse_long_layout(const Table& table, const Roles& roles, std::span<const Index> rows,
                        const std::optional<std::string>& subject) {
  // Beside the result there may be its limit of detection and the like, but never a whole panel.
  constexpr std::size_t most_markers = 12;
  if (roles.markers.size() > most_markers) return;
  const auto value = std::ranges::find_if(
      roles.names, [](const std::string& name) { return is_made_of(name, vocabulary::value_words); });
  if (value == roles.names.end() && !subject) return;
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    const Column& column = table.columns[j];
    if (roles.of_column[j] < Role::unused || column.texts.size() < 2 ||
        !is_made_of(column.name, vocabulary::assay_words))
      continue;
    const LabelColumn assays(column.name, rows.size(), [&](Index i) { return column.label(rows[i]); });
    if (assays.labels.size() < 2 || (subject && !takes_turns(assays, read_labels(table, *subject, rows))))
      continue;
    const std::string& pooled = value != roles.names.end() ? *value : roles.names.front();
    const auto id = std::ranges::find(roles.of_column, Role::identifier);
    const std::string sample =
        subject.value_or(id != roles.of_column.end() ? table.columns[id - roles.of_column.begin()].name : "");
    throw InputError(
        fmt::format("{0} seems to have a row for each sample and assay: {1} has {2}. Their results would be "
                    "pooled into one marker, {3}. "
                    "Only if these are not different assays, use --exclude {1}. Add --long {4} --sample {5}.",
                    table.source, in_quotes(column.name), list_of(assays.labels, 4), in_quotes(pooled),
                    in_quotes(fmt::format("{},{}", column.name, pooled)),
                    sample.empty() ? "and the samples' column" : in_quotes(sample)));
  }
}

}  // namespace rocsmith
