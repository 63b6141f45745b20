# Times a fit of 500 rows through R beside the same fit in C++, on one thread.
# usage: Rscript apps/r/tools/time_fit.R build/bin/rocsmith-time-job
library(rocsmith)
time_job <- commandArgs(TRUE)[[1L]]

# As time_job takes it.
median_seconds <- function(work) {
  median(vapply(1:101, function(run) {
    start <- Sys.time()
    work()
    as.numeric(Sys.time()) - as.numeric(start)
  }, 0))
}

cat("objective  markers  C++ ms    R ms  ratio  with coef() ms\n")
for (objective in c("smooth-auc", "auto", "logistic")) {
  for (markers in c(2L, 5L, 10L)) {
    path <- tempfile(fileext = ".csv")
    system2(time_job, c("draw", paste0("500x", markers)), stdout = path)
    data <- read.csv(path)
    fit <- function() fit_panel(status ~ ., data, objective = objective, threads = 1)
    rounds <- replicate(5L, c(
      scan(text = system2(time_job, c("fit", path, objective), stdout = TRUE), quiet = TRUE)[[1L]],
      median_seconds(fit),
      median_seconds(function() coef(fit()))
    ))
    times <- 1000 * apply(rounds, 1L, median)
    cat(sprintf("%-10s %7d %7.3f %7.3f %6.2f %15.3f\n", objective, markers, times[[1L]], times[[2L]],
                times[[2L]] / times[[1L]], times[[3L]]))
  }
}
