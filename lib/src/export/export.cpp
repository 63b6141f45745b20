#include "rocsmith/export/export.hpp"

#include "core/registry.hpp"
#include "export/forms.hpp"
#include "export/rounding.hpp"
#include "io/cells/cell_text.hpp"
#include "io/cells/text_markers.hpp"
#include "io/vocabulary.hpp"
#include "model/json.hpp"
#include "rocsmith/core/version.hpp"
#include "rocsmith/report/analysis_reports.hpp"

namespace rocsmith {
namespace {

struct Form {
  std::string_view name;
  std::string (*write)(const Formula&);
};

constexpr std::array<Form, 5> forms{
    {{"csv", [](const Formula& formula) { return render_csv(formula_table(formula.model)); }},
     {"r", as_r},
     {"python", as_python},
     {"sql", as_sql},
     {"excel", as_spreadsheet}}};

template <class Words>
void add_words(GapCells& cells, const Words& words, std::string_view prefix = "") {
  for (const std::string_view word : words) cells.words.push_back(fmt::format("{}{}", prefix, word));
}

void add_codes(GapCells& cells, const std::vector<std::string>& codes) {
  for (const std::string& code : codes) {
    cells.words.push_back(folded(code));
    if (const auto number = plain_number(code, DecimalMark::point)) cells.numbers.push_back(*number);
  }
}

GapSpellings spellings_for(Undetected side, const CellCodes& codes) {
  GapSpellings gaps{{{""}, {}}, {}, {}};
  add_words(gaps.missing, vocabulary::missing);
  add_words(gaps.missing, vocabulary::dashes);
  add_words(gaps.missing, vocabulary::nothing);
  add_words(gaps.above, vocabulary::above_limit);
  add_words(gaps.above, vocabulary::upper_limits, ">");
  GapCells& undetected = side == Undetected::above ? gaps.above : gaps.below;
  if (side != Undetected::unknown) {
    add_words(undetected, vocabulary::below_limit);
    add_words(undetected, vocabulary::undetected);
    add_words(undetected, vocabulary::lower_limits, "<");
  }
  if (side == Undetected::above) add_words(undetected, vocabulary::no_cycle);
  // The study's own codes override the usual meanings.
  for (const auto& [cells, own] : {std::pair(&undetected, &codes.below_limit),
                                   {&gaps.above, &codes.above_limit},
                                   {&gaps.missing, &codes.missing}}) {
    for (GapCells* other : {&gaps.missing, &gaps.below, &gaps.above}) {
      for (const std::string& code : *own) std::erase(other->words, folded(code));
    }
    add_codes(*cells, *own);
  }
  return gaps;
}

CellRule rule_of(const Model& model, const Term& term) {
  const Levels* levels = model.levels_of(term);
  CellRule rule{term, model.reading_of(term), {}, levels == nullptr};
  if (levels != nullptr && is_logical(*levels)) {
    rule.labels = {{"false", "0", "0.0"}, {"true", "1", "1.0"}};
  } else if (levels != nullptr) {
    for (const std::string& level : *levels) {
      rule.labels.push_back({lower_case(level)});
      // A column of whole numbers may have been read as decimals.
      if (plain_number(level, DecimalMark::unknown)) rule.labels.back().push_back(level + ".0");
    }
  } else if (term.range.is_binary()) {
    rule.labels = {Levels{"false"}, Levels{"true"}};
  }
  return rule;
}

std::string describe_rounding(const Model& model, int digits) {
  const std::string rounding = fmt::format("Rounding to {}", count_of(digits, "significant digit"));
  const std::vector<std::uint64_t>& counts = model.calls_changed_by_rounding;
  if (std::ssize(counts) < digits)
    return rounding + " may change calls. This model does not record how many.";
  std::string text = fmt::format("{} changes {} of the {} training calls.", rounding, counts[digits - 1],
                                 model.data.counts.cases + model.data.counts.controls);
  const auto safe = std::find(counts.begin() + digits, counts.end(), 0);
  if (counts[digits - 1] > 0 && safe != counts.end())
    text += fmt::format(" With {}, none changes.", safe - counts.begin() + 1);
  return text;
}

}  // namespace

std::string Formula::comment(std::string_view prefix) const {
  std::string text;
  for (const std::string& remark : remarks) text += fmt::format("{}{}\n", prefix, remark);
  return text;
}

std::string with_backslashes(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string with_doubling(std::string_view text, char mark) {
  std::string quoted(1, mark);
  for (const char letter : text) quoted.append(letter == mark ? 2 : 1, letter);
  std::ranges::replace(quoted, '\0', ' ');
  return quoted + mark;
}

std::string term_call(const CellRule& rule, const Syntax& syntax) {
  std::string text = fmt::format("term(name{}{}", syntax.equals, with_backslashes(rule.term.marker));
  const auto add = [&](const char* name, const std::string& value) {
    text += fmt::format(", {}{}{}", name, syntax.equals, value);
  };
  const auto add_number = [&](const char* name, std::optional<double> value) {
    if (value) add(name, shortest(*value));
  };
  const MarkerRule& values = rule.term.rule;
  if (rule.reading.undetected != Undetected::below)
    add("undetected", fmt::format("\"{}\"", name_of(rule.reading.undetected)));
  add_number("if_missing", values.if_missing);
  std::vector<std::string> words;
  std::vector<double> codes;
  for (std::size_t k = 0; k < rule.labels.size(); ++k) {
    words.insert(words.end(), rule.labels[k].begin(), rule.labels[k].end());
    codes.resize(words.size(), static_cast<double>(k));
  }
  if (!words.empty()) {
    add("labels", syntax.open_list + listed(words, with_backslashes) + syntax.close_list);
    add("codes", syntax.open_list + listed(codes, shortest) + syntax.close_list);
  }
  if (!rule.has_numbers) {
    add("has_numbers", syntax.no);
  } else {
    add_number("if_below_limit", values.if_below_limit);
    add_number("if_above_limit", values.if_above_limit);
    if (rule.reading.lower) add_number("lower_limit", rule.reading.lower->limit);
    if (rule.reading.upper) add_number("upper_limit", rule.reading.upper->limit);
    add_number("low", rule.term.range.plausible[0]);
    add_number("high", rule.term.range.plausible[1]);
    add_number("least_possible", rule.term.range.least_possible);
  }
  return values.expression.written(text + ")", syntax.notation);
}

std::string gap_arguments(const GapSpellings& gaps, const Syntax& syntax) {
  std::string text;
  for (const auto& [name, cells] :
       {std::pair("missing", &gaps.missing), {"below", &gaps.below}, {"above", &gaps.above}}) {
    text += fmt::format("{0}\n        {1}_words{2}{3}{5}{4},\n        {1}_numbers{2}{3}{6}{4}",
                        text.empty() ? "" : ",", name, syntax.equals, syntax.open_list, syntax.close_list,
                        listed(cells->words, with_backslashes), listed(cells->numbers, shortest));
  }
  return text;
}

std::vector<std::string> export_forms() { return names_in(forms); }

Export export_model(const Model& model, const ExportOptions& options) {
  const Form& form = find_entry(forms, options.to, "form");
  if (options.table && form.name != "sql") throw InputError("--table has no effect unless --to is sql");
  if (options.table && options.table->empty()) throw InputError("--table needs a name");
  if (options.digits && (*options.digits < 1 || *options.digits > most_rounded_digits))
    throw InputError(
        fmt::format("--digits must be from 1 to {}, but it is {}", most_rounded_digits, *options.digits));
  Model written = options.digits ? rounded(model, *options.digits) : model;
  for (Term& input : written.inputs) {
    if (model.fills_gaps() && form.name != "csv") input.rule.if_missing = Computing::to_be_filled;
  }
  Formula formula{
      written,
      {},
      {},
      {fmt::format(
           "A panel exported by rocsmith {}. A call of 1 means case: the score is above the threshold.",
           version()),
       "The markers must be in the units that it was fitted to. \"<x\" is read as half of x, and \">x\" as "
       "x.",
       "The flag is empty for an ordinary row. A row with a missing or impossible value, or with none, gets "
       "no score."},
      options.table.value_or("data")};
  for (const Term& term : written.columns()) {
    const Undetected side = formula.rules.emplace_back(rule_of(written, term)).reading.undetected;
    if (!formula.gaps.contains(side)) formula.gaps[side] = spellings_for(side, model.data.codes);
  }
  Export result;
  if (options.digits)
    result.notes.push_back(formula.remarks.emplace_back(describe_rounding(model, *options.digits)));
  if (form.name == "excel") {
    result.notes.emplace_back(
        "Save this as a .csv file and open it. Put the markers' values under their names, and fill the "
        "formulas down. #N/A means that there is no score, and the flag says why.");
  }
  result.text = form.write(formula);
  return result;
}

}  // namespace rocsmith
