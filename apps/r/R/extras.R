# The long tables and the figures are made on demand from the library's result, which saving and forking lose.

# A screen's figures take some seconds, for they refit many pairs.
was_long <- function(state) {
  state$seconds >= getOption("rocsmith.long_seconds", 2) * if (state$job$command == "screen") 10 else 1
}

# After a long analysis they are made at once, so that it need not be repeated; but a fit's figures cost more than the
# fit, and a marker table's curves are larger than the data.
keep_extras <- function(state) {
  command <- state$job$command
  if (!is.null(state$job$options[["shard"]])) return(invisible())
  info <- .Call(c_describe_command, command)
  # A failure must not lose the result. It recurs when that part is asked for.
  tryCatch({
    if (command != "roc") for (name in info$tables) long_table(state, name)
    if (command != "fit" && info$has_page) page_of(state)
  }, rocsmith_error = function(error) NULL)
}

live_handle <- function(state) {
  if (.Call(c_is_live, state$handle)) return(state$handle)
  tell_notes(sprintf("Repeating the analysis, which took %.2g s: this part was not saved with it.", state$seconds))
  again <- run_job(state$job, state$threads, state$progress)
  if (!identical(report_of(again)$json, report_of(state)$json)) {
    fail("the analysis no longer gives the saved result: its file, rocsmith or the processor has changed. Run it anew.")
  }
  state$handle <- again$handle
}

long_table <- function(state, name) {
  if (is.null(state$tables[[name]])) {
    table <- .Call(c_result_table, live_handle(state), name)
    if (!is.null(table[["row"]]) && !is.null(state$job$rows)) table$row <- as.numeric(state$job$rows[table$row])
    state$tables[[name]] <- list2DF(table)
  }
  state$tables[[name]]
}

page_of <- function(state) {
  if (is.null(state$page)) {
    handle <- live_handle(state)
    state$page <- with_progress(state$threads, state$progress, function(threads, show) {
      .Call(c_result_page, handle, threads, show)
    })
  }
  state$page
}
