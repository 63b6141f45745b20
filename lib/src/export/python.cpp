#include "export/forms.hpp"

namespace rocsmith {
namespace {

constexpr std::string_view reading =
    R"py(NUMBER = re.compile(r"(?:([<>])=? *)?([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)")


def _term(row, name, if_missing=math.nan, if_below_limit=math.nan, log_floor=None, zero=None, one=None):
    found = [name] if name in row else [key for key in row.keys() if str(key).strip().lower() == name.lower()]
    if len(found) != 1:
        raise KeyError(f"the data need exactly one column named {name!r}")
    word = str(row[found[0]]).strip().lower()
    labels = [] if zero is None else [zero.lower(), one.lower()]
    number = None if labels else NUMBER.fullmatch(word)
    plain = float(word) if number and not number[1] else None
    if word in labels:
        x = float(labels.index(word))
    elif word in MISSING_WORDS or plain in MISSING_NUMBERS:
        x = if_missing
    elif not labels and (word in BELOW_WORDS or plain in BELOW_NUMBERS):
        x = if_below_limit
    elif number:
        x = float(number[2])
        if number[1] == "<" and x > 0:
            x /= 2
    else:
        raise ValueError(f"column {name!r}: cannot read {row[found[0]]!r}")
    return x if log_floor is None or math.isnan(x) else math.log(max(x, log_floor))


def score(row):
    """For one subject: a mapping from each marker's name to its value. NaN if a gap has no rule."""
)py";

constexpr std::string_view predicting = R"py(    return total


def predict(rows):
    """For a pandas frame, or for mappings such as csv.DictReader's: a list with a dict for each row."""
    results = []
    for row in rows.to_dict("records") if hasattr(rows, "to_dict") else rows:
        total = score(row)
        results.append({"score": total, "call": None if math.isnan(total) else int(total > THRESHOLD)})
)py";

}  // namespace

std::string as_python(const Formula& formula) {
  const Model& model = formula.model;
  std::string text = formula.comment("# ") +
                     fmt::format("import math\nimport re\n\nTHRESHOLD = {}\n", shortest(model.threshold));
  for (const auto& [name, cells] :
       {std::pair("MISSING", &formula.missing), {"BELOW", &formula.below_limit}}) {
    text += fmt::format("{0}_WORDS = {{{1}}}\n{0}_NUMBERS = [{2}]\n", name,
                        listed(cells->words, with_backslashes), listed(cells->numbers, shortest));
  }
  text += reading;
  text += fmt::format("    total = {}\n", shortest(model.intercept));
  for (const Term& term : model.terms) {
    text += fmt::format("    total += {} * _term(row, {}{})\n", shortest(term.coefficient),
                        with_backslashes(term.marker), rule_arguments(formula, term, "="));
  }
  text += predicting;
  if (const auto& risk = model.risk) {
    text += fmt::format("        results[-1][\"risk\"] = 1 / (1 + math.exp(min(-({} + {} * total), 700)))\n",
                        shortest(risk->intercept), shortest(risk->slope));
  }
  return text + "    return results\n";
}

}  // namespace rocsmith
