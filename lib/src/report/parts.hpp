#pragma once

#include <fmt/format.h>

#include "report/estimate_rows.hpp"

// What several reports have in common.
namespace rocsmith {

/// By the name of what is measured. Partial areas are small, and the NPV is near 1, so they get more.
int decimals_for(std::string_view measure);
inline int decimals_for(Measure measure) { return decimals_for(name_of(measure)); }
std::string fixed(std::optional<double> value, int decimals = 3);
/// "0.812 (0.750 to 0.870)", or as much of that as is known.
std::string with_interval(const Estimate& figure, int decimals = 3);
std::string p_value(std::optional<double> p);
std::string percent(double share);

/// Why some figures are absent, or were not made in the usual way.
class Reasons {
 public:
  /// `what` names the figure, as in "AUC".
  void add(std::string_view what, const Estimate& figure);
  /// A paragraph, with a sentence for each reason.
  void add_to(Report& report) const;
  /// All of them, for one cell of a table.
  [[nodiscard]] std::string text() const;

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> estimates_by_reason_;
};

inline constexpr const char* rows_and_subjects_note =
    "The counts are of rows. Sensitivity and specificity give each subject equal weight, so they are not "
    "simple "
    "ratios of the counts.";

void add_heading(std::vector<Report::Block>& blocks, const std::string& text);

/// Those of --where, in quotes.
std::string describe_conditions(const DataSummary& data);

/// Who was analysed, and who was left out.
std::string describe(const DataSummary& data);

/// What the column headings stand for.
std::string describe_measures(const Target& target);

/// Puts the data's notes before the report's own, and writes `json` with the keys that every command has.
void finish(Report& report, std::string_view command, const DataSummary& data, Json json);
/// The first of those alone.
void add_notes(Report& report, const DataSummary& data);

}  // namespace rocsmith
