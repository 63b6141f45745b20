#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "rocsmith/core/errors.hpp"
#include "rocsmith/core/execution.hpp"
#include "rocsmith/core/random.hpp"
#include "rocsmith/core/sample.hpp"

namespace rocsmith::testing {

inline const Execution serial(1);

inline std::string project_file(const std::string& path) { return std::string(ROCSMITH_ROOT) + "/" + path; }

/// Values made by the script of the same name in tests/reference.
inline nlohmann::json reference(const std::string& name) {
  return nlohmann::json::parse(std::ifstream(project_file("tests/reference/" + name + ".json")));
}

/// `actual == Near{expected, tolerance}` compares by absolute difference.
struct Near {
  double expected;
  double tolerance = 1e-12;

  friend bool operator==(double actual, const Near& near) {
    return std::abs(actual - near.expected) <= near.tolerance;
  }
  friend std::ostream& operator<<(std::ostream& out, const Near& near) {
    return out << near.expected << " +- " << near.tolerance;
  }
};

/// The message of the InputError that `action` throws; empty if it throws none.
template <class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

inline Sample sample_of(Matrix values, Index cases, RowFacts rows = {}) {
  std::vector<std::string> names;
  for (Index j = 0; j < values.cols(); ++j) names.push_back("m" + std::to_string(j + 1));
  return {std::move(values), cases, std::move(names), std::move(rows)};
}

/// Independent standard normal markers; the cases' are shifted by `shift` / 1, / 2, / 3 and so on.
inline Sample normal_sample(RandomStream& random, Index cases, Index controls, Index markers,
                            double shift = 1) {
  Matrix values = Matrix::NullaryExpr(cases + controls, markers, [&] { return random.normal(); });
  for (Index j = 0; j < markers; ++j) values.col(j).head(cases).array() += shift / static_cast<double>(j + 1);
  return sample_of(std::move(values), cases);
}

}  // namespace rocsmith::testing
