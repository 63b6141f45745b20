#include "model/calculation.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace rocsmith {
namespace {

using Kind = Calculation::Step::Kind;

constexpr int comparing = 3;
constexpr int tightest = 9;

constexpr double truth(bool holds) { return holds ? 1 : 0; }

constexpr std::array<Operation, 23> operations{{
    {"|", 2, 1, [](double a, double b, double) { return truth(a != 0 || b != 0); }},
    {"&", 2, 2, [](double a, double b, double) { return truth(a != 0 && b != 0); }},
    {"<", 2, comparing, [](double a, double b, double) { return truth(a < b); }},
    {"<=", 2, comparing, [](double a, double b, double) { return truth(a <= b); }},
    {">", 2, comparing, [](double a, double b, double) { return truth(a > b); }},
    {">=", 2, comparing, [](double a, double b, double) { return truth(a >= b); }},
    {"==", 2, comparing, [](double a, double b, double) { return truth(a == b); }},
    {"!=", 2, comparing, [](double a, double b, double) { return truth(a != b); }},
    {"+", 2, 4, [](double a, double b, double) { return a + b; }},
    {"-", 2, 4, [](double a, double b, double) { return a - b; }},
    {"*", 2, 5, [](double a, double b, double) { return a * b; }},
    {"/", 2, 5, [](double a, double b, double) { return a / b; }},
    {"negate", 1, 6, [](double a, double, double) { return -a; }},
    {"^", 2, 7, [](double a, double b, double) { return std::pow(a, b); }},
    {"log", 1, 0, [](double a, double, double) { return std::log(a); }},
    {"log2", 1, 0, [](double a, double, double) { return std::log2(a); }},
    {"log10", 1, 0, [](double a, double, double) { return std::log10(a); }},
    {"exp", 1, 0, [](double a, double, double) { return std::exp(a); }},
    {"sqrt", 1, 0, [](double a, double, double) { return std::sqrt(a); }},
    {"abs", 1, 0, [](double a, double, double) { return std::abs(a); }},
    {"min", 2, 0, [](double a, double b, double) { return std::min(a, b); }},
    {"max", 2, 0, [](double a, double b, double) { return std::max(a, b); }},
    {"if", 3, 0, [](double a, double b, double c) { return a != 0 ? b : c; }},
}};

std::string between_marks(std::string_view text, char mark) {
  std::string quoted(1, mark);
  for (const char letter : text) quoted.append(letter == mark ? 2 : 1, letter);
  return quoted + mark;
}

std::string written_name(const std::string& name) {
  const auto starts = [](unsigned char letter) {
    return letter >= 0x80 || letter == '_' || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
  };
  const auto goes_on = [&](unsigned char letter) {
    return starts(letter) || letter == '.' || (letter >= '0' && letter <= '9');
  };
  return !name.empty() && starts(name[0]) && std::ranges::all_of(name, goes_on) ? name
                                                                                : between_marks(name, '`');
}

struct Written {
  std::string text;
  int precedence = tightest;

  [[nodiscard]] std::string within(int outer) const {
    return precedence < outer ? fmt::format("({})", text) : text;
  }
};

Written written(const Operation& operation, std::span<const Written> parts) {
  const int own = operation.precedence;
  if (own == 0) {
    std::string list;
    for (const Written& part : parts) list.append(list.empty() ? "" : ", ").append(part.text);
    return {fmt::format("{}({})", operation.name, list)};
  }
  if (parts.size() == 1) return {fmt::format("-{}", parts[0].within(own + 1)), own};
  const bool chains = own != comparing && operation.name != "^";
  return {fmt::format("{0}{1}{2}{1}{3}", parts[0].within(chains ? own : own + 1),
                      own > comparing + 1 ? "" : " ", operation.name, parts[1].within(own + 1)),
          own};
}

Vector applied(const Operation& operation, std::span<Vector> parts) {
  Vector result = std::move(parts[0]);
  // The branch that `if` does not take need not have a result.
  const bool needs_all = parts.size() == 2;
  for (Index row = 0; row < result.size(); ++row) {
    const double a = result[row];
    const double b = parts.size() > 1 ? parts[1][row] : 0;
    const double value = operation.apply(a, b, parts.size() > 2 ? parts[2][row] : 0);
    result[row] = std::isnan(a) || (needs_all && std::isnan(b)) || std::isinf(value) ? missing_value : value;
  }
  return result;
}

}  // namespace

const Operation* operation_named(std::string_view name) {
  for (const Operation& operation : operations) {
    if (operation.name == name) return &operation;
  }
  return nullptr;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names{"factor"};
  for (const Operation& operation : operations) {
    if (operation.precedence == 0) names.emplace_back(operation.name);
  }
  return names;
}

std::vector<std::string> Calculation::columns() const {
  std::vector<std::string> names;
  for (const Step& step : steps) {
    if (step.reads_column() && std::ranges::count(names, step.column) == 0) names.push_back(step.column);
  }
  return names;
}

std::string Calculation::text() const {
  const auto write = [](const Step& step, std::span<Written> parts) -> Written {
    if (step.operation != nullptr) return written(*step.operation, parts);
    if (step.kind == Kind::number) return {fmt::format("{}", step.number)};
    const std::string name = written_name(step.column);
    if (step.kind == Kind::has_label)
      return {fmt::format("{} == {}", name, between_marks(step.label, '"')), comparing};
    return {step.kind == Kind::factor ? fmt::format("factor({})", name) : name};
  };
  return fold<Written>(write).text;
}

std::string Calculation::name() const {
  return !given_name.empty() ? given_name : is_column() ? steps[0].column : text();
}

std::vector<Calculation> Calculation::arguments() const {
  const Operation* last = steps.back().operation;
  std::vector<Calculation> parts(last != nullptr ? last->arguments : 0);
  auto first = steps.end() - 1;
  for (std::size_t k = parts.size(); k-- > 0;) {
    const auto end = first;
    for (std::size_t wanted = 1; wanted > 0; --wanted) {
      if ((--first)->operation != nullptr) wanted += first->operation->arguments;
    }
    parts[k].steps.assign(first, end);
  }
  return parts;
}

Vector Calculation::values(Index rows, const std::function<Values(const std::string&)>& column_named) const {
  Eigen::Array<bool, Eigen::Dynamic, 1> is_missing =
      Eigen::Array<bool, Eigen::Dynamic, 1>::Constant(rows, false);
  const auto result = fold<Vector>([&](const Step& step, std::span<Vector> parts) -> Vector {
    if (step.operation != nullptr) return applied(*step.operation, parts);
    if (step.kind == Kind::number) return Vector::Constant(rows, step.number);
    const auto cells = as_vector(column_named(step.column));
    is_missing = is_missing || cells.array().isNaN();
    return step.kind == Kind::has_label ? Vector((cells.array() == step.number).cast<double>())
                                        : Vector(cells);
  });
  return is_missing.select(
      missing_value,
      (result.array().abs() <= largest_marker_value).select(result.array() + 0.0, above_limit));
}

}  // namespace rocsmith
