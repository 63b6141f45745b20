session <- new.env()
session$cells <- 0

# R cannot see the memory that results hold in the library, so a loop of large analyses would never free it.
collect_garbage <- function(job) {
  session$cells <- session$cells + sum(lengths(job$data))
  if (session$cells > 5e7) {
    session$cells <- 0
    gc(verbose = FALSE)
  }
}

run_job <- function(job, threads, progress) {
  collect_garbage(job)
  with_progress(threads, progress, function(threads, show) .Call(c_run_job, job, threads, show))
}

# A call that do.call() made holds the data themselves, which do not belong in a report.
without_data <- function(call) {
  if (is.function(call[[1L]])) call[[1L]] <- quote(analysis)
  for (i in seq_along(call)[-1L]) if (is.list(call[[i]]) || is.array(call[[i]])) call[[i]] <- quote(`<data>`)
  call
}

# A result is its report's JSON as a list. What the methods need is in an environment, which they add to.
analyse <- function(job, call, threads, progress) {
  call <- without_data(call)
  job$call <- paste(deparse(call, 500L, backtick = TRUE, control = NULL), collapse = " ")
  state <- list2env(c(run_job(job, threads, progress), list(job = job, call = call, threads = threads,
                                                            progress = progress)), parent = emptyenv(), hash = FALSE)
  result <- values_of(state)
  attr(result, "state") <- state
  class(result) <- c(paste0("rocsmith_", job$command), "rocsmith_result")
  tell_notes(result$notes)
  if (was_long(state)) keep_extras(state)
  result
}

# Of a state, or of what run_job() returns.
report_of <- function(state) {
  if (is.null(state$report)) state$report <- .Call(c_result_report, state$handle)
  state$report
}

values_of <- function(state) {
  report <- report_of(state)
  replace(report$values, "notes", list(report$notes))
}

state_of <- function(x) {
  if (!inherits(x, "rocsmith_result")) refuse("expected the result of an analysis")
  attr(x, "state")
}
