#pragma once

#include "rocsmith/io/dataset.hpp"

namespace rocsmith {

/// Reads a table's cells by a model's rules, a marker at a time, and keeps each row's flags.
class ModelCells {
 public:
  ModelCells(const Table& table, const Model& model);

  /// The values of the model's column at that place, with gaps as in Sample. An impossible value is NaN. The
  /// view lasts until the next call.
  Values read(std::size_t place);
  /// The same for a study of many subjects, which is also held to its own common limits.
  std::vector<double> read_for_study(std::size_t place, std::vector<std::string>& notes);
  /// As Model::term_values. A row with a term that has no value is flagged, and gets no score.
  Matrix term_values(Matrix cells);

  /// Once every column has been read: the rows that must get no score.
  [[nodiscard]] std::vector<std::size_t> unscorable_rows() const;
  [[nodiscard]] std::map<std::size_t, std::string> flags() const;
  /// On the impossible and far values.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct OddRow {
    std::string flag;
    std::size_t missing = 0;
    /// It has a gap that no rule fills.
    bool lacks_value = false;
    bool has_impossible = false;
    bool has_far = false;
    bool is_undefined = false;
  };

  [[nodiscard]] bool has_no_values(const OddRow& row) const { return row.missing == model_.columns().size(); }
  Values numbers_of(const Term& term, std::size_t column);
  std::vector<double>& own_copy(Values values);
  void check_batch(const Term& term, std::size_t column, Values values) const;
  OddRow& flag(std::size_t row, std::string_view kind, const Term& term);

  const Table& table_;
  const Model& model_;
  std::vector<std::size_t> columns_;
  std::vector<double> copy_;
  std::map<std::size_t, OddRow> odd_rows_;
};

/// Throws InputError if these classes were guessed from labels that meant the opposite to the model.
void refuse_swapped_classes(const Model& model, const OutcomeOptions& options, const DataSummary& data);

}  // namespace rocsmith
