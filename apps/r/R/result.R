print.rocsmith_result <- function(x, ...) {
  cat(state_of(x)$text)
  invisible(x)
}

summary.rocsmith_result <- function(object, ...) {
  state <- state_of(object)
  structure(list(call = state$call, text = state$text, table = as.data.frame(object), notes = state$notes),
            class = "rocsmith_summary")
}

print.rocsmith_summary <- function(x, digits = 4L, ...) {
  cat("Call:\n", paste(deparse(x$call), collapse = "\n"), "\n\n", x$text, "\n", sep = "")
  print(Filter(function(column) !all(is.na(column)), x$table), digits = digits, row.names = FALSE, ...)
  if (length(x$notes) > 0L) writeLines(c("", strwrap(paste("Note:", x$notes), exdent = 2L)))
  invisible(x)
}

# nolint start: object_name_linter. The generic names the arguments.
as.data.frame.rocsmith_result <- function(x, row.names = NULL, optional = FALSE, ..., table = NULL) {
  state <- state_of(x)
  if (is.null(table)) return(as.data.frame(list2DF(state$table), row.names = row.names))
  tables <- .Call(c_describe_command, state$job$command)$tables
  name <- if (is_string(table)) tables[chartr("-", "_", tables) == chartr("-", "_", table)]
  if (length(name) == 0L) {
    refuse("`table` must be NULL", if (length(tables) > 0L) paste(" or one of", quoted(chartr("-", "_", tables))))
  }
  as.data.frame(long_table(state, name), row.names = row.names)
}
# nolint end
