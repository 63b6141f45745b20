# For a right side of only names, + and -: whether each name is added. Otherwise NULL.
plain_terms <- function(side) {
  names <- character()
  added <- logical()
  while (is.call(side)) {
    operator <- side[[1L]]
    if (length(side) != 3L || !is.name(side[[3L]]) || !(operator == "+" || operator == "-")) return(NULL)
    names[[length(names) + 1L]] <- as.character(side[[3L]])
    added[[length(names)]] <- operator == "+"
    side <- side[[2L]]
  }
  if (!is.name(side)) return(NULL)
  added <- c(added, TRUE)
  names(added) <- c(names, as.character(side))
  added[length(added):1L] # nolint: seq_linter. It is never empty, and rev() would dispatch.
}

sum_of <- function(terms) if (length(terms) == 0L) 1 else Reduce(function(a, b) call("+", a, b), terms)

# Only among the formula's own operators: log(.) has no meaning.
replace_dot <- function(side, by) {
  if (identical(side, quote(.))) return(call("(", by))
  if (!is.call(side) || !deparse1(side[[1L]]) %in% c("+", "-", "*", ":", "^", "/", "(", "%in%")) return(side)
  as.call(c(side[[1L]], lapply(as.list(side)[-1L], replace_dot, by)))
}

# The terms of a right side as expressions, and the variables that are in its interactions.
expand_terms <- function(side, dot) {
  plain <- plain_terms(side)
  if (!is.null(plain)) {
    # terms() runs out of stack on many thousands of markers.
    names <- character()
    for (i in seq_along(plain)) {
      these <- if (names(plain)[[i]] == ".") dot else names(plain)[[i]]
      names <- if (plain[[i]]) union(names, these) else setdiff(names, these)
    }
    return(list(terms = lapply(names, as.name), interacting = character()))
  }
  terms <- stats::terms(stats::as.formula(call("~", replace_dot(side, sum_of(lapply(dot, as.name))))))
  if (attr(terms, "intercept") == 0L) refuse("a formula cannot remove the intercept: the method decides on one")
  if (!is.null(attr(terms, "offset"))) refuse("a formula cannot have an offset")
  variables <- as.list(attr(terms, "variables"))[-1L]
  factors <- attr(terms, "factors")
  members <- lapply(seq_along(attr(terms, "order")), function(j) variables[factors[, j] > 0L])
  list(
    terms = lapply(members, function(parts) Reduce(function(a, b) call(":", a, b), parts)),
    interacting = all.vars(as.expression(unlist(members[lengths(members) > 1L])))
  )
}

# The expressions on the left side, named by the options that they stand for.
responses_of <- function(formula, command) {
  if (!inherits(formula, "formula") || length(formula) != 3L) {
    refuse("the first argument must be a formula with two sides, such as ",
           if (command == "prognosis") "Surv(time, event) ~ marker" else "status ~ .")
  }
  side <- formula[[2L]]
  if (command != "prognosis") return(list(outcome = side))
  if (is.call(side) && length(side) == 3L && deparse1(side[[1L]]) %in% c("Surv", "survival::Surv")) {
    parts <- as.list(match.call(function(time, event, ...) NULL, side))
    if (all(c("time", "event") %in% names(parts))) return(parts[c("time", "event")])
  }
  refuse("the left side of the formula must be Surv(time, event)")
}

name_of <- function(expression) if (is.name(expression)) as.character(expression) else deparse1(expression)

# Adds a column for each response that is not one already.
with_responses <- function(columns, responses, env) {
  for (response in responses) {
    name <- name_of(response)
    if (is.name(response) && name %in% names(columns)) next
    if (is.name(response) && !exists(name, env)) refuse("the data has no column ", quoted(name))
    value <- list(eval(response, columns, env))
    if (kinds_of(value) == "other" || (length(columns) > 0L && length(value[[1L]]) != NROW(columns[[1L]]))) {
      refuse(quoted(name), " must have one value for each row of the data")
    }
    columns[name] <- value
  }
  columns
}
