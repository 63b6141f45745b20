# A marker is a column of the data or one of the library's terms wherever it can be, so that the model file alone
# scores new rows. The others are made by model.matrix(), and the "design" says how to make them again.

code_options <- c("na", "below_limit", "above_limit")

# For each column: "number", "number as text", "two labels", or "made" if it needs model.matrix().
readings_of <- function(columns, options) {
  kinds <- kinds_of(columns)
  readings <- stats::setNames(ifelse(kinds == "other", "made", "number"), names(columns))
  labelled <- which(kinds %in% c("text", "levels"))
  if (length(labelled) == 0L) return(readings)
  facts <- inspect_columns(columns[labelled], options[names(options) %in% code_options])
  readings[labelled] <- mapply(reading_of, columns[labelled], facts)
  readings
}

reading_of <- function(x, facts) {
  has_two <- length(facts$labels) == 2L
  if (is.character(x)) return(if (facts$role == "marker") "number as text" else if (has_two) "two labels" else "made")
  levels <- levels(factor(x))
  # To the library a level may be a number, a missing value, or another level in a different letter case.
  is_same <- has_two && length(levels) == 2L && facts$missing == sum(is.na(x)) &&
    (!any(is.finite(facts[["least"]])) || identical(levels, c("0", "1")))
  if (is_same) "two labels" else "made"
}

matrix_columns <- function(terms, frame, contrasts = NULL) {
  values <- stats::model.matrix(terms, frame, contrasts.arg = contrasts)
  kept <- which(attr(values, "assign") > 0L)
  names <- colnames(values)[kept]
  dimnames(values) <- NULL
  columns <- lapply(kept, function(j) values[, j])
  names(columns) <- gsub("`", "", names, fixed = TRUE)
  list(columns = columns, term = attr(values, "assign")[kept], contrasts = attr(values, "contrasts"))
}

model_frame <- function(terms, columns, ...) {
  frame <- stats::model.frame(terms, columns, na.action = stats::na.pass, ...)
  if (nrow(frame) != NROW(columns[[1L]])) refuse("the formula's variables must have one value for each row of the data")
  frame
}

# As in lm(), the terms are computed from every row before `rows` are taken.
make_terms <- function(expressions, columns, rows, env) {
  refuse_labelled_codes(columns[intersect(all.vars(as.expression(expressions)), names(columns))])
  formula <- stats::as.formula(call("~", sum_of(expressions)), env)
  frame <- model_frame(stats::terms(formula, keep.order = TRUE), columns)
  terms <- attr(frame, "terms")
  if (!is.null(rows)) frame <- frame[rows, , drop = FALSE]
  for (j in which(vapply(frame, is.factor, NA))) {
    if (!all(levels(frame[[j]]) %in% frame[[j]])) frame[[j]] <- droplevels(frame[[j]])
  }
  made <- matrix_columns(terms, frame)
  made$frame <- frame
  made$design <- list(terms = terms, levels = stats::.getXlevels(terms, frame), contrasts = made$contrasts,
                      variables = intersect(all.vars(terms), names(columns)), columns = names(made$columns))
  made
}

# R would compute with a 999 that is labelled "missing".
refuse_labelled_codes <- function(columns) {
  for (name in names(Filter(function(x) is.numeric(x) && !is.null(attr(x, "labels", exact = TRUE)), columns))) {
    facts <- inspect_columns(columns[name], list())[[1L]]
    if (facts$missing + facts$below_limit + facts$above_limit > sum(is.na(columns[[name]]))) {
      refuse(quoted(name), " has labelled codes that are not values, and the formula computes with it: recode them")
    }
  }
}

refuse_codes <- function(options) {
  if (any(code_options %in% names(options))) {
    refuse("`na`, `below_limit` and `above_limit` cannot reach the terms that a formula computes: ",
           "recode those cells first")
  }
}

# The markers' names, the columns that have to be added for them, and the design. With `as_terms`, the library's
# terms instead, if it can compute them all.
markers_of <- function(expanded, columns, rows, options, env, as_terms) {
  terms <- expanded$terms
  variables <- intersect(all.vars(as.expression(terms)), names(columns))
  readings <- readings_of(take_rows(columns[variables], rows), options)
  markers <- lapply(terms, name_of)
  is_column <- vapply(terms, is.name, NA) & unlist(markers) %in% setdiff(variables[readings != "made"],
                                                                         expanded$interacting)
  if (all(is_column)) return(list(names = unlist(markers)))

  refuse_codes(options)
  as_text <- intersect(expanded$interacting, variables[readings == "number as text"])
  if (length(as_text) > 0L) refuse(quoted(as_text), " holds numbers as text: convert it for use in an interaction")
  made <- make_terms(terms[!is_column], columns, rows, env)
  is_variable <- vapply(terms[!is_column], is.name, NA)[made$term] &
    names(made$columns) == unlist(markers[!is_column])[made$term]
  made$design$computed <- names(made$columns)[!is_variable]
  clashes <- c(intersect(made$design$computed, names(columns)), names(made$columns)[duplicated(names(made$columns))])
  if (length(clashes) > 0L) refuse("the formula makes ", quoted(clashes), ", and another column has that name")
  computed <- if (as_terms) library_terms(made, columns, env)
  if (!is.null(computed)) {
    as_itself <- function(name) paste(in_marks(name, "`"), ":=", in_marks(name, "`"))
    markers[is_column] <- lapply(markers[is_column], as_itself)
    markers[!is_column] <- split(computed, factor(made$term, seq_len(sum(!is_column))))
    return(list(terms = unlist(markers)))
  }
  markers[!is_column] <- split(names(made$columns), factor(made$term, seq_len(sum(!is_column))))
  list(names = unlist(markers), columns = made$columns, design = made$design)
}

# The design's columns, for new data.
remake <- function(design, columns, rows) {
  # model.frame() would go on to look for them in the workspace.
  absent <- setdiff(design$variables, names(columns))
  if (length(absent) > 0L) refuse("the data has no column ", quoted(absent))
  refuse_labelled_codes(columns[design$variables])
  frame <- model_frame(design$terms, columns)
  if (!is.null(rows)) frame <- frame[rows, , drop = FALSE]
  for (name in names(design$levels)) {
    labels <- as.character(frame[[name]])
    unknown <- setdiff(labels, c(design$levels[[name]], NA))
    if (length(unknown) > 0L) refuse(quoted(name), " has levels that the model does not know: ", quoted(unknown))
    frame[[name]] <- factor(labels, design$levels[[name]], exclude = NULL)
  }
  classes <- attr(design$terms, "dataClasses")
  stats::.checkMFClasses(classes[!names(classes) %in% names(design$levels)], frame)
  matrix_columns(design$terms, frame, design$contrasts)$columns
}
