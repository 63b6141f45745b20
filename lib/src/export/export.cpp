#include "rocsmith/export/export.hpp"

#include "export/forms.hpp"
#include "io/cell_text.hpp"
#include "io/gap_words.hpp"
#include "model/json.hpp"
#include "rocsmith/core/registry.hpp"
#include "rocsmith/core/version.hpp"
#include "rocsmith/export/rounding.hpp"
#include "rocsmith/report/model_reports.hpp"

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

GapCells with_codes(std::vector<std::string> words, const std::vector<std::string>& codes) {
  GapCells cells{std::move(words), {}};
  for (const std::string& code : codes) {
    cells.words.push_back(folded(code));
    if (const auto number = plain_number(code, DecimalMark::point)) cells.numbers.push_back(*number);
  }
  return cells;
}

GapCells missing_cells(const CellCodes& codes) {
  std::vector<std::string> words{""};
  words.insert(words.end(), missing_words.begin(), missing_words.end());
  words.insert(words.end(), dashes.begin(), dashes.end());
  words.insert(words.end(), nothing_words.begin(), nothing_words.end());
  return with_codes(std::move(words), codes.missing);
}

GapCells below_limit_cells(const CellCodes& codes) {
  std::vector<std::string> words(below_limit_words.begin(), below_limit_words.end());
  for (const std::string_view name : limit_names) words.push_back(fmt::format("<{}", name));
  return with_codes(std::move(words), codes.below_limit);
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

const Levels* Formula::levels_of(const Term& term) const {
  const auto found = model.data.text_markers.find(term.marker);
  return found != model.data.text_markers.end() ? &found->second : nullptr;
}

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
  for (const char letter : printable(text)) quoted.append(letter == mark ? 2 : 1, letter);
  return quoted + mark;
}

std::string rule_arguments(const Formula& formula, const Term& term, std::string_view equals) {
  std::string text;
  const auto add = [&](const char* name, const std::string& value) {
    text += fmt::format(", {}{}{}", name, equals, value);
  };
  if (const auto& value = term.rule.if_missing) add("if_missing", shortest(*value));
  if (const Levels* levels = formula.levels_of(term)) {
    add("zero", with_backslashes((*levels)[0]));
    add("one", with_backslashes((*levels)[1]));
  } else if (const auto& value = term.rule.if_below_limit) {
    add("if_below_limit", shortest(*value));
  }
  if (const auto& value = term.rule.log_floor) add("log_floor", shortest(*value));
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
  const Model written = options.digits ? rounded(model, *options.digits) : model;
  Formula formula{
      written,
      missing_cells(model.data.codes),
      below_limit_cells(model.data.codes),
      {fmt::format(
           "A panel exported by rocsmith {}. A call of 1 means case: the score is above the threshold.",
           version()),
       "The markers must be in the units that it was fitted to. \"<x\" is read as half of x, and \">x\" as "
       "x."},
      options.table.value_or("data")};
  Export result;
  if (options.digits)
    result.notes.push_back(formula.remarks.emplace_back(describe_rounding(model, *options.digits)));
  if (form.name == "excel") {
    result.notes.emplace_back(
        "Save this as a .csv file and open it. Put the markers' values under their names, and fill the "
        "formulas down. #N/A means that a value is missing or cannot be read.");
  }
  result.text = form.write(formula);
  return result;
}

}  // namespace rocsmith
