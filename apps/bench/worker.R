# Times tasks on one table in R, each in a fork of its own: those of the package, and those of peers.R.
# usage: Rscript worker.R DATA.csv < TASKS.json. It prints a list with a timing for each, or null for what is not
# installed and for a peer that fails.

is_installed <- function(package) suppressMessages(requireNamespace(package, quietly = TRUE))
if (!is_installed("data.table") || !is_installed("jsonlite")) {
  cat("null")
  quit()
}
here <- dirname(sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE)))
bench <- new.env()
for (file in c("baselines.R", "study.R", "peers.R")) sys.source(file.path(here, file), bench)
data.table::setDTthreads(1)
path <- commandArgs(TRUE)
table <- data.table::fread(path, data.table = FALSE)

# The rule of measure.py.
least_time <- function(work) {
  seconds <- c()
  while (sum(seconds) < if (length(seconds) < 3) 1 else 0.1) {
    set.seed(1)
    start <- Sys.time()
    answer <- work()
    seconds <- c(seconds, as.numeric(Sys.time() - start, units = "secs"))
  }
  peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
  list(seconds = min(seconds), peak_bytes = 1024 * as.numeric(gsub("\\D", "", peak)), answer = answer)
}

call_of <- function(task) {
  options <- task$options
  model <- if (!is.null(task$model)) rocsmith::read_model(task$model)
  formula <- switch(task$command, repeated = status ~ m1, prognosis = Surv(time, status) ~ m1, status ~ .)
  rest <- c(options[setdiff(names(options), c("outcome", "time", "event", "markers"))], threads = 1)
  analysis <- function(name) function() do.call(getExportedValue("rocsmith", name), c(formula, quote(table), rest))
  switch(task$command,
    inspect = function() rocsmith::inspect_data(table),
    predict = function() predict(model, table),
    evaluate = function() rocsmith::evaluate_panel(model, table, threads = 1),
    export = function() rocsmith::export_model(model, options$to),
    plan = function() do.call(rocsmith::plan_repeated, options),
    analysis(c(roc = "marker_table", fit = "fit_panel", compare = "compare_panels", screen = "screen_panels",
               repeated = "repeated_auc", prognosis = "prognosis")[[task$command]])
  )
}

time_ours <- function(task) {
  if (!is_installed("rocsmith")) return(NULL)
  # Or a slow analysis would go on to make its figures.
  options(rocsmith.long_seconds = Inf)
  timing <- least_time(call_of(task))
  figure <- Reduce(function(part, step) part[[if (is.numeric(step)) step + 1 else step]], task$figure, timing$answer)
  c(timing[1:2], if (length(task$figure) > 0) list(value = figure))
}

time_peer <- function(task) {
  peer <- bench$peers[[task$peer]]
  if (!all(vapply(peer$packages, is_installed, NA))) return(NULL)
  columns <- table[seq_len(min(ncol(table), 1 + task$markers))]
  frame <- if (task$rows < nrow(table)) columns[seq_len(task$rows), ] else columns
  study <- list(frame = frame, x = as.matrix(frame[-1]), y = frame$status == 1, measure = task$measure, path = path)
  if (!is.null(task$model)) study$model <- jsonlite::read_json(task$model)
  if (!is.null(peer$prepare)) study$prepared <- peer$prepare(study)
  timing <- least_time(function() peer$work(study))
  answer <- timing$answer
  # Weights are judged on all the rows.
  if (!is.null(answer$weights))
    answer$value <- bench$measure_of(as.matrix(columns[-1]) %*% answer$weights, table$status == 1, task$measure)
  scale <- nrow(table) / nrow(frame) * (ncol(table) - 1) / (ncol(frame) - 1) * max(1, answer$scale)
  c(list(seconds = (if (is.null(answer$seconds)) timing$seconds else answer$seconds) * scale,
         peak_bytes = timing$peak_bytes, sampled = scale > 1), answer[names(answer) == "value"])
}

in_fork <- function(task) {
  timer <- if (is.null(task$peer)) time_ours else time_peer
  child <- parallel::mcparallel(list(suppressMessages(suppressWarnings(timer(task)))), silent = TRUE)
  found <- parallel::mccollect(child)[[1]]
  if (is.list(found)) return(found[[1]])
  if (is.null(task$peer)) stop(task$command, ": ", found)
  message(task$peer, " failed: ", found)
}

input <- file("stdin")
tasks <- jsonlite::parse_json(readLines(input, warn = FALSE))
close(input)
cat(jsonlite::toJSON(lapply(tasks, in_fork), auto_unbox = TRUE, null = "null", na = "null", digits = NA))
