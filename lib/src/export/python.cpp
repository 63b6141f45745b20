#include "export/forms.hpp"

namespace rocsmith {
namespace {

constexpr Syntax syntax{
    "=",
    "[",
    "]",
    "False",
    {"math.log({x})", "max({x}, {low})", "min(max({x}, {low}), {high})", "(lambda x: {body})({x})"},
    "    ",
    "="};

constexpr std::string_view reading =
    R"py(NUMBER = re.compile(r"([<>]?)([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)")


def _tidy(text):
    return " ".join(str(text).split()).lower()


def _term(row, name, undetected="below", if_missing=math.nan, labels=(), codes=(), has_numbers=True,
          if_below_limit=math.nan, if_above_limit=math.nan, lower_limit=-math.inf, upper_limit=math.inf,
          low=-math.inf, high=math.inf, least_possible=-math.inf):
    """A marker's value, what is odd about its cell, and whether the cell is empty."""
    found = [name] if name in row else [key for key in row.keys() if _tidy(key) == _tidy(name)]
    if len(found) != 1:
        raise KeyError(f"the data need exactly one column named {name!r}")
    gaps = GAPS[undetected]
    word = _tidy(row[found[0]])
    # As "< LOD", "\u2264 0.6" and "4.2*" would be written most plainly.
    plain = word.strip("* ").translate({0x2264: "<", 0x2265: ">", 0xFF1C: "<", 0xFF1E: ">", 0x2212: "-"})
    plain = re.sub(r"^([<>])=? ?", r"\1", plain)
    number = NUMBER.fullmatch(plain) if has_numbers else None
    side, x = (number[1], float(number[2])) if number else ("", math.nan)

    def is_gap(kind):
        words = gaps[kind + "_words"]
        return word in words or (plain != "" and plain in words) or (not side and x in gaps[kind + "_numbers"])

    odd, is_empty = "", False
    code_of = {_tidy(label): code for label, code in zip(labels, codes)}
    if word in code_of:
        x = float(code_of[word])
    elif is_gap("missing"):
        x, odd, is_empty = if_missing, "filled", True
    elif has_numbers and (is_gap("above") or is_gap("below")):
        x = if_above_limit if is_gap("above") else if_below_limit
    elif not abs(x) <= 1e100:
        raise ValueError(f"column {name!r}: cannot read {row[found[0]]!r}")
    else:
        x = x / 2 if side == "<" and x > 0 else x
        if x < least_possible or (x < low and x in NEGATIVE_CODES):
            return math.nan, "impossible", False
        if x < lower_limit or (x == lower_limit and side == "<"):
            x = if_below_limit
        if x > upper_limit or (x == upper_limit and side == ">"):
            x = if_above_limit
        odd = "" if low <= x <= high else "far"
    if math.isnan(x):
        return x, "missing", is_empty
    return x, odd, is_empty


def _of(function, *values):
    """NaN if a value is, or if the function has no result."""
    try:
        result = math.nan if any(map(math.isnan, values)) else float(function(*values))
    except (ArithmeticError, ValueError):
        return math.nan
    return result if math.isfinite(result) else math.nan


def _assess(row):
    flags, empty, threshold = [], [], THRESHOLD

    def term(**rule):
        x, odd, is_empty = _term(row, **rule)
        flags.extend([f"{odd}: {rule['name']}"] if odd else [])
        empty.append(is_empty)
        return x

)py";

constexpr std::string_view predicting =
    R"py(    return (math.nan, "no values", threshold) if empty and all(empty) else (total, "; ".join(flags), threshold)


def score(row):
    """For one subject: a mapping from each marker's name to its value. NaN if it gets no score."""
    return _assess(row)[0]


def predict(rows):
    """For a pandas frame, or for mappings such as csv.DictReader's: a list with a dict for each row."""
    results = []
    for row in rows.to_dict("records") if hasattr(rows, "to_dict") else rows:
        total, flag, threshold = _assess(row)
        results.append({"score": total, "call": None if math.isnan(total) else int(total > threshold)})
)py";

}  // namespace

std::string as_python(const Formula& formula) {
  const Model& model = formula.model;
  std::string text = formula.comment("# ") +
                     fmt::format("import math\nimport re\n\nTHRESHOLD = {}\n", shortest(model.threshold));
  text += "# How gaps are spelt, by where an undetected result ranks.\nGAPS = {\n";
  for (const auto& [side, gaps] : formula.gaps)
    text += fmt::format("    \"{}\": dict({}),\n", name_of(side), gap_arguments(gaps, syntax));
  text += fmt::format("}}\nNEGATIVE_CODES = [{}]\n{}    total = {}\n", listed(negative_codes, shortest),
                      reading, shortest(model.intercept));
  if (model.inputs.empty()) {
    for (const CellRule& rule : formula.rules)
      text += fmt::format("    total += {} * {}\n", shortest(rule.term.coefficient), term_call(rule, syntax));
  } else {
    text += Computing(model, Language::python, [](std::size_t k) {
              return fmt::format("x{}", k + 1);
            }).statements(formula, syntax, "total");
    text += "    flags.extend([\"undefined\"] if known == 0 and math.isnan(total) else [])\n";
  }
  text += predicting;
  if (const auto& low = model.low_threshold)
    text += fmt::format(
        "        results[-1][\"zone\"] = None if math.isnan(total) else \"high\" if total > threshold else "
        "\"intermediate\" if total > {} else \"low\"\n",
        shortest(*low));
  if (const auto& risk = model.risk) {
    text += fmt::format("        results[-1][\"risk\"] = 1 / (1 + math.exp(min(-({} + {} * total), 700)))\n",
                        shortest(risk->intercept), shortest(risk->slope));
  }
  return text + "        results[-1][\"flag\"] = flag\n    return results\n";
}

}  // namespace rocsmith
