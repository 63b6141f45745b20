# A formula's terms in the library's own language, so that a model file and its exports can compute them.

in_marks <- function(text, mark) paste0(mark, gsub(mark, strrep(mark, 2L), text, fixed = TRUE), mark)

infix_operators <- c("+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "!=", "&", "|")
library_functions <- c(log = "log", log2 = "log2", log10 = "log10", exp = "exp", sqrt = "sqrt", abs = "abs",
                       pmin = "min", pmax = "max", ifelse = "if")
argument_counts <- c(pmin = 2L, pmax = 2L, ifelse = 3L)

# NA if the library has no words for it. `numbers` are the names of the numeric columns.
arithmetic_of <- function(x, numbers, env) {
  if (is.name(x)) return(if (as.character(x) %in% numbers) in_marks(as.character(x), "`") else NA_character_)
  if (is.numeric(x) && length(x) == 1L && is.finite(x)) return(sprintf("(%.17g)", x))
  if (!is_base_call(x, env)) return(NA_character_)
  parts <- vapply(as.list(x)[-1L], arithmetic_of, "", numbers, env)
  if (anyNA(parts)) NA_character_ else call_text(as.character(x[[1L]]), parts)
}

# The user may have a function of their own with the same name.
is_base_call <- function(x, env) {
  if (!is.call(x) || !is.name(x[[1L]]) || !is.null(names(x))) return(FALSE)
  name <- as.character(x[[1L]])
  identical(get0(name, env, mode = "function"), get0(name, baseenv(), mode = "function"))
}

call_text <- function(name, parts) {
  if (name %in% c("(", "I") && length(parts) == 1L) return(parts)
  if (name %in% infix_operators) {
    return(paste0("(", if (length(parts) == 1L) paste0(name, parts) else paste(parts[[1L]], name, parts[[2L]]), ")"))
  }
  count <- if (name %in% names(argument_counts)) argument_counts[[name]] else 1L
  if (!name %in% names(library_functions) || length(parts) != count) return(NA_character_)
  paste0(library_functions[[name]], "(", paste(parts, collapse = ", "), ")")
}

# Whether the library reads each level as a label of its own.
keeps_levels <- function(x) {
  levels <- levels(factor(x))
  facts <- inspect_columns(list(x = factor(x)), list())[[1L]]
  length(levels) <= 100L && facts$missing == sum(is.na(x)) && facts$below_limit + facts$above_limit == 0L &&
    anyDuplicated(tolower(gsub("[[:space:].]", "", levels))) == 0L && identical(levels, trimws(levels))
}

# The text for each of a variable's columns, named by what model.matrix() adds to the variable's name.
columns_of_variable <- function(x, values, columns, numbers, env) {
  if (is.numeric(values) && is.null(dim(values))) return(stats::setNames(arithmetic_of(x, numbers, env), ""))
  if (is.logical(values) && is.call(x)) {
    text <- arithmetic_of(x, numbers, env)
    return(c("FALSE" = if (is.na(text)) text else paste0("(", text, " == 0)"), "TRUE" = text))
  }
  columns_of_factor(factor_name(x, env), values, columns)
}

columns_of_factor <- function(name, values, columns) {
  if (!name %in% names(columns) || is.ordered(values) || !keeps_levels(values)) return(NA_character_)
  levels <- levels(factor(values))
  stats::setNames(paste0("(", in_marks(name, "`"), " == ", in_marks(levels, "\""), ")"), levels)
}

factor_name <- function(x, env) {
  if (is_base_call(x, env) && length(x) == 2L && as.character(x[[1L]]) %in% c("factor", "as.factor")) x <- x[[2L]]
  if (is.name(x)) as.character(x) else NA_character_
}

products_of <- function(a, b) {
  stats::setNames(c(outer(a, b, paste, sep = "*")), outer(names(a), names(b), paste, sep = ":"))
}

# One named term for each column that model.matrix() made, or NULL if any has no equal in the library.
library_terms <- function(made, columns, env) {
  frame <- made$frame
  variables <- as.list(attr(made$design$terms, "variables"))[-1L]
  is_labelled <- !vapply(frame, is.numeric, NA) & !vapply(variables, is.call, NA)
  as_levels <- c(names(frame)[is_labelled], vapply(variables[vapply(frame, is.factor, NA)], factor_name, "", env))
  numbers <- setdiff(names(columns)[kinds_of(columns) == "number"], as_levels)
  texts <- Map(columns_of_variable, variables, frame, MoreArgs = list(columns, numbers, env))
  is_treatment <- vapply(made$contrasts, identical, NA, "contr.treatment")
  if (anyNA(unlist(texts)) || !all(is_treatment) || has_undefined(made)) return(NULL)

  factors <- attr(made$design$terms, "factors")
  terms <- unlist(lapply(seq_len(ncol(factors)), function(j) {
    parts <- lapply(which(factors[, j] > 0L), function(i) {
      own <- if (factors[i, j] == 1L && length(texts[[i]]) > 1L) texts[[i]][-1L] else texts[[i]]
      stats::setNames(own, paste0(gsub("`", "", rownames(factors)[[i]], fixed = TRUE), names(own)))
    })
    Reduce(products_of, parts)
  }))
  if (identical(names(terms), names(made$columns))) paste(in_marks(names(terms), "`"), ":=", terms)
}

# R leaves such a row out, or ranks it last, where the library would stop. Both take the log of 0.
has_undefined <- function(made) {
  is_logged <- grepl("^log(2|10)?\\([^()+*/-]*\\)$", names(made$columns))
  any(vapply(made$frame, function(x) is.numeric(x) && any(is.nan(x)), NA)) ||
    any(vapply(made$columns[!is_logged], function(x) any(is.infinite(x) | is.nan(x)), NA))
}
