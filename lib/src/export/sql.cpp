#include "export/forms.hpp"
#include "rocsmith/core/errors.hpp"

// In what SQLite and PostgreSQL share, for columns of numbers and of text alike. A query cannot define a
// function, so each marker's cell passes through a chain of one-row steps, each of which names what the next
// one needs.
namespace rocsmith {
namespace {

/// SQLite refuses an expression more than 1000 deep.
constexpr std::size_t terms_in_bracket = 100;

constexpr Notation notation{"ln({x})", "CASE WHEN {x} < {low} THEN {low} ELSE {x} END",
                            "CASE WHEN {x} < {low} THEN {low} WHEN {x} > {high} THEN {high} ELSE {x} END"};

/// SQLite casts any word to 0, and PostgreSQL fails on 1e999, so a cell is cast only if it is spelt as a
/// number.
constexpr std::string_view not_a_number =
    "ltrim(size, '.') = ltrim(size, '.0123456789') OR size LIKE '%.%.%' OR length(digits) - length(size) > 1 "
    "OR length(size) > 40 OR (tail <> '' AND (rtrim(tail, '0123456789') NOT IN ('e', 'e+', 'e-') "
    "OR ltrim(tail, 'e+-') = '' OR length(ltrim(tail, 'e+-0')) > 2))";

std::string literal(const std::string& text) { return with_doubling(text, '\''); }

std::string or_null(std::optional<double> value) { return value ? shortest(*value) : "NULL"; }

std::string cell_of(const CellRule& rule) {
  return "subject." +
         with_doubling(rule.reading.heading.empty() ? rule.term.marker : rule.reading.heading, '"');
}

std::string word_of(const CellRule& rule) {
  return fmt::format("coalesce(lower(trim(replace(CAST({} AS TEXT), '\u00A0', ' '))), '')", cell_of(rule));
}

std::string is_label(const CellRule& rule, std::size_t k) {
  return fmt::format("word IN ({})", listed(rule.labels.at(k), [](const std::string& label) {
                       return "lower(" + literal(label) + ")";
                     }));
}

/// The number that the cell states, or NULL.
std::string number_of(const CellRule& rule) {
  std::string text = "CAST(CASE";
  for (std::size_t k = 0; k < rule.labels.size(); ++k)
    text += fmt::format(" WHEN {} THEN {}", is_label(rule, k), k);
  if (rule.has_numbers) {
    text += fmt::format(" WHEN {} THEN NULL", not_a_number);
    // By way of text, SQLite's numbers would lose their last digits. But PostgreSQL cannot cast a boolean.
    if (rule.labels.empty()) text += " WHEN word = digits THEN CAST(cell AS DOUBLE PRECISION)";
    text += " ELSE CAST(digits AS DOUBLE PRECISION)";
  }
  return text + " END AS DOUBLE PRECISION)";
}

std::string kind_of(const CellRule& rule, const GapSpellings& gaps) {
  std::string text = "CASE";
  for (std::size_t k = 0; k < rule.labels.size(); ++k)
    text += fmt::format(" WHEN {} THEN 'number'", is_label(rule, k));
  for (const auto& [name, cells] :
       {std::pair("missing", &gaps.missing), {"above", &gaps.above}, {"below", &gaps.below}}) {
    const bool is_missing = cells == &gaps.missing;
    if (!is_missing && (!rule.has_numbers || cells->words.empty())) continue;
    text += fmt::format(" WHEN {} IN ({})",
                        is_missing ? "word" : "CASE WHEN stated IS NULL THEN side || digits ELSE word END",
                        listed(cells->words, literal));
    if (!cells->numbers.empty())
      text += fmt::format(" OR (side = '' AND stated IN ({}))", listed(cells->numbers, shortest));
    text += fmt::format(" THEN '{}'", name);
  }
  const TrainingRange& range = rule.term.range;
  text += " WHEN stated IS NULL THEN 'unreadable'";
  if (range.least_possible)
    text += fmt::format(" WHEN v < {} THEN 'impossible'", shortest(*range.least_possible));
  text += fmt::format(" WHEN v < {} AND v IN ({}) THEN 'impossible'", shortest(range.plausible[0]),
                      listed(negative_codes, shortest));
  if (const auto& lower = rule.reading.lower)
    text += fmt::format(" WHEN v < {0} OR (v = {0} AND side = '<') THEN 'below'", shortest(lower->limit));
  if (const auto& upper = rule.reading.upper)
    text += fmt::format(" WHEN v > {0} OR (v = {0} AND side = '>') THEN 'above'", shortest(upper->limit));
  return text + " ELSE 'number' END";
}

/// `result` may use the cell's `kind`, and its value `x`.
std::string from_cell(const Formula& formula, const CellRule& rule, const std::string& result) {
  const MarkerRule& values = rule.term.rule;
  const std::array steps{
      fmt::format("{} AS cell, {} AS word", cell_of(rule), word_of(rule)),
      std::string("*, replace(replace(replace(replace(replace(replace(replace(trim(word, '* '), '<=', '<'), "
                  "'>=', '>'), "
                  "'\u2264', '<'), '\u2265', '>'), '\uFF1C', '<'), '\uFF1E', '>'), '\u2212', '-') AS plain"),
      std::string(
          "*, CASE WHEN substr(plain, 1, 1) IN ('<', '>') THEN substr(plain, 1, 1) ELSE '' END AS side"),
      std::string("*, ltrim(substr(plain, length(side) + 1)) AS digits"),
      std::string("*, ltrim(digits, '+-') AS size, ltrim(ltrim(digits, '+-'), '0123456789.') AS tail"),
      fmt::format("*, {} AS stated", number_of(rule)),
      std::string("*, CASE WHEN side = '<' AND stated > 0 THEN stated / 2 ELSE stated END AS v"),
      fmt::format("v, {} AS kind", kind_of(rule, formula.gaps_of(rule))),
      fmt::format("kind, CASE kind WHEN 'number' THEN v WHEN 'missing' THEN {} WHEN 'below' THEN {} WHEN "
                  "'above' THEN {} END AS x",
                  or_null(values.if_missing), or_null(values.if_below_limit),
                  or_null(values.if_above_limit))};
  std::string text = fmt::format("(WITH s0 AS (SELECT {})", steps[0]);
  // Without OFFSET, the database would copy each step into every place that uses it.
  for (std::size_t k = 1; k < steps.size(); ++k)
    text += fmt::format(",\n        s{} AS (SELECT {} FROM s{} LIMIT 1 OFFSET 0)", k, steps.at(k), k - 1);
  return text + fmt::format("\n        SELECT {} FROM s{})", result, steps.size() - 1);
}

/// `first`, and then `part` of each marker, with `operation` between them.
template <class Part>
std::string chained(const Formula& formula, const std::string& first, const char* operation, Part part) {
  std::string text = "((" + first;
  for (std::size_t j = 0; j < formula.rules.size(); ++j) {
    const bool starts_bracket = j > 0 && j % terms_in_bracket == 0;
    text += fmt::format("{}\n    {} {}{}", starts_bracket ? ")" : "", operation, starts_bracket ? "(" : "",
                        part(formula.rules[j]));
  }
  return text + "))";
}

std::string has_no_values(const Formula& formula) {
  return chained(formula, formula.rules.empty() ? "1 = 0" : "1 = 1", "AND", [&](const CellRule& rule) {
    const GapCells& missing = formula.gaps_of(rule).missing;
    std::vector<std::string> words = missing.words;
    for (const double code : missing.numbers)
      words.insert(words.end(), {shortest(code), shortest(code) + ".0"});
    for (const std::vector<std::string>& labels : rule.labels)
      std::erase_if(words, [&](const std::string& word) { return std::ranges::count(labels, word) > 0; });
    return fmt::format("{} IN ({})", word_of(rule), listed(words, literal));
  });
}

/// For a model with inputs. `result` may use the score `total`, the terms t1, t2, ..., and `known`, which is
/// NULL if an input lacks a value.
std::string from_terms(const Formula& formula, const std::string& result) {
  const Model& model = formula.model;
  const Computing computing(model, Language::sql, [](std::size_t k) { return fmt::format("x{}", k + 1); });
  std::string inputs;
  for (std::size_t k = 0; k < formula.rules.size(); ++k)
    inputs += fmt::format("{}\n      CAST({} AS DOUBLE PRECISION) AS x{}", k > 0 ? "," : "",
                          from_cell(formula, formula.rules[k], "x"), k + 1);
  std::string terms = computing.zero_if_known() + " AS known";
  std::string sum = "known + " + shortest(model.intercept);
  for (std::size_t j = 0; j < model.terms.size(); ++j) {
    const Term& term = model.terms[j];
    const std::string name = fmt::format("t{}", j + 1);
    terms += fmt::format(",\n      {} AS {}", computing.value_of(term), name);
    sum +=
        fmt::format(" + {} * {}", shortest(term.coefficient), term.rule.expression.written(name, notation));
  }
  return fmt::format(
      "(WITH v0 AS (SELECT {} LIMIT 1 OFFSET 0),\n    v1 AS (SELECT {} FROM v0 LIMIT 1 OFFSET 0),\n    v2 AS "
      "(SELECT *, {} AS total FROM v1)\n    SELECT {} FROM v2)",
      inputs, terms, sum, result);
}

std::string score_of(const Formula& formula) {
  const auto part = [&](const CellRule& rule) {
    return shortest(rule.term.coefficient) + " * " +
           from_cell(formula, rule, rule.term.rule.expression.written("x", notation));
  };
  const std::string sum = formula.model.inputs.empty()
                              ? chained(formula, shortest(formula.model.intercept), "+", part)
                              : from_terms(formula, "total");
  return fmt::format("CASE WHEN {} THEN NULL ELSE {} END", has_no_values(formula), sum);
}

std::string flag_of(const Formula& formula) {
  std::string parts = chained(formula, "''", "||", [&](const CellRule& rule) {
    const auto& [low, high] = rule.term.range.plausible;
    return from_cell(formula, rule,
                     fmt::format("coalesce('; ' || CASE WHEN kind IN ('unreadable', 'impossible') THEN kind "
                                 "WHEN x IS NULL THEN 'missing' "
                                 "WHEN kind = 'missing' THEN 'filled' WHEN kind = 'number' AND (x < {} OR x "
                                 "> {}) THEN 'far' END || {}, '')",
                                 shortest(low), shortest(high), literal(": " + rule.term.marker)));
  });
  if (!formula.model.inputs.empty())
    parts +=
        " || " + from_terms(formula, "CASE WHEN known = 0 AND total IS NULL THEN '; undefined' ELSE '' END");
  return fmt::format("CASE WHEN {} THEN 'no values' ELSE substr({}, 3) END", has_no_values(formula), parts);
}

}  // namespace

std::string as_sql(const Formula& formula) {
  const Model& model = formula.model;
  const std::string sum = score_of(formula);
  // Beside a marker of that name "score" would be ambiguous, so the sum is then written out each time.
  const bool is_taken = std::ranges::count(model.column_names(), "score", lower_case) > 0;
  const std::string score = is_taken ? sum : "score";
  std::string text =
      "SELECT\n" + formula.comment("  -- ") + "  -- Nor does one with a cell that cannot be read.\n";
  text += fmt::format(
      "  (SELECT CASE WHEN s > {1} THEN 1 WHEN s <= {1} THEN 0 END FROM (SELECT {0} AS s) AS scored) AS "
      "\"call\",\n",
      model.threshold_varies
          ? fmt::format("{} - {}", score, from_terms(formula, fmt::format("t{}", model.terms.size())))
          : score,
      shortest(model.threshold));
  if (const auto& low = model.low_threshold) {
    text += fmt::format(
        "  (SELECT CASE WHEN s > {1} THEN 'high' WHEN s > {2} THEN 'intermediate' WHEN s <= {2} THEN 'low' "
        "END\n    FROM (SELECT {0} AS s) AS scored) AS \"zone\",\n",
        score, shortest(model.threshold), shortest(*low));
  }
  if (const auto& risk = model.risk) {
    // PostgreSQL's exp fails where others overflow.
    text += fmt::format(
        "  (SELECT CASE WHEN z < -700 THEN 0 WHEN z > 700 THEN 1 ELSE 1 / (1 + exp(-z)) END\n"
        "    FROM (SELECT {} + {} * {} AS z) AS odds) AS risk,\n",
        shortest(risk->intercept), shortest(risk->slope), score);
  }
  // The score comes first, since of two columns with one name SQLite takes the first.
  const std::string scored = fmt::format("{} AS score,\n    {} AS flag,\n    subject.*\n  FROM {} AS subject",
                                         sum, flag_of(formula), with_doubling(formula.table, '"'));
  return text +
         (is_taken
              ? fmt::format("  {};\n", scored)
              : fmt::format(
                    "  subject.*\nFROM (\n  SELECT {} LIMIT 9223372036854775807 OFFSET 0\n) AS subject;\n",
                    scored));
}

}  // namespace rocsmith
