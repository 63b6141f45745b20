print.rocsmith_result <- function(x, ...) {
  cat(report_of(state_of(x))$text)
  invisible(x)
}

summary.rocsmith_result <- function(object, ...) {
  state <- state_of(object)
  report <- report_of(state)
  structure(list(call = state$call, text = report$text, table = as.data.frame(object), notes = report$notes),
            class = "rocsmith_summary")
}

print.rocsmith_summary <- function(x, digits = 4L, ...) {
  cat("Call:\n", paste(deparse(x$call), collapse = "\n"), "\n\n", x$text, "\n", sep = "")
  filled <- Filter(function(column) !all(is.na(column)), x$table)
  if (ncol(filled) <= 15L) {
    print(filled, digits = digits, row.names = FALSE, ...)
  } else {
    cat("as.data.frame() has these figures in", ncol(x$table), "columns.\n")
  }
  if (length(x$notes) > 0L) writeLines(c("", strwrap(paste("Note:", x$notes), exdent = 2L)))
  invisible(x)
}

as.list.rocsmith_result <- function(x, ...) c(unclass(x))

formula.rocsmith_result <- function(x, ...) state_of(x)$job$formula

# nolint start: object_name_linter. The generics have these names.
getCall.rocsmith_result <- function(x, ...) state_of(x)$call

as.data.frame.rocsmith_result <- function(x, row.names = NULL, optional = FALSE, ..., table = NULL) {
  state <- state_of(x)
  if (is.null(table)) return(as.data.frame(list2DF(report_of(state)$table), row.names = row.names))
  tables <- .Call(c_describe_command, state$job$command)$tables
  name <- if (is_string(table)) tables[chartr("-", "_", tables) == chartr("-", "_", table)]
  if (length(name) == 0L) {
    refuse("`table` must be NULL", if (length(tables) > 0L) paste(" or one of", quoted(chartr("-", "_", tables))))
  }
  as.data.frame(long_table(state, name), row.names = row.names)
}
# nolint end
