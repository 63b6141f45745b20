#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace rocsmith {

/// How one language writes each kind of expression: formats whose argument {x} is the marker's value.
struct Notation {
  /// Also has {floor}.
  std::string_view log;
  /// Significant digits, or 0 for as many as give the same number back.
  int digits = 0;
};

/// What a term makes of its marker's value, once any gap is filled. A new kind is one more alternative of
/// `form`, and one more format in Notation.
struct Expression {
  struct Plain {
    bool operator==(const Plain&) const = default;
  };
  /// ln(max(x, floor)). The floor is half the least positive training value.
  struct Log {
    double floor;
    bool operator==(const Log&) const = default;
  };

  std::variant<Plain, Log> form = Plain{};

  [[nodiscard]] bool is_plain() const { return std::holds_alternative<Plain>(form); }
  [[nodiscard]] bool is_log() const { return std::holds_alternative<Log>(form); }
  /// As a model file has it.
  [[nodiscard]] const char* name() const { return is_log() ? "log" : "none"; }
  [[nodiscard]] std::optional<double> floor() const;

  [[nodiscard]] double of(double x) const;
  /// The value that gives this result.
  [[nodiscard]] double inverse_of(double result) const;
  /// As text, with `x` for the marker's value.
  [[nodiscard]] std::string written(std::string_view x, const Notation& notation) const;

  bool operator==(const Expression&) const = default;
};

}  // namespace rocsmith
