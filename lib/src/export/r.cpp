#include "export/forms.hpp"

namespace rocsmith {
namespace {

constexpr std::string_view reading = R"r(
  column <- function(name) {
    found <- which(names(data) == name)
    if (length(found) == 0) found <- which(tolower(trimws(names(data))) == tolower(name))
    # As read.csv renames it, unless that merged two names.
    renamed <- make.names(name)
    if (length(found) == 0 && !paste0(renamed, ".1") %in% names(data)) found <- which(names(data) == renamed)
    if (length(found) != 1) stop("the data need exactly one column named '", name, "'", call. = FALSE)
    data[[found]]
  }

  term <- function(name, if_missing = NA, if_below_limit = NA, log_floor = NULL, zero = NULL, one = NULL) {
    cells <- column(name)
    word <- if (is.numeric(cells) && is.null(zero)) character(length(cells)) else tolower(trimws(cells))
    if (!is.null(zero)) {
      x <- match(word, tolower(c(zero, one))) - 1
    } else if (is.numeric(cells)) {
      x <- as.double(cells)
    } else {
      x <- rep(NA_real_, length(word))
      readable <- grepl("^([<>]=? *)?[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?$", word)
      x[readable] <- as.double(sub("^[<>=]+", "", word[readable]))
    }
    plain <- is.null(zero) & !grepl("^[<>]", word)
    missing <- is.na(cells) | (is.na(x) & word %in% missing_words) | (plain & x %in% missing_numbers)
    below <- is.null(zero) & (word %in% below_words | (plain & x %in% below_numbers))
    bad <- which(!missing & !below & !is.finite(x))
    if (length(bad) > 0) stop("row ", bad[1], ", column '", name, "': cannot read '", cells[bad[1]], "'", call. = FALSE)
    halved <- which(is.null(zero) & grepl("^<", word) & x > 0)
    x[halved] <- x[halved] / 2
    x[below] <- if_below_limit
    x[missing] <- if_missing
    if (is.null(log_floor)) x else log(pmax(x, log_floor))
  }

)r";

}  // namespace

std::string as_r(const Formula& formula) {
  const Model& model = formula.model;
  std::string text = formula.comment("# ") +
                     "# rocsmith_predict(data) takes a data frame, and returns one. A row with a gap that "
                     "has no rule gets NA.\n"
                     "rocsmith_predict <- function(data) {\n";
  for (const auto& [name, cells] :
       {std::pair("missing", &formula.missing), {"below", &formula.below_limit}}) {
    text += fmt::format("  {0}_words <- c({1})\n  {0}_numbers <- c({2})\n", name,
                        listed(cells->words, with_backslashes), listed(cells->numbers, shortest));
  }
  text += reading;
  text += fmt::format("  score <- rep({}, nrow(data))\n", shortest(model.intercept));
  for (const Term& term : model.terms) {
    text += fmt::format("  score <- score + {} * term({}{})\n", shortest(term.coefficient),
                        with_backslashes(term.marker), rule_arguments(formula, term, " = "));
  }
  text += fmt::format("  threshold <- {}\n  data.frame(score = score, call = as.integer(score > threshold)",
                      shortest(model.threshold));
  if (const auto& risk = model.risk)
    text += fmt::format(", risk = 1 / (1 + exp(-({} + {} * score)))", shortest(risk->intercept),
                        shortest(risk->slope));
  return text + ")\n}\n";
}

}  // namespace rocsmith
