# A job is a list that the C++ code reads: command, options, data (a path, or a named list of columns), and perhaps
# data_name, notes, models, shards and call. The rest is for R: rows (those of the user's data), row_names, design.

formula_job <- function(command, formula, data, options, subset = NULL, na_action = NULL, models = NULL) {
  responses <- responses_of(formula, command)
  options <- settings_of(options)
  if (any(given <- names(options) %in% formula_options)) {
    refuse(quoted(names(options)[given]), " cannot be an option: the formula gives the outcome and the markers")
  }
  job <- list(command = command, options = c(options, lapply(responses, name_of)), formula = formula)
  if (means_drop(na_action, command, options)) job$options$missing <- "drop"
  na_action <- na_function(na_action, options)
  if (is_string(data)) return(file_job(job, data, responses, subset, na_action, models))
  frame_job(job, data, responses, subset, na_action, models)
}

# Whether `na.action` says what the option missing = "drop" would.
means_drop <- function(na_action, command, options) {
  !is.null(na_action) && is.null(options[["missing"]]) && command %in% dropping_commands && omits(na_action)
}

frame_job <- function(job, data, responses, subset, na_action, models) {
  formula <- job$formula
  plain <- if (is.null(subset) && is.null(na_action) && is.null(models)) plain_options(formula, responses)
  columns <- if (is.null(data)) list() else columns_of(data)
  job$row_names <- row_names_of(data)
  kinds <- kinds_of(columns)
  if (!is.null(job$options[["long"]])) {
    if (is.null(plain)) refuse("with `long`, the formula can only list assays or be `. - a - b`, with no `subset`")
  } else if (is.null(plain) ||
               !needs_no_design(plain, job$options[names(responses)], names(columns), kinds, formula)) {
    return(design_job(job, columns, responses, subset, na_action, models))
  }
  job$options <- c(job$options, plain)
  job$data <- readable(columns, kinds)
  job
}

# The options "markers" or "exclude" that say the same as the formula, or NULL if there are none.
plain_options <- function(formula, responses) {
  for (response in responses) if (!is.name(response)) return(NULL)
  added <- plain_terms(formula[[3L]])
  if (!is.null(added)) listed_options(added)
}

listed_options <- function(added) {
  names <- names(added)
  if (!"." %in% names) return(if (all(added)) list(markers = unique(names)))
  if (names[[1L]] != "." || any(added[-1L]) || "." %in% names[-1L]) return(NULL)
  if (length(names) > 1L) list(exclude = names[-1L]) else list()
}

needs_no_design <- function(plain, responses, names, kinds, formula) {
  markers <- plain[["markers"]]
  named <- unlist(c(responses, plain), use.names = FALSE)
  if (!all(named %in% names)) {
    # A name that R cannot find either is left for the library to report.
    absent <- setdiff(named, names)
    values <- mget(absent, environment(formula), ifnotfound = list(NULL), inherits = TRUE)
    return(length(names) > 0L && !any(lengths(values) > 1L | tolower(absent) %in% tolower(names)))
  }
  if (!is.null(markers)) return(all(kinds[match(markers, names)] == "number"))
  all(kinds == "number" | kinds == "text" | (kinds != "other" & names %in% named))
}

file_job <- function(job, path, responses, subset, na_action, models) {
  formula <- job$formula
  plain <- if (identical(formula[[3L]], 1) && !is.null(models)) list() else plain_options(formula, responses)
  if (is.null(plain) || !is.null(subset) || !is.null(na_action)) {
    refuse("with a file, the formula can only list columns or be `. - a - b`, and there is no `subset` or ",
           "`na.action`: read it into a data frame first")
  }
  job$options <- c(job$options, plain)
  with_data(job, path, models)
}

lists_its_own_markers <- function(job) {
  is_dot <- identical(job$formula[[3L]], quote(.))
  if (!is.null(job$options[["terms"]]) && !is_dot) refuse("with `terms`, the right side of the formula must be `.`")
  is_dot && any(c("terms", "set") %in% names(job$options))
}

design_job <- function(job, columns, responses, subset, na_action, models) {
  formula <- job$formula
  env <- environment(formula)
  columns <- with_responses(columns, responses, env)
  job$rows <- rows_in(subset, columns, job$row_names, NROW(columns[[1L]]), env)
  if (lists_its_own_markers(job)) return(with_data(job, columns, models))
  variables <- all.vars(formula[[3L]])
  absent <- Filter(function(name) !exists(name, env), setdiff(variables, c(".", names(columns))))
  if (length(absent) > 0L && !"$" %in% all.names(formula[[3L]])) refuse("the data has no column ", quoted(absent))
  dot <- if ("." %in% variables) dot_columns(take_rows(columns, job$rows), formula, job$options)
  columns[dot$as_text] <- lapply(columns[dot$as_text], as.character)
  job$notes <- dot$notes

  expanded <- expand_terms(formula[[3L]], dot$names)
  if (length(expanded$terms) == 0L && is.null(models)) {
    refuse(paste(c("the formula has no marker.", dot$notes), collapse = " "))
  }
  as_terms <- job$command %in% c("fit", "compare", "pilot") && is.null(na_action)
  markers <- if (length(expanded$terms) > 0L) markers_of(expanded, columns, job$rows, job$options, env, as_terms)
  job$options$markers <- markers$names
  job$options$terms <- markers$terms
  job$design <- markers$design
  job <- with_data(job, columns, models, markers$columns)
  if (is.null(na_action)) job else apply_na_action(job, na_action)
}

# Sets the job's data and models. `made` holds further columns, for the job's rows.
with_data <- function(job, data, models, made = NULL) {
  job$models <- lapply(models, model_text)
  designs <- Filter(Negate(is.null), lapply(models, design_of))
  if (is_string(data)) {
    if (length(designs) > 0L) refuse("the model's formula computes terms, so read the file into a data frame first")
    job$data <- path.expand(data)
    return(job)
  }
  for (design in designs) {
    refuse_codes(job$options)
    more <- remake(design, data, job$rows)
    shared <- intersect(names(more), names(made))
    if (!identical(unname(more[shared]), unname(as.list(made[shared])))) {
      refuse("two formulas give different values to ", quoted(shared))
    }
    made[names(more)] <- more
  }
  data <- take_rows(readable(data), job$rows)
  job$data <- c(data[!names(data) %in% names(made)], made)
  if (!is.null(job$rows)) job$data_name <- "the subset"
  job
}
