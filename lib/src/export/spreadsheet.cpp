#include <fmt/ranges.h>

#include <utility>

#include "export/forms.hpp"
#include "rocsmith/core/errors.hpp"
#include "rocsmith/report/report.hpp"

// Two rows of CSV: the headings, and the first subject's formulas. Each marker has columns for its cell, its
// part of the score, how the cell was read, its flag and its value, since a single formula would pass Excel's
// limit of 8,192 characters.
namespace rocsmith {
namespace {

constexpr std::size_t most_columns = 16'384;
/// Excel's limit for a string in a formula is 255.
constexpr std::size_t longest_list = 200;
constexpr Notation notation{"LN({x})", "MAX({low},{x})", "MIN({high},MAX({low},{x}))"};

std::string cell_in(std::size_t column) {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
  return letters + "2";
}

std::string literal(const std::string& text) { return with_doubling(printable(text), '"'); }

std::string or_error(std::optional<double> value) { return value ? shortest(*value) : "NA()"; }

/// The cell in lower case, and as "< LOD" and "4.2*" would be written most plainly.
std::string plainly(const std::string& cell) {
  std::string text = fmt::format("LOWER(TRIM(SUBSTITUTE({},\"\u00A0\",\" \")))", cell);
  for (const auto& [from, to] : {std::pair("*", ""),
                                 {"\u2264", "<"},
                                 {"\u2265", ">"},
                                 {"\u2212", "-"},
                                 {"<=", "<"},
                                 {">=", ">"},
                                 {"< ", "<"},
                                 {"> ", ">"}})
    text = fmt::format(R"(SUBSTITUTE({},"{}","{}"))", text, from, to);
  return text;
}

std::string is_among(const std::string& word, const std::vector<std::string>& words) {
  std::string earlier;
  std::string list = "|";
  for (const std::string& each : words) {
    if (list.size() + each.size() > longest_list) earlier += literal(std::exchange(list, "")) + "&";
    list += each + "|";
  }
  return fmt::format(R"(ISNUMBER(FIND("|"&{}&"|",{}{})))", word, earlier, literal(list));
}

/// Nested IFs, which take the first test that holds.
class Choice {
 public:
  void when(const std::string& test, const std::string& value) {
    text_ += fmt::format("IF({},{},", test, value);
    ++open_;
  }
  [[nodiscard]] std::string otherwise(const std::string& value) const {
    return text_ + value + std::string(open_, ')');
  }

 private:
  std::string text_;
  std::size_t open_ = 0;
};

/// A number, or one of the words missing, below, above and unreadable.
std::string reading_of(const CellRule& rule, const GapSpellings& gaps, const std::string& cell) {
  const std::string word = fmt::format("LOWER(TRIM({}))", cell);
  Choice choice;
  choice.when(fmt::format("ISNA({})", cell), R"("missing")");
  choice.when(fmt::format("ISERROR({})", cell), R"("unreadable")");
  for (std::size_t k = 0; k < rule.labels.size(); ++k) {
    for (const std::string& label : rule.labels.at(k))
      choice.when(fmt::format("EXACT({},LOWER({}))", word, literal(label)), std::to_string(k));
  }
  for (const auto& [name, cells] :
       {std::pair("missing", &gaps.missing), {"above", &gaps.above}, {"below", &gaps.below}}) {
    const bool is_missing = cells == &gaps.missing;
    if (!is_missing && (!rule.has_numbers || cells->words.empty())) continue;
    for (const double code : cells->numbers)
      choice.when(fmt::format("AND(ISNUMBER({0}),{0}={1})", cell, shortest(code)), literal(name));
    choice.when(is_among(is_missing ? word : plainly(cell), cells->words), literal(name));
  }
  if (!rule.has_numbers) return choice.otherwise(R"("unreadable")");
  // LibreOffice takes TRUE for the number 1, which suits only a marker of 0 and 1.
  if (rule.labels.empty()) choice.when(fmt::format("ISLOGICAL({})", cell), R"("unreadable")");
  choice.when(fmt::format("ISNUMBER({})", cell),
              fmt::format(R"(IF(ABS({0})>{1},"unreadable",{0}))", cell, largest_marker_value));
  const std::string side = fmt::format("LEFT({})", plainly(cell));
  const std::string limit = fmt::format("VALUE(MID({},2,99))", plainly(cell));
  choice.when(fmt::format("ISERROR({})", limit), R"("unreadable")");
  if (const auto& lower = rule.reading.lower)
    choice.when(fmt::format(R"(AND({}="<",{}<={}))", side, limit, shortest(lower->limit)), R"("below")");
  if (const auto& upper = rule.reading.upper)
    choice.when(fmt::format(R"(AND({}=">",{}>={}))", side, limit, shortest(upper->limit)), R"("above")");
  choice.when(side + R"(="<")", fmt::format("MIN({0},{0}/2)", limit));
  choice.when(side + R"(=">")", limit);
  choice.when(fmt::format("LEFT({})=\"\u2212\"", word), "-" + limit);
  return choice.otherwise(R"("unreadable")");
}

/// The marker's value and its flag, from the cell that holds its reading.
std::array<std::string, 2> value_and_flag(const CellRule& rule, const std::string& read) {
  const MarkerRule& values = rule.term.rule;
  const TrainingRange& range = rule.term.range;
  Choice value;
  Choice flag;
  const auto when = [&](const std::string& test, std::optional<double> number, const char* if_known,
                        const char* if_not = "missing") {
    const std::string_view kind = number ? if_known : if_not;
    value.when(test, or_error(number));
    flag.when(
        test,
        literal(kind.empty() ? "" : fmt::format("; {}: {}", kind, rule.term.marker.substr(0, longest_list))));
  };
  when(read + R"(="missing")", values.if_missing, "filled");
  when(read + R"(="below")", values.if_below_limit, "");
  when(read + R"(="above")", values.if_above_limit, "");
  when(read + R"(="unreadable")", {}, "", "unreadable");
  const auto is_code = [&](double code) { return fmt::format("{}={}", read, shortest(code)); };
  if (range.least_possible) when(read + "<" + shortest(*range.least_possible), {}, "", "impossible");
  when(fmt::format("AND({}<{},OR({}))", read, shortest(range.plausible[0]), listed(negative_codes, is_code)),
       {}, "", "impossible");
  if (const auto& lower = rule.reading.lower) when(read + "<" + shortest(lower->limit), lower->stand_in, "");
  if (const auto& upper = rule.reading.upper) when(read + ">" + shortest(upper->limit), upper->stand_in, "");
  flag.when(
      fmt::format("OR({0}<{1},{0}>{2})", read, shortest(range.plausible[0]), shortest(range.plausible[1])),
      literal("; far: " + rule.term.marker.substr(0, longest_list)));
  return {value.otherwise(read), flag.otherwise(R"("")")};
}

}  // namespace

std::string as_spreadsheet(const Formula& formula) {
  const Model& model = formula.model;
  const std::size_t count = formula.rules.size();
  const std::size_t terms = model.terms.size();
  const bool is_computed = !model.inputs.empty();
  DataTable headings{model.column_names()};
  std::vector<std::string> formulas;
  const auto add = [&](std::string heading, const std::string& expression) {
    headings.headings.push_back(std::move(heading));
    formulas.push_back(literal("=" + expression));
  };
  const std::string score = cell_in(count);
  const std::size_t first_part = count + (model.risk ? 4 : 3) + (model.low_threshold ? 1 : 0);
  const std::size_t first_reading = first_part + terms;
  const std::size_t first_flag = first_reading + count;
  const std::size_t first_value = first_flag + count;
  const std::size_t first_term = is_computed ? first_value + count : first_value;
  if (first_term + terms > most_columns)
    throw InputError(
        fmt::format("a spreadsheet has {} columns, which is too few for {} markers", most_columns, count));
  const auto span_of = [&](std::size_t first, std::size_t size) {
    return cell_in(first) + ":" + cell_in(first + size - 1);
  };
  const Computing computing(model, Language::spreadsheet,
                            [&](std::size_t k) { return cell_in(first_value + k); });
  const auto unless_empty = [&](const char* if_empty, const std::string& otherwise) {
    return fmt::format(R"(IF(COUNTIF({},"missing")={},{},{}))", span_of(first_reading, count), count,
                       if_empty, otherwise);
  };
  const std::string sum =
      count == 0 ? "" : fmt::format("{}+SUM({})", shortest(model.intercept), span_of(first_part, terms));
  add("score", count == 0 ? shortest(model.intercept)
                          : unless_empty("NA()", is_computed ? fmt::format("IFERROR({}+{},NA())",
                                                                           computing.zero_if_known(), sum)
                                                             : sum));
  add("call", fmt::format("IF({}>{}{},1,0)", score, shortest(model.threshold),
                          model.threshold_varies ? "+" + cell_in(first_term + terms - 1) : ""));
  const std::string undefined = is_computed
                                    ? fmt::format(R"(&IF(AND(ISNUMBER({}),ISERROR({})),"; undefined",""))",
                                                  computing.zero_if_known(), sum)
                                    : "";
  if (const auto& low = model.low_threshold)
    add("zone", fmt::format(R"(IF({0}>{1},"high",IF({0}>{2},"intermediate","low")))", score,
                            shortest(model.threshold), shortest(*low)));
  if (const auto& risk = model.risk)
    add("risk", fmt::format("1/(1+EXP(MIN(700,-({}+{}*{}))))", shortest(risk->intercept),
                            shortest(risk->slope), score));
  add("flag", count == 0
                  ? R"("")"
                  : unless_empty(R"("no values")", fmt::format("MID({}{},3,32767)",
                                                               cell_in(first_flag + count - 1), undefined)));
  std::vector<std::string> flags;
  std::vector<std::string> values;
  for (std::size_t j = 0; j < terms; ++j) {
    const Term& term = model.terms[j];
    add("from " + term.marker, fmt::format("{}*{}", shortest(term.coefficient),
                                           term.rule.expression.written(cell_in(first_term + j), notation)));
  }
  for (std::size_t j = 0; j < count; ++j) {
    const auto [value, flag] = value_and_flag(formula.rules[j], cell_in(first_reading + j));
    values.push_back(value);
    flags.push_back((j > 0 ? cell_in(first_flag + j - 1) + "&" : "") + flag);
  }
  for (std::size_t j = 0; j < count; ++j)
    add("reading of " + model.columns()[j].marker,
        reading_of(formula.rules[j], formula.gaps_of(formula.rules[j]), cell_in(j)));
  for (std::size_t j = 0; j < count; ++j) add("flags up to " + model.columns()[j].marker, flags[j]);
  for (std::size_t j = 0; j < count; ++j) add("value of " + model.columns()[j].marker, values[j]);
  for (std::size_t j = 0; is_computed && j < terms; ++j)
    add("term " + model.terms[j].marker, computing.value_of(model.terms[j]));
  // Without the byte order mark, Excel would not take the names as UTF-8.
  return fmt::format("\uFEFF{}{}{}\n", render_csv(headings), std::string(count, ','),
                     fmt::join(formulas, ","));
}

}  // namespace rocsmith
