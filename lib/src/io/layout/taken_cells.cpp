#include "io/layout/taken_cells.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "core/registry.hpp"
#include "io/cells/cell_text.hpp"
#include "io/cells/labels.hpp"
#include "io/columns/data_checks.hpp"

namespace rocsmith {
namespace {

bool is_empty(const Column& column, std::size_t row) {
  return std::isnan(column.numbers[row]) && (column.text_of_row.empty() || column.text_of_row[row] < 0);
}

bool have_alike_texts(const Column& column, Index a, Index b) {
  const std::string* first = column.text(a);
  const std::string* second = column.text(b);
  if (first == nullptr || second == nullptr) return first == second && column.numbers[a] == column.numbers[b];
  return *first == *second || folded(*first) == folded(*second);
}

bool are_alike(const Column& column, Index a, Index b) {
  if (column.text_of_row.empty()) return column.numbers[a] == column.numbers[b];
  return (column.text_of_row[a] >= 0 && column.text_of_row[a] == column.text_of_row[b]) ||
         have_alike_texts(column, a, b);
}

/// Not a word, nor an id that is kept as typed.
bool is_amount(const Column& column, Index row) {
  return column.text(row) == nullptr || column.censoring(row) != Censoring::none;
}

/// The source's cells in these rows, of which -1 is none.
Column cells_of(const Table& table, const Column& source, std::span<const std::int32_t> rows) {
  Column column;
  column.name = source.name;
  column.value_labels = source.value_labels;
  column.fault = source.fault;
  column.position = source.position;
  column.numbers.assign(rows.size(), missing_value);
  std::unordered_map<std::int32_t, std::int32_t> new_place;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i] < 0) continue;
    column.numbers[i] = source.numbers[rows[i]];
    const std::int32_t text = source.text_of_row.empty() ? -1 : source.text_of_row[rows[i]];
    if (text < 0) continue;
    const auto [entry, is_new] = new_place.try_emplace(text, static_cast<std::int32_t>(column.texts.size()));
    if (is_new) {
      column.texts.push_back(source.texts[text]);
      column.censoring_of_text.push_back(source.censoring(rows[i]));
    }
    column.text_of_row.resize(rows.size(), -1);
    column.text_of_row[i] = entry->second;
    if (source.joined_from) continue;
    column.source_rows.resize(rows.size());
    column.source_rows[i] =
        source.source_rows.empty() ? table.row_numbers[rows[i]] : source.source_rows[rows[i]];
  }
  if (std::ranges::count(column.censoring_of_text, Censoring::none) == std::ssize(column.texts))
    column.censoring_of_text.clear();
  return column;
}

/// A mean would hide a code such as 999 from the later checks.
std::string fault_of_codes(const Table& table, std::size_t column) {
  try {
    const std::optional<double> code = apparent_code(table.columns[column].numbers);
    if (code && !table.allow_extreme) refuse_code(table, column, *code);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace

Take take_named(const std::optional<std::string>& name) {
  struct Entry {
    std::string_view name;
    Take take;
  };
  static constexpr std::array<Entry, 3> entries{
      {{"first", Take::first}, {"last", Take::last}, {"mean", Take::mean}}};
  return name ? find_entry(entries, *name, "--take").take : Take::only;
}

RowGroups::RowGroups(const Table& table, std::size_t column) {
  Labelling labelling(table.columns[column]);
  of_row = std::move(labelling.of_row);
  std::vector<std::int32_t> numbers(labelling.labels.size(), -1);
  for (std::size_t row = 0; row < of_row.size(); ++row) {
    if (of_row[row] < 0) continue;
    std::int32_t& number = numbers[of_row[row]];
    if (number < 0) {
      number = static_cast<std::int32_t>(first_rows.size());
      first_rows.push_back(static_cast<Index>(row));
    }
    of_row[row] = number;
  }
}

std::optional<std::array<Index, 2>> disagreement(const Column& column, const RowGroups& groups) {
  std::vector<Index> seen(groups.first_rows.size(), -1);
  for (Index row = 0; row < std::ssize(groups.of_row); ++row) {
    if (groups.of_row[row] < 0 || is_empty(column, row)) continue;
    Index& first = seen[groups.of_row[row]];
    if (first >= 0 && !are_alike(column, first, row)) return {{first, row}};
    if (first < 0) first = row;
  }
  return std::nullopt;
}

/// A slot is one cell of the result: the groups of the first assay, then those of the next.
struct CellTaker::Gathering {
  struct Mean {
    double sum = 0;
    std::uint32_t count = 0;
    bool varies = false;
  };

  std::vector<std::int32_t> rows;
  std::vector<Mean> means;
  /// For each assay.
  std::vector<std::string> faults;
};

void CellTaker::weigh(Gathering& found, std::size_t column, std::size_t assay, std::size_t slot,
                      std::int32_t row) const {
  const Column& source = table_.columns[column];
  std::int32_t& held = found.rows[slot];
  const auto describe = [&](std::string_view fault) {
    return fmt::format("{}: {} and {} in row {} are of one {}", table_.where(row, column),
                       in_quotes(source.label(row)), in_quotes(source.label(held)), table_.row_numbers[held],
                       fault);
  };
  if (take_ == Take::only)
    throw InputError(describe(
        "sample and assay. Say which counts with --take first, last or mean, or choose rows with --where."));
  std::string& fault = found.faults[assay];
  const bool differs = !are_alike(source, held, row);
  if (take_ == Take::mean) {
    if (!differs) return;
    if (!is_amount(source, held) || !is_amount(source, row)) {
      // A word among numbers stays, to be reported. Among labels, the first stays.
      if (is_amount(source, held)) held = row;
    } else if (std::isfinite(source.numbers[held] + source.numbers[row])) {
      found.means[slot].varies = true;
    } else if (fault.empty()) {
      fault = describe(
          "subject, but have no mean, since a limit is not stated. Write it, as in <0.5, or use --take first "
          "or last.");
    }
    return;
  }
  const double later_by = times_.empty() ? 0 : times_[row] - times_[held];
  if (std::isnan(later_by) && differs && fault.empty())
    fault = describe("subject, but one has no --visit, so their order is not known. Fill it in.");
  if (take_ == Take::last ? later_by >= 0 : later_by < 0) held = row;
}

std::vector<Column> CellTaker::columns_from(std::size_t column, const RowGroups* assays) const {
  const Column& source = table_.columns[column];
  const std::size_t height = groups_.first_rows.size();
  const std::size_t width = assays != nullptr ? assays->first_rows.size() : 1;
  const bool averages = take_ == Take::mean && !is_categorical(source);
  Gathering found{std::vector(height * width, -1),
                  std::vector<Gathering::Mean>(take_ == Take::mean ? height * width : 0),
                  std::vector(width, averages ? fault_of_codes(table_, column) : "")};
  for (std::int32_t row = 0; row < std::ssize(groups_.of_row); ++row) {
    if (groups_.of_row[row] < 0 || is_empty(source, row)) continue;
    const std::size_t assay = assays != nullptr ? assays->of_row[row] : 0;
    const std::size_t slot = assay * height + groups_.of_row[row];
    if (found.rows[slot] < 0) {
      found.rows[slot] = row;
    } else if (take_ != Take::first || !times_.empty()) {
      weigh(found, column, assay, slot, row);
    }
    if (!averages) continue;
    found.means[slot].sum += source.numbers[row];
    ++found.means[slot].count;
  }
  std::vector<Column> columns;
  for (std::size_t assay = 0; assay < width; ++assay) {
    Column& taken =
        columns.emplace_back(cells_of(table_, source, std::span(found.rows).subspan(assay * height, height)));
    if (taken.fault.empty()) taken.fault = found.faults[assay];
    for (std::size_t i = 0; i < height && averages; ++i) {
      const Gathering::Mean& mean = found.means[assay * height + i];
      if (!mean.varies || !std::isfinite(mean.sum) || !is_amount(taken, static_cast<Index>(i))) continue;
      taken.numbers[i] = mean.sum / mean.count;
      if (!taken.text_of_row.empty()) taken.text_of_row[i] = -1;
    }
  }
  return columns;
}

}  // namespace rocsmith
