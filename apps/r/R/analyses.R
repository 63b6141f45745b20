# nolint start: object_name_linter. `na.action` is R's own name.

fit_panel <- function(formula, data = NULL, ..., objective = NULL, target = NULL, fpf = NULL, max_markers = NULL,
                      case = NULL, control = NULL, subset = NULL, na.action = NULL, seed = NULL, threads = NULL,
                      progress = interactive()) {
  options <- list(objective = objective, target = target, fpf = fpf, max_markers = max_markers, case = case,
                  control = control, seed = seed, ...)
  analyse(formula_job("fit", formula, data, options, substitute(subset), na.action), match.call(), threads, progress)
}

compare_panels <- function(formula, data = NULL, ..., methods = NULL, target = NULL, fpf = NULL, folds = NULL,
                           repeats = NULL, case = NULL, control = NULL, subset = NULL, na.action = NULL,
                           shards = NULL, map = NULL, merge = NULL, seed = NULL, threads = NULL,
                           progress = interactive()) {
  options <- list(methods = methods, target = target, fpf = fpf, folds = folds, repeats = repeats, case = case,
                  control = control, seed = seed, ...)
  job <- formula_job("compare", formula, data, options, substitute(subset), na.action)
  analyse(with_shards(job, shards, map, merge, threads), match.call(), threads, progress)
}

marker_table <- function(formula, data = NULL, ..., lower = NULL, target = NULL, fpf = NULL, case = NULL,
                         control = NULL, subset = NULL, na.action = NULL, seed = NULL, threads = NULL,
                         progress = interactive()) {
  options <- list(lower = lower, target = target, fpf = fpf, case = case, control = control, seed = seed, ...)
  analyse(formula_job("roc", formula, data, options, substitute(subset), na.action), match.call(), threads, progress)
}

screen_panels <- function(formula, data = NULL, ..., size = NULL, top = NULL, objective = NULL, target = NULL,
                          fpf = NULL, case = NULL, control = NULL, subset = NULL, na.action = NULL, shards = NULL,
                          map = NULL, merge = NULL, seed = NULL, threads = NULL, progress = interactive()) {
  options <- list(size = size, top = top, objective = objective, target = target, fpf = fpf, case = case,
                  control = control, seed = seed, ...)
  job <- formula_job("screen", formula, data, options, substitute(subset), na.action)
  analyse(with_shards(job, shards, map, merge, threads), match.call(), threads, progress)
}

learning_curve <- function(formula, data = NULL, ..., objective = NULL, target = NULL, fpf = NULL, case = NULL,
                           control = NULL, subset = NULL, na.action = NULL, seed = NULL, threads = NULL,
                           progress = interactive()) {
  options <- list(objective = objective, target = target, fpf = fpf, case = case, control = control, seed = seed, ...)
  analyse(formula_job("pilot", formula, data, options, substitute(subset), na.action), match.call(), threads, progress)
}

# nolint end

evaluate_panel <- function(model, data, ..., outcome = NULL, against = NULL, case = NULL, control = NULL,
                           subset = NULL, seed = NULL, threads = NULL, progress = interactive()) {
  models <- list("the model" = model)
  if (inherits(against, c(model_results, "rocsmith_model"))) {
    name <- substitute(against)
    models[[if (is.name(name)) as.character(name) else "the other model"]] <- against
    against <- NULL
  }
  options <- list(outcome = outcome, against = against, case = case, control = control, seed = seed, ...)
  job <- model_job("evaluate", models, data, options, substitute(subset), parent.frame())
  analyse(job, match.call(), threads, progress)
}

recalibrate_panel <- function(model, data, ..., prevalence = NULL, intercept_only = NULL, outcome = NULL, subset = NULL,
                              threads = NULL, progress = interactive()) {
  options <- list(prevalence = prevalence, intercept_only = intercept_only, outcome = outcome, ...)
  job <- model_job("recalibrate", list("the model" = model), data, options, substitute(subset), parent.frame())
  job$design <- design_of(model)
  analyse(job, match.call(), threads, progress)
}

model_job <- function(command, models, data, options, subset, env) {
  model <- models[[1L]]
  outcome <- options[["outcome"]]
  job <- list(command = command, options = settings_of(options))
  if (is.null(outcome)) job$options$outcome <- outcome_of(model)
  if (is_string(data)) {
    if (!is.null(subset)) refuse("there is no `subset` with a file: read it into a data frame first")
  } else {
    row_names <- row_names_of(data)
    data <- columns_of(data)
    formula <- if (is.null(outcome) && inherits(model, model_results)) state_of(model)$job$formula
    if (is.call(formula[[2L]])) data <- with_responses(data, list(formula[[2L]]), environment(formula))
    job$formula <- formula
    job$rows <- rows_in(subset, data, row_names, NROW(data[[1L]]), env)
  }
  with_data(job, data, models)
}

study_size <- function(target = NULL, expect = NULL, null = NULL, ..., power = NULL, width = NULL,
                       controls_per_case = NULL, seed = NULL, threads = NULL, progress = interactive()) {
  options <- list(target = target, expect = expect, null = null, power = power, width = width,
                  controls_per_case = controls_per_case, seed = seed, ...)
  analyse(list(command = "size", options = settings_of(options)), match.call(), threads, progress)
}

outcome_of <- function(model) {
  outcome <- as_model(model)$data$outcome
  if (!nzchar(outcome)) refuse("the model was not fitted to data, so name the `outcome`")
  outcome
}

define_panel <- function(score, threshold, ..., log_odds = NULL, levels = NULL) {
  options <- list(score = score, threshold = threshold, log_odds = log_odds, levels = levels, ...)
  found <- run_job(list(command = "define", options = settings_of(options)), 1L, FALSE)
  model_from(.Call(c_model_of_report, report_of(found)$json))
}

repeated_auc <- function(formula, data = NULL, ..., subject = NULL, visit = NULL, group = NULL, pair = NULL,
                         lower = NULL, model = NULL, case = NULL, control = NULL, subset = NULL, seed = NULL,
                         threads = NULL, progress = interactive()) {
  options <- list(subject = subject, visit = visit, group = group, pair = pair, lower = lower, case = case,
                  control = control, seed = seed, ...)
  job <- follow_up_job("repeated", formula, data, options, substitute(subset), model)
  analyse(job, match.call(), threads, progress)
}

prognosis <- function(formula, data = NULL, ..., cutoff = NULL, times = NULL, subject = NULL, visit = NULL,
                      model = NULL, case = NULL, control = NULL, subset = NULL, seed = NULL, threads = NULL,
                      progress = interactive()) {
  options <- list(cutoff = cutoff, times = times, subject = subject, visit = visit, case = case, control = control,
                  seed = seed, ...)
  job <- follow_up_job("prognosis", formula, data, options, substitute(subset), model)
  if (is.null(case) && is.null(control) && has_events_as_2(job)) job$options$case <- 2
  analyse(job, match.call(), threads, progress)
}

# Surv() takes 1 and 2 as censored and dead.
has_events_as_2 <- function(job) {
  event <- job$options$event
  if (!is.character(job$data)) return(is.numeric(job$data[[event]]) && setequal(stats::na.omit(job$data[[event]]), 1:2))
  reading <- job$options[intersect(names(job$options), setdiff(analysis_options("inspect_data")$name, "markers"))]
  columns <- report_of(run_job(list(command = "inspect", options = reading, data = job$data), 1L, FALSE))$values$columns
  any(vapply(columns, function(x) x$name == event && setequal(vapply(x$labels, `[[`, "", "name"), 1:2), NA))
}

follow_up_job <- function(command, formula, data, options, subset, model) {
  if ("." %in% all.vars(formula)) refuse("name the markers in the formula, in place of `.`")
  formula_job(command, formula, data, options, subset, stats::na.pass, named_models(model))
}

plan_repeated <- function(within = NULL, incidence = NULL, ..., between = NULL, design = NULL, auc = NULL,
                          visits = NULL, subjects = NULL) {
  options <- list(within = within, incidence = incidence, between = between, design = design, auc = auc,
                  visits = visits, subjects = subjects, ...)
  analyse(list(command = "plan", options = settings_of(options)), match.call(), NULL, FALSE)
}

inspect_data <- function(data, ..., outcome = NULL, case = NULL, control = NULL) {
  job <- list(command = "inspect", options = settings_of(list(outcome = outcome, case = case, control = control, ...)))
  analyse(with_data(job, if (is_string(data)) data else columns_of(data), NULL), match.call(), NULL, FALSE)
}
