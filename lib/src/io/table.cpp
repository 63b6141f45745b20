#include "rocsmith/io/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/registry.hpp"
#include "io/cells/cell_text.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

/// Those with exactly this name or, failing that, in another letter case or, failing that, as an alias.
std::vector<std::size_t> columns_called(const std::vector<Column>& columns, const std::string& name) {
  std::vector<std::size_t> found;
  const auto collect = [&](auto matches) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      if (matches(columns[j])) found.push_back(j);
    }
    return !found.empty();
  };
  if (collect([&](const Column& column) { return column.name == name; })) return found;
  const auto is_alike = [key = folded(name)](const std::string& other) { return folded(other) == key; };
  if (collect([&](const Column& column) { return is_alike(column.name); })) return found;
  collect([&](const Column& column) { return std::ranges::any_of(column.aliases, is_alike); });
  return found;
}

std::string advice_on_unknown(const Table& table, const std::string& name) {
  const auto is_alike = [key = folded(name)](const std::string& text) { return folded(text) == key; };
  if (!table.transposed && !table.columns.empty() && std::ranges::any_of(table.columns[0].texts, is_alike))
    return "It has a row of that name, so the samples seem to be in columns. Add --transpose.";
  return suggest(name, names_in(table.columns));
}

std::string advice_on_word(const std::string& word) {
  if (word.starts_with('='))
    return "It is a formula that was never calculated. Open the workbook in a spreadsheet program, and save "
           "it again.";
  if (starts_as_number(word)) return "Make it a plain number, or leave the column out.";
  return "If it stands for a missing value, name it with --na; if for a value below or above every measured "
         "one, "
         "with --below-limit or --above-limit. An undetected cycle threshold (Ct) is above. Otherwise "
         "correct the cell, or leave the column out.";
}

/// A word that only other rows had must not make the column text.
void keep_texts_of(Column& column, std::span<const Index> rows) {
  column.text_of_row = gather(column.text_of_row, rows);
  std::vector<std::int32_t> new_place(column.texts.size(), -1);
  std::vector<Index> used;
  for (std::int32_t& place : column.text_of_row) {
    if (place < 0) continue;
    if (new_place[place] < 0) {
      new_place[place] = static_cast<std::int32_t>(used.size());
      used.push_back(place);
    }
    place = new_place[place];
  }
  column.texts = gather(column.texts, used);
  column.censoring_of_text = gather(column.censoring_of_text, used);
  if (std::ranges::count(column.censoring_of_text, Censoring::none) == std::ssize(used))
    column.censoring_of_text.clear();
  if (used.empty()) column.text_of_row.clear();
}

}  // namespace

std::string Origin::place(std::size_t row, const std::string& column_name) const {
  return fmt::format("{}, {} {}, {} {}", source, transposed ? "column" : "row", row_numbers[row],
                     transposed ? "row" : "column", in_quotes(column_name));
}

const std::string* Column::text(std::size_t row) const {
  return text_of_row.empty() || text_of_row[row] < 0 ? nullptr : &texts[text_of_row[row]];
}

bool Column::is_word(std::size_t row) const { return std::isnan(numbers[row]) && text(row) != nullptr; }

bool Column::is_missing(std::size_t row) const { return std::isnan(numbers[row]) && text(row) == nullptr; }

Censoring Column::censoring(std::size_t row) const {
  return censoring_of_text.empty() || text_of_row[row] < 0 ? Censoring::none
                                                           : censoring_of_text[text_of_row[row]];
}

std::string Column::label(std::size_t row) const {
  if (const std::string* typed = text(row)) return *typed;
  if (std::isnan(numbers[row])) return "";
  const auto labelled = value_labels.find(numbers[row]);
  return labelled != value_labels.end() ? labelled->second : label_of_number(numbers[row]);
}

void Table::add_note(const std::string& with_ids, std::string without_ids) {
  notes.push_back(with_ids);
  anonymous_notes[with_ids] = std::move(without_ids);
}

void Table::keep_rows(std::span<const Index> chosen) {
  row_numbers = gather(row_numbers, chosen);
  std::map<std::shared_ptr<const Origin>, std::shared_ptr<const Origin>> origins;
  for (Column& column : columns) {
    column.numbers = gather(column.numbers, chosen);
    keep_texts_of(column, chosen);
    column.source_rows = gather(column.source_rows, chosen);
    if (!column.joined_from) continue;
    std::shared_ptr<const Origin>& shorter = origins[column.joined_from];
    const Origin& whole = *column.joined_from;
    if (!shorter)
      shorter =
          std::make_shared<Origin>(Origin{whole.source, gather(whole.row_numbers, chosen), whole.transposed});
    column.joined_from = shorter;
  }
}

DataSummary Table::summary() const {
  DataSummary data;
  data.where = conditions;
  data.counts.rows_read = data.counts.not_selected = not_selected;
  data.source = source;
  data.codes = codes;
  data.notes = notes;
  data.anonymous_notes = anonymous_notes;
  data.checksums = checksums;
  return data;
}

std::vector<std::size_t> Table::find_each(const std::string& name) const {
  std::vector<std::size_t> found = columns_called(columns, name);
  if (found.empty()) {
    throw InputError(
        fmt::format("{} has no column {}. {}", source, in_quotes(name), advice_on_unknown(*this, name)));
  }
  return found;
}

std::size_t Table::find(const std::string& name) const {
  const std::vector<std::size_t> found = find_each(name);
  if (found.size() == 1) return found.front();
  const Column& first = columns[found[0]];
  const Column& second = columns[found[1]];
  if (first.joined_from != second.joined_from) {
    throw InputError(fmt::format("{} and {} both have a column {}. Rename one.", source,
                                 second.joined_from->source, in_quotes(name)));
  }
  throw InputError(
      fmt::format("{}: {} {} and {} are both named {}. {}", source, transposed ? "rows" : "columns",
                  first.position, second.position, in_quotes(name),
                  first.name == second.name
                      ? "Rename one."
                      : fmt::format("Write {} or {}.", in_quotes(first.name), in_quotes(second.name))));
}

std::vector<std::size_t> Table::find_all(const std::vector<std::string>& names) const {
  if (names.empty()) return {};
  const std::size_t shared_name = columns.size();
  std::unordered_map<std::string_view, std::size_t> by_name(columns.size());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const auto [entry, is_new] = by_name.try_emplace(columns[j].name, j);
    if (!is_new) entry->second = shared_name;
  }
  std::vector<std::size_t> found;
  found.reserve(names.size());
  for (const std::string& name : names) {
    const auto entry = by_name.find(name);
    found.push_back(entry != by_name.end() && entry->second != shared_name ? entry->second : find(name));
  }
  return found;
}

bool Table::has(const std::string& name) const { return !columns_called(columns, name).empty(); }

std::string Table::where(std::size_t row, std::size_t column) const {
  const Column& cells = columns[column];
  if (!cells.source_rows.empty() && cells.source_rows[row] > 0)
    return Origin{source, {cells.source_rows[row]}, transposed}.place(0, cells.name);
  const bool joined = cells.joined_from && cells.joined_from->row_numbers[row] > 0;
  return joined ? cells.joined_from->place(row, cells.name) : place(row, cells.name);
}

const std::vector<double>& Table::numbers(std::size_t column) const {
  const Column& cells = columns[column];
  for (std::size_t row = 0; row < cells.text_of_row.size(); ++row) {
    if (!cells.is_word(row)) continue;
    throw InputError(fmt::format("{}: {} is not a finite number. {}", where(row, column),
                                 in_quotes(cells.label(row)), advice_on_word(cells.label(row))));
  }
  if (!cells.fault.empty()) throw InputError(cells.fault);
  return cells.numbers;
}

}  // namespace rocsmith
