#pragma once

#include "rocsmith/validate/fit_panel.hpp"
#include "support.hpp"

namespace rocsmith::testing {

inline FitOptions fitting(const std::string& method) {
  FitOptions options;
  options.objective = method;
  return options;
}

inline PanelFit fit_by(const std::string& method, const Sample& sample) {
  return fit_panel(sample, fitting(method), serial);
}

/// In the markers' own units, with zero for those not used.
inline Vector coefficients_of(const Model& model, const Sample& sample) {
  Vector coefficients = Vector::Zero(sample.marker_count());
  for (const Term& term : model.terms)
    coefficients[find_marker(sample.names(), term.marker)] = term.coefficient;
  return coefficients;
}

inline Sample one_marker(std::vector<double> cases, const std::vector<double>& controls) {
  const Index count = std::ssize(cases);
  cases.insert(cases.end(), controls.begin(), controls.end());
  return sample_of(as_vector(cases), count);
}

/// Every row `copies` times under one label, sharing a weight of 1.
inline Sample copied(const Sample& sample, int copies) {
  std::vector<Index> rows;
  for (Index row = 0; row < sample.rows(); ++row) rows.insert(rows.end(), copies, row);
  return sample_of(sample.with_rows(rows).markers(), copies * sample.cases(),
                   {std::vector<double>(rows.size(), 1.0 / copies), rows});
}

/// The first markers of the table that tests/reference/roc.R drew.
inline Sample reference_sample(Index markers = 4) {
  const nlohmann::json columns = reference("roc")["wide"];
  return sample_of(
      Matrix::NullaryExpr(115, markers, [&](Index i, Index j) { return columns[j][i].get<double>(); }), 45);
}

inline bool any_mentions(const std::vector<std::string>& notes, const std::string& part) {
  return std::ranges::any_of(notes, [&](const std::string& note) { return mentions(note, part); });
}

}  // namespace rocsmith::testing
