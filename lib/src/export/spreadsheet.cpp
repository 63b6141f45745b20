#include <fmt/ranges.h>

#include <utility>

#include "export/forms.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/report.hpp"

// Two rows of CSV: the headings, and the first subject's formulas. Each marker has a column for its value and
// one for its part of the score, since a single formula would pass Excel's limit of 8,192 characters.
namespace rocsmith {
namespace {

constexpr std::size_t most_columns = 16'384;
/// Excel's limit for a string in a formula is 255.
constexpr std::size_t longest_list = 200;

std::string cell_in(std::size_t column) {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
  return letters + "2";
}

std::string literal(const std::string& text) { return with_doubling(text, '"'); }

std::string or_error(std::optional<double> value) { return value ? shortest(*value) : "NA()"; }

std::string is_among(const std::string& cell, const GapCells& cells) {
  std::string earlier;
  std::string list = "|";
  for (const std::string& word : cells.words) {
    if (list.size() + word.size() > longest_list) earlier += literal(std::exchange(list, "")) + "&";
    list += word + "|";
  }
  return fmt::format(R"(ISNUMBER(FIND("|"&LOWER(TRIM({}))&"|",{}{})))", cell, earlier, literal(list));
}

std::string value_of(const Formula& formula, const Term& term, const std::string& cell) {
  const MarkerRule& rule = term.rule;
  std::string text;
  std::size_t open = 0;
  const auto when = [&](const std::string& test, const std::string& value) {
    text += fmt::format("IF({},{},", test, value);
    ++open;
  };
  if (rule.if_missing) when(fmt::format("ISNA({})", cell), or_error(rule.if_missing));
  if (const Levels* levels = formula.levels_of(term)) {
    for (std::size_t k = 0; k < 2; ++k)
      when(fmt::format("EXACT(LOWER(TRIM({})),LOWER({}))", cell, literal(levels->at(k))), std::to_string(k));
  } else {
    for (const auto& [cells, value] :
         {std::pair(&formula.missing, rule.if_missing), {&formula.below_limit, rule.if_below_limit}}) {
      for (const double code : cells->numbers)
        when(fmt::format("AND(ISNUMBER({0}),{0}={1})", cell, shortest(code)), or_error(value));
    }
    when(fmt::format("ISNUMBER({})", cell), cell);
    if (rule.if_below_limit) when(is_among(cell, formula.below_limit), or_error(rule.if_below_limit));
    const std::string limit = fmt::format(R"(VALUE(SUBSTITUTE(MID(TRIM({}),2,99),"=","")))", cell);
    when(fmt::format(R"x(AND(LEFT(TRIM({}))="<",ISNUMBER({})))x", cell, limit),
         fmt::format("MIN({0},{0}/2)", limit));
    when(fmt::format(R"(LEFT(TRIM({}))=">")", cell), limit);
  }
  if (rule.if_missing) when(is_among(cell, formula.missing), or_error(rule.if_missing));
  return text + "NA()" + std::string(open, ')');
}

}  // namespace

std::string as_spreadsheet(const Formula& formula) {
  const Model& model = formula.model;
  const std::size_t count = model.terms.size();
  DataTable headings{model.markers()};
  std::vector<std::string> formulas;
  const auto add = [&](std::string heading, const std::string& expression) {
    headings.headings.push_back(std::move(heading));
    formulas.push_back(literal("=" + expression));
  };
  const std::string score = cell_in(count);
  const std::size_t first_part = count + (model.risk ? 3 : 2);
  if (first_part + count > most_columns)
    throw InputError(
        fmt::format("a spreadsheet has {} columns, which is too few for {} markers", most_columns, count));
  add("score", shortest(model.intercept) + (count > 0 ? fmt::format("+SUM({}:{})", cell_in(first_part),
                                                                    cell_in(first_part + count - 1))
                                                      : ""));
  add("call", fmt::format("IF({}>{},1,0)", score, shortest(model.threshold)));
  if (const auto& risk = model.risk)
    add("risk", fmt::format("1/(1+EXP(MIN(700,-({}+{}*{}))))", shortest(risk->intercept),
                            shortest(risk->slope), score));
  for (std::size_t j = 0; j < count; ++j) {
    const Term& term = model.terms[j];
    std::string value = value_of(formula, term, cell_in(j));
    if (const auto& floor = term.rule.log_floor)
      value = fmt::format("LN(MAX({},{}))", shortest(*floor), value);
    add("from " + term.marker, fmt::format("{}*{}", shortest(term.coefficient), value));
  }
  // Without the byte order mark, Excel would not take the names as UTF-8.
  return fmt::format("\uFEFF{}{}{}\n", render_csv(headings), std::string(count, ','),
                     fmt::join(formulas, ","));
}

}  // namespace rocsmith
