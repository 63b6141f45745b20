#include "model/method_name.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "core/parse_whole.hpp"
#include "core/registry.hpp"
#include "rocsmith/model/fit.hpp"

namespace rocsmith {
namespace {

void read_option(MethodName& named, const std::string& setting, const std::string& text) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos)
    throw InputError(fmt::format("in {}, write each option as in bandwidth=0.1", in_quotes(text)));
  std::string key = setting.substr(0, equals);
  std::ranges::replace(key, '_', '-');
  const std::string value = setting.substr(equals + 1);
  const auto option = std::ranges::find(numeric_options(), key, &NumericOption::name);
  const bool is_numeric = option != numeric_options().end();
  if (!is_numeric && key != "transform") {
    std::vector<std::string> known = names_in(numeric_options());
    known.emplace_back("transform");
    throw InputError(
        fmt::format("unknown option {} in {}. {}", in_quotes(key), in_quotes(text), suggest(key, known)));
  }
  if (is_numeric ? option->value_in(named.search).has_value() : named.transform.has_value())
    throw InputError(fmt::format("in {}, {} is given twice", in_quotes(text), key));
  if (!is_numeric) {
    named.transform = value;
    return;
  }
  const std::optional<double> number = parse_whole<double>(value);
  if (number && *number >= option->least && *number <= option->greatest) option->set(named.search, *number);
  if (!number || option->value_in(named.search) != number) {
    throw InputError(fmt::format("in {}, {} must be a {}number from {:g} to {:g}", in_quotes(text), key,
                                 option->field.index() == 1 ? "whole " : "", option->least,
                                 option->greatest));
  }
}

}  // namespace

std::optional<double> NumericOption::value_in(const SearchOptions& search) const {
  return std::visit([&](auto member) { return std::optional<double>(search.*member); }, field);
}

void NumericOption::set(SearchOptions& search, double value) const {
  std::visit(
      [&]<class Number>(std::optional<Number> SearchOptions::*member) {
        search.*member = static_cast<Number>(value);
      },
      field);
}

std::span<const NumericOption> numeric_options() {
  static const std::vector<NumericOption> table{
      {"bandwidth", &SearchOptions::bandwidth, 1e-6, 100},  {"starts", &SearchOptions::starts, 1, 1e5},
      {"grid-points", &SearchOptions::grid_points, 4, 1e7}, {"effort", &SearchOptions::effort, 0.01, 1e4},
      {"budget", &SearchOptions::budget, 0, 1e9},           {"ridge", &SearchOptions::ridge, 0, 1e9, true},
      {"lasso", &SearchOptions::lasso, 0, 1e9, true}};
  return table;
}

MethodName::MethodName(std::string text, const Registry& registry) {
  text = lower_case(text);
  std::erase(text, ' ');
  if (const std::size_t open = text.find('('); open != std::string::npos) {
    const std::size_t close = text.find(')', open);
    if (close == std::string::npos) throw InputError(in_quotes(text) + " lacks its closing bracket");
    std::istringstream settings(text.substr(open + 1, close - open - 1));
    for (std::string setting; std::getline(settings, setting, ',');) read_option(*this, setting, text);
    text.erase(open, close + 1 - open);
  }
  const std::string head = text.substr(0, text.find(':'));
  if (head.size() < text.size()) optimizer = text.substr(head.size() + 1);
  const auto as_method = std::ranges::find(*registry.methods, head, &MethodEntry::name);
  const auto as_objective = std::ranges::find(*registry.objectives, head, &ObjectiveEntry::name);
  if (as_objective != registry.objectives->end()) {
    entry = &*as_objective;
  } else if (as_method != registry.methods->end()) {
    method = &*as_method;
    if (optimizer)
      throw InputError(
          fmt::format("an optimizer has no effect on '{}': name an objective for it to maximise", head));
  } else {
    std::vector<std::string> known = names_in(*registry.methods);
    std::ranges::copy(names_in(*registry.objectives), std::back_inserter(known));
    throw InputError(
        fmt::format("unknown objective or method {}. {}", in_quotes(head), suggest(head, known)));
  }
}

std::vector<std::string> join_bracketed(const std::vector<std::string>& pieces) {
  std::vector<std::string> methods;
  for (const std::string& piece : pieces) {
    const bool is_open =
        !methods.empty() && std::ranges::count(methods.back(), '(') > std::ranges::count(methods.back(), ')');
    (is_open ? methods.back().append(",") : methods.emplace_back()).append(piece);
  }
  return methods;
}

}  // namespace rocsmith
