#include "export/forms.hpp"

namespace rocsmith {
namespace {

constexpr Syntax syntax{
    " = ",
    "c(",
    ")",
    "FALSE",
    {"log({x})", "pmax({x}, {low})", "pmin(pmax({x}, {low}), {high})", "(function(x) {body})({x})"},
    "  ",
    "<-"};

constexpr std::string_view reading = R"r(
  tidy <- function(text) tolower(trimws(gsub("[[:space:]\u00a0]+", " ", text)))

  column <- function(name) {
    found <- which(names(data) == name)
    if (length(found) == 0) found <- which(tidy(names(data)) == tidy(name))
    # As read.csv renames it, unless that merged two names.
    renamed <- make.names(name)
    if (length(found) == 0 && !paste0(renamed, ".1") %in% names(data)) {
      found <- which(names(data) == renamed)
      if (length(found) == 0) found <- which(gsub("[.]+", ".", names(data)) == gsub("[.]+", ".", renamed))
    }
    if (length(found) != 1) stop("the data need exactly one column named '", name, "'", call. = FALSE)
    data[[found]]
  }

  flag <- character(nrow(data))
  has_value <- logical(nrow(data))

  term <- function(name, undetected = "below", if_missing = NA, labels = NULL, codes = NULL,
                   has_numbers = TRUE, if_below_limit = NA, if_above_limit = NA, lower_limit = -Inf, upper_limit = Inf,
                   low = -Inf, high = Inf, least_possible = -Inf) {
    cells <- column(name)
    is_numeric <- is.numeric(cells) && has_numbers
    word <- if (is_numeric) rep("0", length(cells)) else tidy(cells)
    # read.csv turns a column of only F or T into logicals.
    if (is.logical(cells) && !"true" %in% labels) word <- substr(word, 1, 1)
    # As "< LOD" and "4.2*" would be written most plainly.
    plain <- gsub("\u2212", "-", gsub("^[* ]+|[* ]+$", "", word))
    plain <- sub("^(<=?|\u2264|\uff1c) ?", "<", sub("^(>=?|\u2265|\uff1e) ?", ">", plain))
    side <- substr(plain, 1, 1)
    x <- if (is_numeric) as.double(cells) else rep(NA_real_, length(word))
    readable <- has_numbers & !is_numeric & grepl("^[<>]?[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?$", plain)
    x[readable] <- as.double(sub("^[<>]", "", plain[readable]))
    label <- match(word, tidy(labels))
    is_gap <- function(kind) {
      words <- gaps[[undetected]][[paste0(kind, "_words")]]
      (!is_numeric & is.na(label) & (word %in% words | (nzchar(plain) & plain %in% words))) |
        (!side %in% c("<", ">") & x %in% gaps[[undetected]][[paste0(kind, "_numbers")]])
    }
    missing <- is.na(cells) | is_gap("missing")
    above <- has_numbers & !missing & is_gap("above")
    below <- has_numbers & !missing & !above & is_gap("below")
    x[!is.na(label)] <- as.double(codes[label[!is.na(label)]])
    measured <- !missing & !above & !below
    bad <- which(measured & (is.na(x) | abs(x) > 1e100))
    if (length(bad) > 0) stop("row ", bad[1], ", column '", name, "': cannot read '", cells[bad[1]], "'", call. = FALSE)
    halved <- which(measured & side == "<" & x > 0)
    x[halved] <- x[halved] / 2
    impossible <- measured & (x < least_possible | (x < low & x %in% negative_codes))
    x[below | (measured & (x < lower_limit | (x == lower_limit & side == "<")))] <- if_below_limit
    x[above | (measured & (x > upper_limit | (x == upper_limit & side == ">")))] <- if_above_limit
    x[missing] <- if_missing

    odd <- ifelse(is.na(x), "missing", ifelse(missing, "filled", ifelse(measured & (x < low | x > high), "far", "")))
    odd[impossible] <- "impossible"
    x[impossible] <- NA
    rows <- nzchar(odd)
    flag[rows] <<- paste0(flag[rows], ifelse(nzchar(flag[rows]), "; ", ""), odd[rows], ": ", name)
    has_value <<- has_value | !missing
    x
  }

)r";

}  // namespace

std::string as_r(const Formula& formula) {
  const Model& model = formula.model;
  std::string text = formula.comment("# ") +
                     "# rocsmith_predict(data) takes a data frame, and returns one.\n"
                     "rocsmith_predict <- function(data) {\n"
                     "  # How gaps are spelt, by where an undetected result ranks.\n  gaps <- list()\n";
  for (const auto& [side, gaps] : formula.gaps)
    text += fmt::format("  gaps${} <- list({})\n", name_of(side), gap_arguments(gaps, syntax));
  text += fmt::format("  negative_codes <- c({})\n{}", listed(negative_codes, shortest), reading);
  text += fmt::format("  score <- rep({}, nrow(data))\n", shortest(model.intercept));
  text += fmt::format("  threshold <- {}\n", shortest(model.threshold));
  if (model.inputs.empty()) {
    for (const CellRule& rule : formula.rules)
      text += fmt::format("  score <- score + {} * {}\n", shortest(rule.term.coefficient),
                          term_call(rule, syntax));
  } else {
    text += "  finite <- function(x) suppressWarnings(ifelse(is.finite(x), x, NA))\n";
    text += Computing(model, Language::r, [](std::size_t k) {
              return fmt::format("x{}", k + 1);
            }).statements(formula, syntax, "score");
    text +=
        "  rows <- !is.na(known) & is.na(score)\n  flag[rows] <- paste0(flag[rows], "
        "ifelse(nzchar(flag[rows]), \"; \", \"\"), \"undefined\")\n";
  }
  if (!model.terms.empty()) text += "  score[!has_value] <- NA\n  flag[!has_value] <- \"no values\"\n";
  text += "  data.frame(score = score, call = as.integer(score > threshold)";
  if (const auto& low = model.low_threshold)
    text +=
        fmt::format(R"(, zone = c("low", "intermediate", "high")[1 + (score > {}) + (score > threshold)])",
                    shortest(*low));
  if (const auto& risk = model.risk)
    text += fmt::format(", risk = 1 / (1 + exp(-({} + {} * score)))", shortest(risk->intercept),
                        shortest(risk->slope));
  return text + ", flag = flag)\n}\n";
}

}  // namespace rocsmith
