# The columns of a data frame, a list or a matrix, as a named list.
columns_of <- function(data) {
  if (is.matrix(data)) data <- as.data.frame(data)
  if (!is.list(data) || (length(data) > 0L && is.null(names(data)))) {
    refuse("the data must be a data frame, or the path of a file")
  }
  attributes(data) <- list(names = names(data))
  for (j in which(kinds_of(data) %in% c("classed", "text"))) data[[j]] <- without_haven(data[[j]])
  data
}

# Reads haven's attributes itself, since haven need not be loaded. Numbers keep their value labels for the library.
without_haven <- function(x) {
  if (!inherits(x, "haven_labelled")) return(x)
  labels <- attr(x, "labels", exact = TRUE)
  range <- attr(x, "na_range", exact = TRUE)
  values <- as.vector(unclass(x))
  values[values %in% attr(x, "na_values", exact = TRUE)] <- NA
  if (!is.null(range)) values[which(values >= range[[1L]] & values <= range[[2L]])] <- NA
  if (is.character(values)) return(ifelse(values %in% labels, names(labels)[match(values, labels)], values))
  structure(values, labels = if (!is.null(labels)) stats::setNames(as.double(labels), names(labels)))
}

row_names_of <- function(data) if (is.matrix(data)) rownames(data) else attr(data, "row.names")

# Each is "number", "text", "levels" (a factor or a logical), "classed" or "other" (such as a matrix or a list).
kinds_of <- function(columns) .Call(c_column_kinds, columns)

without_class <- function(x) {
  if (inherits(x, "Date")) return(format(x, "%Y-%m-%d"))
  if (inherits(x, "POSIXt")) return(format(as.POSIXct(x), "%Y-%m-%d %H:%M:%S", tz = "UTC"))
  if (inherits(x, "integer64")) {
    # Its doubles hold the bits of integers.
    if (!isNamespaceLoaded("bit64")) refuse("load the package bit64, to read columns of class integer64")
    return(as.character(x))
  }
  # A class may declare some codes missing, as those of SPSS files do.
  replace(as.vector(unclass(x)), is.na(x), NA)
}

# The columns that the library can read, in the forms that it takes.
readable <- function(columns, kinds = kinds_of(columns)) {
  for (j in which(kinds == "classed")) columns[[j]] <- without_class(columns[[j]])
  columns[kinds != "other"]
}

keep_labels <- function(part, whole) {
  if (is.numeric(whole)) attr(part, "labels") <- attr(whole, "labels", exact = TRUE)
  part
}

take_rows <- function(columns, rows) {
  if (is.null(rows)) return(columns)
  lapply(columns, function(x) if (length(dim(x)) == 2L) x[rows, , drop = FALSE] else keep_labels(x[rows], x))
}

# The row numbers that `subset` selects, or NULL for all. As in `subset()`, NA does not select.
rows_in <- function(subset, columns, row_names, count, env) {
  if (is.null(subset)) return(NULL)
  chosen <- eval(subset, columns, env)
  if (is.null(chosen)) return(NULL)
  if (is.logical(chosen) && length(chosen) %in% c(1L, count)) return(which(rep_len(chosen, count)))
  rows <- if (is.character(chosen)) match(chosen, row_names) else if (is.numeric(chosen)) seq_len(count)[chosen]
  if (is.null(rows) || anyNA(rows)) {
    refuse("`subset` must be TRUE or FALSE for each row, or the numbers or names of rows")
  }
  rows
}

# What the library makes of each column.
inspect_columns <- function(columns, options) {
  job <- list(command = "inspect", options = options, data = readable(columns))
  report_of(run_job(job, 1L, FALSE))$values$columns
}
