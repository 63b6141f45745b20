commands <- c(
  fit_panel = "fit", compare_panels = "compare", marker_table = "roc", screen_panels = "screen",
  evaluate_panel = "evaluate", repeated_auc = "repeated", plan_repeated = "plan", prognosis = "prognosis",
  inspect_data = "inspect", define_panel = "define", recalibrate_panel = "recalibrate",
  study_size = "size", learning_curve = "pilot", predict = "predict"
)

formula_options <- c("outcome", "markers", "exclude", "time", "event")

# Each takes items such as "NAME=A,B", which a named list or vector can give.
named_options <- c("set", "levels", "cutoff", "title", "x_label", "y_label", "label")

analysis_options <- function(analysis) {
  if (!is_string(analysis) || !analysis %in% names(commands)) {
    refuse("`analysis` must be one of ", quoted(names(commands)))
  }
  info <- .Call(c_describe_command, commands[[analysis]])
  options <- list2DF(info$options)
  if (!analysis %in% c("evaluate_panel", "recalibrate_panel", "inspect_data")) {
    options <- options[!options$name %in% formula_options, ]
  }
  options$name <- chartr("-", "_", options$name)
  structure(options, row.names = seq_len(nrow(options)), details = info$details,
            class = c("rocsmith_options", "data.frame"))
}

print.rocsmith_options <- function(x, ...) {
  if (!all(c("name", "value", "help") %in% names(x))) return(NextMethod())
  writeLines(formatDL(paste0(x$name, " (", x$value, ")"), gsub("\\s+", " ", x$help), style = "list", indent = 4L))
  cat("\n", attr(x, "details"), sep = "")
  invisible(x)
}

# Drops what is unset, so that the library's defaults hold.
settings_of <- function(options) {
  options <- options[lengths(options) > 0L]
  if (!all(nzchar(names(options)))) refuse("every option needs a name")
  names(options) <- chartr(".-", "__", names(options))
  for (i in seq_along(options)) options[[i]] <- setting_of(options[[i]], names(options)[[i]])
  options
}

setting_of <- function(value, name) {
  if (name %in% named_options && !is.null(names(value))) {
    items <- vapply(value, function(x) paste(x, collapse = ","), "")
    return(unname(ifelse(nzchar(names(value)), paste0(names(value), "=", items), items)))
  }
  if (is.atomic(value) && anyNA(value)) refuse("`", name, "` cannot be NA")
  if (is.factor(value) || (is.logical(value) && name %in% c("case", "control"))) as.character(value) else value
}
