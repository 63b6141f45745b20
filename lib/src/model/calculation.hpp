#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rocsmith/core/sample.hpp"

namespace rocsmith {

struct Operation {
  /// As users write it. A minus sign before one value is "negate".
  std::string_view name;
  std::size_t arguments;
  /// How tightly it binds. It is 0 for a function.
  int precedence;
  double (*apply)(double, double, double);
};

/// Null if there is none of that name.
const Operation* operation_named(std::string_view name);
std::vector<std::string> function_names();

/// Arithmetic on a row's columns, such as log(CA125) or HE4 / creatinine.
struct Calculation {
  struct Step {
    enum class Kind {
      number,
      column,
      /// A column that is to be split into its levels, whatever it holds.
      factor,
      /// 1 where the column has `label`, and otherwise 0.
      has_label,
      operation
    };

    Kind kind = Kind::number;
    /// For `has_label`, the label's code, once it is known.
    double number = 0;
    std::string column = {};
    std::string label = {};
    const Operation* operation = nullptr;

    [[nodiscard]] bool reads_column() const { return kind != Kind::number && kind != Kind::operation; }
  };

  /// Each operation follows its arguments.
  std::vector<Step> steps;
  /// As in `ratio := HE4 / creatinine`. Otherwise empty.
  std::string given_name = {};

  static Calculation of_column(std::string name) { return {{{Step::Kind::column, 0, std::move(name)}}}; }

  [[nodiscard]] bool is_column() const { return steps.size() == 1 && steps[0].kind == Step::Kind::column; }
  /// Each once, in the order of first use.
  [[nodiscard]] std::vector<std::string> columns() const;
  /// It reads back as the same calculation.
  [[nodiscard]] std::string text() const;
  /// The given name, or else the text. A plain column keeps its own name.
  [[nodiscard]] std::string name() const;
  /// The calculations that the last operation is applied to.
  [[nodiscard]] std::vector<Calculation> arguments() const;

  /// NaN where a column is missing, and infinity where there is no result, as for the log of 0.
  [[nodiscard]] Vector values(Index rows,
                              const std::function<Values(const std::string&)>& column_named) const;

  /// Works from the first step to the last. `make(step, arguments)` gives each step's result.
  template <class Result, class Make>
  Result fold(Make make) const {
    std::vector<Result> stack;
    for (const Step& step : steps) {
      const std::size_t count = step.operation != nullptr ? step.operation->arguments : 0;
      Result result = make(step, std::span<Result>(stack).last(count));
      stack.resize(stack.size() - count);
      stack.push_back(std::move(result));
    }
    return std::move(stack.back());
  }
};

/// A list with commas between. An error begins with `source`, and gives the place of the mistake.
std::vector<Calculation> parse_calculations(const std::string& text, std::string_view source);
Calculation parse_calculation(const std::string& text, std::string_view source);

}  // namespace rocsmith
