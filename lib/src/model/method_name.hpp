#pragma once

#include <variant>

#include "rocsmith/methods/registry.hpp"

namespace rocsmith {

/// One of the SearchOptions, by name.
struct NumericOption {
  const char* name;
  std::variant<std::optional<double> SearchOptions::*, std::optional<int> SearchOptions::*> field;
  double least;
  double greatest;
  bool is_penalty = false;

  [[nodiscard]] std::string flag() const { return std::string("--") + name; }
  [[nodiscard]] std::optional<double> value_in(const SearchOptions& search) const;
  void set(SearchOptions& search, double value) const;
};

std::span<const NumericOption> numeric_options();

/// What a user writes for a method, looked up: NAME[:OPTIMIZER][(OPTION=VALUE,...)].
struct MethodName {
  MethodName(std::string text, const Registry& registry);

  /// One of these two is set.
  const MethodEntry* method = nullptr;
  const ObjectiveEntry* entry = nullptr;
  std::optional<std::string> optimizer;
  /// Its own options, which take the place of those given for all methods.
  SearchOptions search;
  std::optional<std::string> transform;
};

}  // namespace rocsmith
