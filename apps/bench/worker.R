# Times one job of the R package, or of peers.R. It prints the timing, or null for what is not installed.
# usage: Rscript worker.R DATA.csv TASK_JSON

require_package <- function(package) {
  if (suppressMessages(requireNamespace(package, quietly = TRUE))) return(invisible())
  cat("null")
  quit()
}
for (package in c("data.table", "jsonlite")) require_package(package)
table <- data.table::fread(commandArgs(TRUE)[1], data.table = FALSE, nThread = 1)
task <- jsonlite::parse_json(commandArgs(TRUE)[2])

# The rule of measure.py.
least_time <- function(work) {
  seconds <- c()
  while (sum(seconds) < if (length(seconds) < 3) 1 else 0.1) {
    set.seed(1)
    start <- Sys.time()
    utils::capture.output(answer <- suppressMessages(suppressWarnings(work())))
    seconds <- c(seconds, as.numeric(Sys.time() - start, units = "secs"))
  }
  list(seconds = min(seconds), answer = answer)
}

time_ours <- function() {
  require_package("rocsmith")
  # Or a slow analysis would go on to make its figures.
  options(rocsmith.long_seconds = Inf)
  model <- if (!is.null(task$model)) rocsmith::read_model(task$model)
  formula <- switch(task$command, repeated = status ~ m1, prognosis = Surv(time, status) ~ m1, status ~ .)
  rest <- c(task$options[setdiff(names(task$options), c("outcome", "time", "event", "markers"))], threads = 1)
  name <- c(roc = "marker_table", fit = "fit_panel", compare = "compare_panels", screen = "screen_panels",
            repeated = "repeated_auc", prognosis = "prognosis")[task$command]
  timing <- least_time(switch(task$command,
    predict = function() predict(model, table),
    evaluate = function() rocsmith::evaluate_panel(model, table, threads = 1),
    function() do.call(getExportedValue("rocsmith", name), c(formula, quote(table), rest))
  ))
  figure <- Reduce(function(part, step) part[[if (is.numeric(step)) step + 1 else step]], task$figure, timing$answer)
  c(timing[1], if (length(task$figure) > 0) list(value = figure))
}

time_peer <- function() {
  bench <- new.env()
  sys.source(file.path(dirname(sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE))), "peers.R"), bench)
  peer <- bench$peers[[task$peer$name]]
  require_package(peer$package)
  frame <- utils::head(table, task$peer$most_rows)
  study <- list(frame = frame, x = as.matrix(frame[-1]), y = frame$status == 1)
  if (!is.null(task$model)) study$model <- jsonlite::read_json(task$model)
  timing <- least_time(function() peer$work(study))
  answer <- timing$answer
  if (!is.null(answer$weights))
    answer$value <- bench$measure_of(as.matrix(table[-1]) %*% answer$weights, table$status == 1, task$figure[[2]])
  scale <- nrow(table) / nrow(frame) * max(1, answer$scale)
  c(list(seconds = timing$seconds * scale, sampled = scale > 1), answer[names(answer) == "value"])
}

cat(jsonlite::toJSON(if (is.null(task$peer)) time_ours() else time_peer(), auto_unbox = TRUE, digits = NA))
