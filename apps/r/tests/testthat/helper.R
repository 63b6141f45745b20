study <- local({
  set.seed(1)
  rows <- 160L
  status <- rep(0:1, rows / 2L)
  data.frame(
    status, a = rnorm(rows, status), b = rlnorm(rows, status / 2), c = rnorm(rows),
    dose = factor(ifelse(runif(rows) < 0.3 + 0.4 * status, "high", "low"), c("low", "high")),
    site = factor(sample(c("north", "south", "west"), rows, TRUE))
  )
})
numbers <- study[c("status", "a", "b", "c")]

visits <- survival::pbcseq
visits$progression <- visits$status == 2 & !duplicated(visits$id, fromLast = TRUE)

quietly <- function(code) suppressMessages(code, "rocsmith_note")
logistic <- function(formula, data, ...) quietly(fit_panel(formula, data, objective = "logistic", ...))
expect_refusal <- function(code, text) testthat::expect_error(quietly(code), text, class = "rocsmith_input_error")
restored <- function(x) unserialize(serialize(x, NULL))
figures_of <- function(x) c(unclass(as.list(x)))

drawn <- function(x, ...) {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  plot(x, ...)
}

with_options <- function(values, code) {
  old <- options(values)
  on.exit(options(old))
  code
}
