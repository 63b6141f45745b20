#include "export/forms.hpp"
#include "rocsmith/core/text.hpp"

// In what SQLite and PostgreSQL share, for columns of numbers and of text alike.
namespace rocsmith {
namespace {

/// SQLite refuses an expression more than 1000 deep.
constexpr std::size_t terms_in_bracket = 100;

/// SQLite casts any word to 0, so a cell is cast only if it is spelt as a number.
constexpr std::string_view not_a_number =
    "ltrim(digits, '+-.') = ltrim(digits, '+-.0123456789') OR digits LIKE '%.%.%'\n"
    "          OR rtrim(ltrim(ltrim(digits, '+-'), '0123456789.'), '0123456789') NOT IN ('', 'e', 'e+', "
    "'e-')";

std::string literal(const std::string& text) { return with_doubling(text, '\''); }

std::string or_null(std::optional<double> value) { return value ? shortest(*value) : "NULL"; }

std::string branches_for(const Formula& formula, const Term& term) {
  const MarkerRule& rule = term.rule;
  std::string text;
  const auto when = [&](std::string_view test, const std::string& value) {
    text += fmt::format("        WHEN {} THEN {}\n", test, value);
  };
  const auto among = [](const GapCells& cells) {
    return fmt::format("word IN ({})", listed(cells.words, literal));
  };
  const Levels* levels = formula.levels_of(term);
  for (std::size_t k = 0; levels != nullptr && k < 2; ++k)
    when(fmt::format("word = lower({})", literal(levels->at(k))), std::to_string(k) + ".0");
  if (rule.if_missing) when("cell IS NULL OR " + among(formula.missing), or_null(rule.if_missing));
  if (levels != nullptr) return text;
  if (rule.if_below_limit) when(among(formula.below_limit), or_null(rule.if_below_limit));
  when(not_a_number, "NULL");
  const std::string limit = "CAST(digits AS DOUBLE PRECISION)";
  const std::string number = "CAST(cell AS DOUBLE PRECISION)";
  when("word LIKE '<%' AND digits NOT LIKE '-%'", limit + " / 2");
  when("word LIKE '<%' OR word LIKE '>%'", limit);
  when("word <> digits", "NULL");
  for (const auto& [cells, value] :
       {std::pair(&formula.missing, rule.if_missing), {&formula.below_limit, rule.if_below_limit}}) {
    if (!cells->numbers.empty())
      when(fmt::format("{} IN ({})", number, listed(cells->numbers, shortest)), or_null(value));
  }
  return text + fmt::format("        ELSE {}\n", number);
}

std::string term_of(const Formula& formula, const Term& term) {
  const auto& floor = term.rule.log_floor;
  return fmt::format(
      "{0} * (SELECT {1} FROM (SELECT CAST(CASE\n{2}      END AS DOUBLE PRECISION) AS x FROM (\n"
      "        SELECT cell, word, ltrim(word, '<>= ') AS digits\n"
      "        FROM (SELECT subject.{3} AS cell, lower(trim(CAST(subject.{3} AS TEXT))) AS word) AS typed) "
      "AS parts) AS marker)",
      shortest(term.coefficient),
      floor ? fmt::format("ln(CASE WHEN x < {0} THEN {0} ELSE x END)", shortest(*floor)) : "x",
      branches_for(formula, term), with_doubling(term.marker, '"'));
}

std::string score_of(const Formula& formula) {
  const std::vector<Term>& terms = formula.model.terms;
  std::string text = fmt::format("(({}", shortest(formula.model.intercept));
  for (std::size_t j = 0; j < terms.size(); ++j)
    text += (j > 0 && j % terms_in_bracket == 0 ? ")\n    + (" : "\n    + ") + term_of(formula, terms[j]);
  return text + "))";
}

}  // namespace

std::string as_sql(const Formula& formula) {
  const Model& model = formula.model;
  const std::string sum = score_of(formula);
  // Beside a marker of that name "score" would be ambiguous, so the sum is then written out each time.
  const bool is_taken = std::ranges::count(model.markers(), "score", lower_case) > 0;
  const std::string score = is_taken ? sum : "score";
  std::string text =
      "SELECT\n" + formula.comment("  -- ") +
      "  -- A row with a gap that has no rule, or with a cell that cannot be read, gets NULL.\n";
  text += fmt::format("  CASE WHEN {0} > {1} THEN 1 WHEN {0} <= {1} THEN 0 END AS \"call\",\n", score,
                      shortest(model.threshold));
  if (const auto& risk = model.risk) {
    // PostgreSQL's exp fails where others overflow.
    text += fmt::format(
        "  (SELECT CASE WHEN z < -700 THEN 0 WHEN z > 700 THEN 1 ELSE 1 / (1 + exp(-z)) END\n"
        "    FROM (SELECT {} + {} * {} AS z) AS odds) AS risk,\n",
        shortest(risk->intercept), shortest(risk->slope), score);
  }
  // The score comes first, since of two columns with one name SQLite takes the first.
  const std::string scored = fmt::format("{} AS score,\n    subject.*\n  FROM {} AS subject", sum,
                                         with_doubling(formula.table, '"'));
  return text + (is_taken ? fmt::format("  {};\n", scored)
                          : fmt::format("  subject.*\nFROM (\n  SELECT {}\n) AS subject;\n", scored));
}

}  // namespace rocsmith
