#pragma once

#include <string>
#include <vector>

#include "rocsmith/report/report.hpp"
#include "rocsmith/validate/fit_panel.hpp"

namespace rocsmith {

Report report_on(const PanelFit& fit);

/// One row for each term, the intercept and the threshold, at full precision.
DataTable formula_table(const Model& model);

struct Predictions {
  /// NaN where the model could not give one.
  Vector scores;
  std::vector<std::uint32_t> row_numbers;
  /// An optional column of the input, copied to the output.
  std::string id_heading = {};
  std::vector<std::string> ids = {};
};

/// One row for each subject, with its score, its call (1 for a case) and, if the model has one, its risk.
std::string render(const Predictions& predictions, const Model& model, Format format);

}  // namespace rocsmith
