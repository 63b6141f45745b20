#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rocsmith/model/model.hpp"

namespace rocsmith {

struct ExportOptions {
  /// One of export_forms().
  std::string to;
  /// For SQL. Default: "data".
  std::optional<std::string> table = {};
  /// Round the coefficients and the threshold to this many significant digits.
  std::optional<int> digits = {};
};

struct Export {
  std::string text;
  std::vector<std::string> notes = {};
};

std::vector<std::string> export_forms();

/// The model's whole rule, from a cell's text to the call, for use without this library.
Export export_model(const Model& model, const ExportOptions& options);

}  // namespace rocsmith
