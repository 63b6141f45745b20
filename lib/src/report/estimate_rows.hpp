#pragma once

#include <functional>
#include <map>

#include "model/json.hpp"
#include "rocsmith/core/estimate.hpp"
#include "rocsmith/report/report.hpp"
#include "rocsmith/roc/cutoff.hpp"

namespace rocsmith {

/// Writes a result's estimates. Each call adds rows to a long table and returns the same as JSON, so that the
/// two cannot differ.
class EstimateRows {
 public:
  /// Further numbers that belong to one estimate, such as an adjusted p-value. Each has a column.
  using Extras = std::vector<std::pair<const char*, std::optional<double>>>;

  /// Makes only the JSON, which for thousands of markers is much less work.
  EstimateRows() = default;
  /// `keys` are the columns that say what an estimate is of; one is "measure". Those that the table lacks are
  /// added.
  EstimateRows(DataTable& table, std::vector<std::string> keys, const std::vector<std::string>& extras = {});

  /// For the rows that have this value of a key.
  [[nodiscard]] EstimateRows with(std::string_view key, DataTable::Cell value) const;

  Json add(std::string_view measure, const Estimate& figure,
           const Extras& extras = {}) const;  // NOLINT(modernize-use-nodiscard)
  /// Sets json[measure] to a number that has no uncertainty, such as a count.
  template <class Number>
  void set(Json& json, const char* measure, Number number) const {
    json[measure] = number;
    add_row(measure, {static_cast<double>(number)}, {});
  }
  /// An object with one estimate for each of `target.shown`, and `extras` of its place in that list. Partial
  /// areas also get McClish's standardised value, unless they are differences.
  Json add(const Target& target, const std::vector<Estimate>& figures,  // NOLINT(modernize-use-nodiscard)
           const std::function<Extras(std::size_t)>& extras = {}) const;
  [[nodiscard]] EstimateRows of_differences() const;
  /// Sets the four counts, sensitivity, specificity, the likelihood ratios and any predictive values.
  void set(Json& json, const Accuracy& accuracy, std::string_view suffix = "") const;

 private:
  void add_row(std::string_view measure, const Estimate& figure, const Extras& extras) const;
  [[nodiscard]] DataTable::Cell& cell(std::vector<DataTable::Cell>& row, std::string_view heading) const;

  DataTable* table_ = nullptr;
  std::vector<DataTable::Cell> keys_;
  bool are_differences_ = false;
};

/// A row or a column of a view: the estimates that have these values of the long table's keys.
struct Slice {
  std::string heading;
  std::map<std::string, std::string> keys;
  /// For a column: the one field to show, such as "p". Default: the estimate with its interval.
  std::string field = {};
  std::string group = {};
};

/// Adds a table for people that filters and pivots the long one, and a paragraph with any reasons. A column
/// with no estimates is left out.
void add_view(Report& report, const DataTable& estimates, const std::string& corner,
              const std::vector<Slice>& rows, const std::vector<Slice>& columns);

/// The parts of an estimate, by their names in JSON and CSV.
inline constexpr std::array<std::pair<const char*, std::optional<double> Estimate::*>, 5> estimate_fields{
    {{"estimate", &Estimate::estimate},
     {"se", &Estimate::se},
     {"lower", &Estimate::lower},
     {"upper", &Estimate::upper},
     {"p", &Estimate::p}}};

struct NamedEstimate {
  const char* key;
  const char* heading;
  const Estimate& figure;
};

/// Sensitivity, specificity, the likelihood ratios and any predictive values.
std::vector<NamedEstimate> named_estimates(const Accuracy& accuracy);

/// McClish's standardised value, if the measure is a partial area.
std::optional<double> standardised_area(Measure measure, const OperatingRange& range,
                                        std::optional<double> area);

}  // namespace rocsmith
