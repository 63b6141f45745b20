#pragma once

#include <string>
#include <variant>
#include <vector>

namespace rocsmith {

enum class Format { table, json, csv };

Format format_named(std::string_view name);

/// Rows of cells, already formatted for people.
struct TextTable {
  /// Optional: a heading over each column's own. A run of equal ones is shown once.
  std::vector<std::string> groups = {};
  std::vector<std::string> headings = {};
  std::vector<std::vector<std::string>> rows = {};
  /// How many columns, from the left, hold words. The others hold numbers, and are aligned right.
  std::size_t word_columns = 1;
};

/// Rows for another program. Numbers keep their full precision, and NaN is an empty cell, as are those that a
/// short row lacks.
struct DataTable {
  using Cell = std::variant<std::string, double>;

  std::vector<std::string> headings = {};
  std::vector<std::vector<Cell>> rows = {};
};

struct Heading {
  std::string text;
};

/// A result, ready to be shown in any format.
struct Report {
  using Block = std::variant<Heading, std::string, TextTable>;

  /// For people: headings, paragraphs and tables.
  std::vector<Block> blocks = {};
  std::string json = {};
  DataTable data = {};
  /// Also in `json`. They go to standard error, whatever the format.
  std::vector<std::string> notes = {};
};

std::string render(const Report& report, Format format);
std::string render_csv(const DataTable& table);

/// `text` with control characters replaced, so that a name from a file cannot steer a terminal.
std::string printable(std::string_view text);

/// A column of a table that may be long, in the form that data frames have.
struct OutputColumn {
  std::string name;
  /// NaN is an empty cell.
  std::vector<double> numbers = {};
  /// If there are any, the column is text, and `numbers` are places in this list. It may have repeats.
  std::vector<std::string> labels = {};
};

using Columns = std::vector<OutputColumn>;

template <class... Numbers>
void add_row(Columns& columns, Numbers... numbers) {
  auto column = columns.begin();
  ((column++)->numbers.push_back(static_cast<double>(numbers)), ...);
}

Columns columns_of(const DataTable& table);
std::string render_csv(const Columns& columns);
/// For `predict`, whose rows are all that it has to say.
std::string render_predictions(const Columns& columns, Format format);

}  // namespace rocsmith
