#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "io/formats/readers.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith {
namespace {

using RowOfId = std::unordered_map<std::string, std::size_t>;

constexpr std::size_t no_row = SIZE_MAX;

RowOfId index_ids(const Table& table, std::size_t id_column) {
  RowOfId rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string id = table.columns[id_column].label(row);
    if (id.empty()) continue;
    const auto [entry, is_new] = rows.try_emplace(folded(id), row);
    if (is_new) continue;
    throw InputError(
        fmt::format("{}: {} is also in row {}. The file that --join names needs one row for each id.",
                    table.where(row, id_column), in_quotes(id), table.row_numbers[entry->second]));
  }
  return rows;
}

/// A spreadsheet drops the zeros from 007, and R writes S-1 as S.1.
std::string loose_form(const std::string& id) {
  if (const auto number = plain_number(id, DecimalMark::point)) return label_of_number(*number);
  std::string form = folded(id);
  std::ranges::replace_if(
      form, [](char letter) { return std::string_view(" -_").find(letter) != std::string_view::npos; }, '.');
  return form;
}

/// An id that lacks a partner only because of its spelling would lose its row without good cause.
void refuse_near_misses(const Table& table, std::size_t id_column, const std::vector<std::size_t>& partners,
                        const std::vector<std::string>& spare_ids, const std::string& second_source) {
  std::unordered_map<std::string, const std::string*> spare;
  for (const std::string& id : spare_ids) spare.emplace(loose_form(id), &id);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (partners[row] != no_row) continue;
    const std::string id = table.columns[id_column].label(row);
    if (const auto near = spare.find(loose_form(id)); near != spare.end()) {
      throw InputError(fmt::format("{}: {} is not in {}, but {} is. Write the ids alike in both files.",
                                   table.where(row, id_column), in_quotes(id), second_source,
                                   in_quotes(*near->second)));
    }
  }
}

template <class Item>
std::vector<Item> in_order_of(const std::vector<std::size_t>& partners, const std::vector<Item>& items,
                              Item gap) {
  std::vector<Item> ordered;
  if (items.empty()) return ordered;
  ordered.reserve(partners.size());
  for (const std::size_t row : partners) ordered.push_back(row == no_row ? gap : items[row]);
  return ordered;
}

/// The table's last column came from the second file, and has the name of one of the first's. If they differ
/// and the user has asked for that name, both stay, and so make an error.
void settle_twins(Table& table, const Column& own, const std::vector<std::string>& wanted) {
  Column& joined = table.columns.back();
  std::size_t row = 0;
  while (row < table.rows() &&
         (joined.is_missing(row) || folded(joined.label(row)) == folded(own.label(row))))
    ++row;
  if (row == table.rows()) {
    table.columns.pop_back();
  } else if (own.texts.empty() && std::ranges::count(wanted, folded(own.name), folded) == 0) {
    joined.name += " (joined)";
    table.notes.push_back(fmt::format("The two files differ in {}. The second's is called {}.",
                                      in_quotes(own.name), in_quotes(joined.name)));
  }
}

}  // namespace

void join(Table& table, std::size_t id_column, Table second, std::size_t second_id_column,
          const std::vector<std::string>& wanted) {
  const RowOfId row_of_id = index_ids(second, second_id_column);
  std::vector<std::size_t> partners(table.rows(), no_row);
  std::vector<bool> used(second.rows());
  std::vector<std::string> unmatched;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string id = table.columns[id_column].label(row);
    if (const auto found = row_of_id.find(folded(id)); found != row_of_id.end()) {
      partners[row] = found->second;
      used[found->second] = true;
    } else {
      unmatched.push_back(in_quotes(id));
    }
  }
  std::vector<std::string> spare_ids;
  for (std::size_t row = 0; row < second.rows(); ++row) {
    const Column& ids = second.columns[second_id_column];
    if (!used[row] && !ids.is_missing(row)) spare_ids.push_back(ids.label(row));
  }
  refuse_near_misses(table, id_column, partners, spare_ids, second.source);
  if (unmatched.size() == table.rows()) {
    throw InputError(fmt::format("no id in {} ({}) is among those in {} ({}). Check --by.", table.source,
                                 list_of(unmatched, 3), second.source, list_of(spare_ids, 3)));
  }
  for (const std::string& note : second.notes) {
    const std::string& anonymous = second.anonymous_notes.try_emplace(note, note).first->second;
    table.add_note(fmt::format("{}: {}", second.source, note),
                   fmt::format("{}: {}", second.source, anonymous));
  }
  table.checksums.merge(second.checksums);
  const auto note_ids = [&](const std::string& fact, const std::vector<std::string>& ids) {
    if (!ids.empty()) table.add_note(fmt::format("{}: {}.", fact, list_of(ids, 5)), fact + ".");
  };
  note_ids(fmt::format("{} has no entry for {}", second.source, count_of(unmatched.size(), "row")),
           unmatched);
  note_ids(fmt::format("{} has no row for {} of {}", table.source, count_of(spare_ids.size(), "id"),
                       second.source),
           spare_ids);
  const auto origin =
      std::make_shared<const Origin>(Origin{second.source, in_order_of(partners, second.row_numbers, 0U)});
  RowOfId own_columns;
  for (std::size_t j = 0; j < table.columns.size(); ++j)
    own_columns.emplace(folded(table.columns[j].name), j);
  for (std::size_t j = 0; j < second.columns.size(); ++j) {
    if (j == second_id_column) continue;
    Column& column = table.columns.emplace_back(std::move(second.columns[j]));
    column.numbers = in_order_of(partners, column.numbers, missing_value);
    column.text_of_row = in_order_of(partners, column.text_of_row, -1);
    column.joined_from = origin;
    if (const auto twin = own_columns.find(folded(column.name)); twin != own_columns.end())
      settle_twins(table, table.columns[twin->second], wanted);
  }
}

}  // namespace rocsmith
