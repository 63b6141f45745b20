# The installed package against the command line, which the variable ROCSMITH names.
library(rocsmith)
testthat::local_edition(3)

dataset <- function(name) file.path("..", "..", "datasets", paste0(name, ".csv"))

# R's own parser can be one bit out, so the numbers are read by the C library's, through JSON.
read_exactly <- function(path) {
  data <- read.csv(path, check.names = FALSE)
  cells <- read.csv(path, colClasses = "character")
  for (j in which(vapply(data, is.double, NA))) {
    data[[j]] <- jsonlite::fromJSON(paste0("[", toString(ifelse(is.na(data[[j]]), "null", cells[[j]])), "]"))
  }
  data
}

run <- function(..., status = 0L) {
  output <- tempfile()
  errors <- tempfile()
  program <- normalizePath(Sys.getenv("ROCSMITH"), mustWork = TRUE)
  testthat::expect_identical(system2(program, shQuote(c(...)), stdout = output, stderr = errors), status)
  if (status == 0L) output else readLines(errors)
}

expect_same_report <- function(result, ...) {
  for (format in c("json", "csv")) {
    testthat::expect_identical(readLines(rocsmith::write_report(suppressMessages(result), tempfile(), format)),
                               readLines(run(..., "--format", format)))
  }
}

wdbc <- read_exactly(dataset("wdbc"))
wdbc_arguments <- c(dataset("wdbc"), "--outcome", "diagnosis", "--case", "malignant")
spread <- read_exactly(dataset("simulated_spread"))
spread_arguments <- c(dataset("simulated_spread"), "--outcome", "status")
pbc <- read_exactly(dataset("pbcseq"))
pbc_arguments <- c(dataset("pbcseq"), "--subject", "id", "--visit", "day")

test_that("every analysis gives the command line's report, to the last digit", {
  expect_same_report(fit_panel(diagnosis ~ ., wdbc, case = "malignant", fpf = 0.05, bootstrap = 20, seed = 7),
                     "fit", wdbc_arguments, "--fpf", 0.05, "--bootstrap", 20, "--seed", 7)
  expect_same_report(compare_panels(status ~ ., spread, fpf = 0.1, seed = 7),
                     "compare", spread_arguments, "--fpf", 0.1, "--seed", 7)
  expect_same_report(marker_table(status ~ ., spread, bootstrap = 200, seed = 7),
                     "roc", spread_arguments, "--bootstrap", 200, "--seed", 7)
  expect_same_report(screen_panels(diagnosis ~ . - area_se, wdbc, case = "malignant", top = 5, seed = 7),
                     "screen", wdbc_arguments, "--exclude", "area_se", "--top", 5, "--seed", 7)
  expect_same_report(repeated_auc(progression ~ bili + chol, pbc, subject = "id", visit = "day", lower = "chol"),
                     "repeated", pbc_arguments, "--outcome", "progression", "--markers", "bili,chol", "--lower", "chol")
  expect_same_report(prognosis(Surv(futime, died) ~ bili, pbc, subject = "id", visit = "day", seed = 7), "prognosis",
                     pbc_arguments, "--time", "futime", "--event", "died", "--markers", "bili", "--seed", 7)
  expect_same_report(plan_repeated(0.5, 0.3), "plan", "--within", 0.5, "--incidence", 0.3)
  expect_same_report(inspect_data(dataset("pbcseq")), "inspect", dataset("pbcseq"))
})

test_that("held-out scores are the same", {
  path <- tempfile()
  run("compare", spread_arguments, "--methods", "auto,forest", "--seed", 3, "--scores", path)
  expected <- read_exactly(path)
  expected$row <- expected$row - 1 # The file's first row is its header.
  found <- compare_panels(status ~ ., spread, methods = c("auto", "forest"), seed = 3)
  expect_equal(as.data.frame(found, table = "scores"), expected, tolerance = 0)
})

test_that("model files go both ways", {
  theirs <- tempfile()
  run("fit", pbc_arguments, "--outcome", "progression", "--markers", "bili,chol,sex", "--missing", "drop",
      "--output", theirs)
  fit <- suppressMessages(fit_panel(progression ~ bili + chol + sex, transform(pbc, sex = factor(sex)),
                                    subject = "id", visit = "day", missing = "drop"))
  ours <- write_model(fit, tempfile())
  expect_identical(readLines(ours), readLines(theirs))
  scores <- read_exactly(run("predict", ours, dataset("pbcseq"), "--format", "csv"))$score
  expect_identical(unname(suppressMessages(predict(read_model(theirs), pbc))), scores)
  for (to in c("csv", "r", "python", "sql", "excel")) {
    path <- tempfile()
    suppressMessages(export_model(fit, to, path))
    expect_identical(readLines(path), readLines(run("export", theirs, "--to", to)))
  }
  expect_same_report(evaluate_panel(read_model(theirs), pbc, outcome = "died", subject = "id"),
                     "evaluate", ours, dataset("pbcseq"), "--outcome", "died", "--subject", "id")
})

test_that("shards from both merge in either", {
  screened <- function(...) screen_panels(diagnosis ~ ., wdbc, case = "malignant", no_selection_check = TRUE, ...)
  arguments <- c("screen", wdbc_arguments, "--no-selection-check")
  parts <- c(write_report(screened(shard = "1/2"), tempfile(), "json"),
             run(arguments, "--shard", "2/2", "--format", "json"))
  expect_same_report(screened(merge = parts), arguments)
  expect_same_report(screened(), arguments, "--merge", parts)
})

test_that("printed reports, figures and errors have the same text", {
  result <- marker_table(status ~ ., dataset("simulated_spread"))
  directory <- tempfile()
  expect_identical(capture.output(result), readLines(run("roc", spread_arguments, "--figures", directory)))
  ours <- write_figures(result, tempfile())
  expect_setequal(basename(ours), dir(directory))
  for (path in ours) expect_identical(readLines(path), readLines(file.path(directory, basename(path))))

  error <- expect_error(fit_panel(diagnosis ~ ., wdbc), class = "rocsmith_input_error")
  expect_identical(paste("rocsmith:", sub("^the data", dataset("wdbc"), conditionMessage(error))),
                   gsub("--(\\w+)", "`\\1`", run("fit", dataset("wdbc"), "--outcome", "diagnosis", status = 2L)))
})
