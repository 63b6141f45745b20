#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rocsmith/io/table.hpp"

namespace rocsmith {

/// A column's cells as labels. Those that differ only in letter case, spacing or a final full stop are one.
struct Labelling {
  struct Label {
    /// As it is first written.
    std::string name;
    std::string key;
    /// The code behind a value label.
    std::optional<double> code = {};
    std::size_t rows = 0;
  };

  explicit Labelling(const Column& column);

  /// By its name or, failing that, its number.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;
  /// The places of the negative and the positive label, if there are two and they speak for themselves.
  [[nodiscard]] std::optional<std::array<std::size_t, 2>> plain_coding() const;
  /// The same for a marker, whose labels may also be such as "low" and "high".
  [[nodiscard]] std::optional<std::array<std::size_t, 2>> known_order() const;
  /// A list is cut at every comma, so this puts a label such as "AD, probable" together again.
  [[nodiscard]] std::vector<std::string> rejoined(const std::vector<std::string>& pieces) const;
  /// The labels' places in the column's own order if it has one; else by their meaning, their numbers or the
  /// alphabet.
  [[nodiscard]] std::vector<std::size_t> natural_order(const Column& column) const;
  /// "'a' (3 rows), 'b' (1 row)"
  [[nodiscard]] std::string listing() const;

  /// In order of their keys.
  std::vector<Label> labels;
  /// -1 where the cell is missing.
  std::vector<std::int32_t> of_row;
};

/// Whether a label, by its key, reads as a control's.
bool sounds_negative(std::string_view key);

/// Whether it has value labels, and one for each of its numbers.
bool is_categorical(const Column& column);

/// The labelled codes that are not values, each with the text that its cells are to be read as: 999 labelled
/// "missing" or "haemolysed", but not 10 labelled "worst pain".
std::map<double, std::string> codes_among_values(const Column& column);

}  // namespace rocsmith
