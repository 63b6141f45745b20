dropping_commands <- c("roc", "fit", "compare", "screen", "pilot")

omits <- function(na_action) {
  identical(match.fun(na_action), stats::na.omit) || identical(match.fun(na_action), stats::na.exclude)
}

# NULL where the library is to leave out incomplete rows itself, since it counts them by class.
na_function <- function(na_action, options) {
  if (is.null(na_action)) {
    usual <- getOption("na.action", "na.omit")
    return(if (!identical(usual, "na.omit")) na_function(usual, list()))
  }
  action <- match.fun(na_action)
  if (omits(action) && identical(options[["missing"]], "median")) {
    refuse("`na.action` leaves out the rows that `missing` would fill in: give only one")
  }
  if (!omits(action) && !identical(action, stats::na.pass)) action
}

apply_na_action <- function(job, action) {
  used <- c(job$options[["outcome"]], job$options[["markers"]])
  before <- list2DF(job$data[used])
  after <- action(before)
  kept <- as.integer(row.names(after))
  if (length(kept) < nrow(before)) {
    job$data <- take_rows(job$data, kept)
    job$rows <- if (is.null(job$rows)) kept else job$rows[kept]
    job$data_name <- "the subset"
    job$notes <- c(job$notes, paste("`na.action` left out", nrow(before) - length(kept), "of", nrow(before), "rows."))
  }
  job$data[used] <- as.list(after)[used]
  job
}
