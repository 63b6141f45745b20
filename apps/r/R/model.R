# The results that hold a model.
model_results <- c("rocsmith_fit", "rocsmith_recalibrate")

model_text <- function(model) {
  if (inherits(model, model_results)) {
    state <- state_of(model)
    if (is.null(state[["model"]])) state$model <- .Call(c_model_of_report, report_of(state)$json)
    return(state$model)
  }
  if (inherits(model, "rocsmith_model")) return(attr(model, "text"))
  refuse("a model must come from fit_panel(), define_panel(), recalibrate_panel() or read_model()")
}

# The model file's content, as a list.
as_model <- function(model) {
  if (inherits(model, model_results)) return(report_of(state_of(model))$values$model)
  .Call(c_parse_json, model_text(model))
}

# NULL unless the model uses a column that its formula made.
design_of <- function(model) {
  design <- if (inherits(model, model_results)) state_of(model)$job$design
  if (!is.null(design) && any(design$columns %in% names(as_model(model)$markers))) design
}

# One model or a list of them, with the names that reports call them by.
named_models <- function(models) {
  if (is.null(models)) return(NULL)
  if (is.object(models) || !is.list(models)) return(list("the model" = models))
  names <- if (is.null(names(models))) character(length(models)) else names(models)
  stats::setNames(models, ifelse(nzchar(names), names, paste("model", seq_along(models))))
}

model_from <- function(text) structure(.Call(c_parse_json, text), text = text, class = "rocsmith_model")

read_model <- function(path) model_from(.Call(c_read_model_file, path_of(path)))

warn_of_computed_terms <- function(model) {
  computed <- intersect(design_of(model)$computed, names(as_model(model)$markers))
  if (length(computed) == 0L) return(invisible())
  warning(warningCondition(
    paste0("The formula computed ", quoted(computed), ". What is written does not say how, so new data will need ",
           "columns with those names. saveRDS() keeps the formula."),
    class = "rocsmith_warning"
  ))
}

write_model <- function(model, path) {
  write_text(model_text(model), path, model)
  warn_of_computed_terms(model)
  invisible(path)
}

export_model <- function(model, to, path = NULL, digits = NULL, table = NULL) {
  if (!is.null(digits)) check_count(digits, "digits", 1L)
  exported <- .Call(c_export_model_file, model_text(model), to, table, digits)
  if (!is.null(path)) write_text(exported$text, path, model)
  tell_notes(exported$notes)
  warn_of_computed_terms(model)
  if (is.null(path)) exported$text else invisible(exported$text)
}

print.rocsmith_model <- function(x, ...) {
  origin <- paste0("fitted by ", x$method, ", for ", x$data$outcome, " = ", x$data$case)
  cat("A panel ", if (x$method == "define") "that was written out" else origin, ".\n\n", sep = "")
  threshold <- if (isTRUE(x$threshold_varies)) x$options$threshold else format(x$threshold)
  print(coef(x), ...)
  cat("\nCall a case when the score is above ", threshold, " (", x$threshold_rule, ").\n", sep = "")
  invisible(x)
}
