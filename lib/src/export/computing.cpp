#include <fmt/args.h>

#include "export/forms.hpp"
#include "model/inputs.hpp"
#include "rocsmith/core/errors.hpp"

namespace rocsmith {
namespace {

/// In the order of Language. {n} is the operation's name. Each gives no number if an argument is none, or if
/// there is no result.
using Spellings = std::array<const char*, 4>;

Spellings spellings_of(std::string_view name) {
  static const std::map<std::string_view, Spellings> special{
      {"|",
       {"(sign(abs({0}) + abs({1})))", "_of(lambda a, b: a != 0 or b != 0, {0}, {1})",
        "sign(abs({0}) + abs({1}))", "SIGN(ABS({0})+ABS({1}))"}},
      {"&",
       {"(abs(sign({0}) * sign({1})))", "_of(lambda a, b: a != 0 and b != 0, {0}, {1})",
        "abs(sign({0}) * sign({1}))", "ABS(SIGN({0})*SIGN({1}))"}},
      {"/",
       {"finite({0} / {1})", "_of(lambda a, b: a / b, {0}, {1})", "({0} / NULLIF({1}, 0))", "({0}/{1})"}},
      {"negate", {"(-{0})", "(-{0})", "(- {0})", "(-{0})"}},
      {"^",
       {"finite({0}^{1} + 0 * {0} + 0 * {1})", "_of(math.pow, {0}, {1})",
        "CASE WHEN {0} > 0 OR ({0} = 0 AND {1} >= 0) OR ({0} < 0 AND {1} = floor({1})) THEN power({0}, {1}) "
        "END",
        "POWER({0},{1})"}},
      {"log", {"finite(log({0}))", "_of(math.log, {0})", "CASE WHEN {0} > 0 THEN ln({0}) END", "LN({0})"}},
      {"log2",
       {"finite(log2({0}))", "_of(math.log2, {0})", "CASE WHEN {0} > 0 THEN ln({0}) / 0.6931471805599453 END",
        "LOG({0},2)"}},
      {"log10",
       {"finite(log10({0}))", "_of(math.log10, {0})",
        "CASE WHEN {0} > 0 THEN ln({0}) / 2.302585092994046 END", "LOG10({0})"}},
      {"exp",
       {"finite(exp({0}))", "_of(math.exp, {0})",
        "CASE WHEN {0} < -700 THEN 0 WHEN {0} < 700 THEN exp({0}) END", "EXP({0})"}},
      {"sqrt",
       {"finite(sqrt({0}))", "_of(math.sqrt, {0})", "CASE WHEN {0} >= 0 THEN sqrt({0}) END", "SQRT({0})"}},
      {"abs", {"abs({0})", "abs({0})", "abs({0})", "ABS({0})"}},
      {"min",
       {"pmin({0}, {1})", "_of(min, {0}, {1})", "CASE WHEN {0} < {1} THEN {0} WHEN {0} >= {1} THEN {1} END",
        "MIN({0},{1})"}},
      {"max",
       {"pmax({0}, {1})", "_of(max, {0}, {1})", "CASE WHEN {0} > {1} THEN {0} WHEN {0} <= {1} THEN {1} END",
        "MAX({0},{1})"}},
      {"if",
       {"ifelse(rep_len({0}, nrow(data)) != 0, {1}, {2})", "_of(lambda a: {1} if a != 0 else {2}, {0})",
        "CASE WHEN {0} <> 0 THEN {1} WHEN {0} = 0 THEN {2} END", "IF({0}<>0,{1},{2})"}}};
  if (const auto found = special.find(name); found != special.end()) return found->second;
  if (name == "+" || name == "-" || name == "*")
    return {"({0} {n} {1})", "({0} {n} {1})", "({0} {n} {1})", "({0}{n}{1})"};
  return {"as.double({0} {n} {1})", "_of(lambda a, b: a {n} b, {0}, {1})",
          "CAST(CAST({0} {n} {1} AS INTEGER) AS DOUBLE PRECISION)", "IF({0}{n}{1},1,0)"};
}

std::string applied(Language language, std::string_view name, std::span<const std::string> arguments) {
  // SQL repeats some arguments, so its text can double at each level.
  constexpr std::size_t longest = 1'000'000;
  const char* spelling = spellings_of(name).at(static_cast<std::size_t>(language));
  if (language >= Language::sql && (name == "==" || name == "!=")) name = name == "==" ? "=" : "<>";
  fmt::dynamic_format_arg_store<fmt::format_context> store;
  for (const std::string& argument : arguments) store.push_back(argument);
  store.push_back(fmt::arg("n", std::string(name)));
  std::string text = fmt::vformat(spelling, store);
  if (text.size() > longest) throw InputError("a term is too deeply nested to export in this form");
  return text;
}

std::string literal(Language language, double number) {
  const std::string text = shortest(number);
  return language == Language::sql ? fmt::format("CAST({} AS DOUBLE PRECISION)", text)
         : number < 0              ? fmt::format("({})", text)
                                   : text;
}

}  // namespace

std::string Computing::zero_if_known() const {
  std::string text;
  for (std::size_t k = 0; k < model_.inputs.size(); ++k) text.append(k > 0 ? "+0*" : "0*").append(input_(k));
  return text;
}

std::string Computing::value_of(const Term& term) const {
  using Kind = Calculation::Step::Kind;
  const auto input_named = [&](const std::string& name) {
    return input_(std::ranges::find(model_.inputs, name, &Term::marker) - model_.inputs.begin());
  };
  const Calculation calculation = calculation_of(term, model_);
  auto text =
      calculation.fold<std::string>([&](const Calculation::Step& step, std::span<std::string> arguments) {
        if (step.operation != nullptr) return applied(language_, step.operation->name, arguments);
        if (step.kind == Kind::number) return literal(language_, step.number);
        return step.kind == Kind::column
                   ? input_named(step.column)
                   : applied(language_,
                             "==", std::array{input_named(step.column), literal(language_, step.number)});
      });
  if (!term.rule.if_missing) return text;
  std::string sum;
  for (const std::string& name : calculation.columns())
    sum.append(sum.empty() ? "" : "+").append(input_named(name));
  const std::string lacks_one =
      applied(language_, ">", std::array{fmt::format("({})", sum), literal(language_, to_be_filled / 2)});
  return applied(language_, "if", std::array{lacks_one, literal(language_, *term.rule.if_missing), text});
}

std::string Computing::statements(const Formula& formula, const Syntax& syntax, std::string_view sum) const {
  std::string text;
  const auto set = [&](std::string_view name, const std::string& value) {
    text += fmt::format("{}{} {} {}\n", syntax.indent, name, syntax.assign, value);
  };
  for (std::size_t k = 0; k < formula.rules.size(); ++k) set(input_(k), term_call(formula.rules[k], syntax));
  set("known", zero_if_known());
  set(sum, fmt::format("{} + known", sum));
  for (const Term& term : model_.terms) {
    set("value", value_of(term));
    set(sum, fmt::format("{} + {} * {}", sum, shortest(term.coefficient),
                         term.rule.expression.written("value", syntax.notation)));
  }
  if (model_.threshold_varies) set("threshold", "threshold + value");
  return text;
}

}  // namespace rocsmith
