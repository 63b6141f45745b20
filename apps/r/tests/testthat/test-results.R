analyses <- function() {
  quietly(list(
    fit = fit_panel(status ~ a + log(b) + site, study),
    compare = compare_panels(status ~ ., numbers, methods = c("logistic", "lda"), threads = 2),
    roc = marker_table(status ~ ., numbers),
    screen = screen_panels(status ~ ., numbers),
    evaluate = evaluate_panel(fit_panel(status ~ ., numbers[1:80, ]), numbers[81:160, ], against = "a"),
    repeated = repeated_auc(progression ~ bili, visits, subject = "id", visit = "day"),
    prognosis = prognosis(Surv(time, status == 2) ~ bili, survival::pbc, cutoff = 2)
  ))
}

test_that("every method works on every result, and after saving", {
  for (result in analyses()) {
    saved <- restored(result)
    expect_identical(capture.output(print(saved)), capture.output(print(result)))
    expect_output(print(summary(saved)), "^Call:")
    expect_gt(nrow(as.data.frame(saved)), 0L)
    charts <- drawn(result)
    expect_gt(length(charts), 0L)
    expect_identical(quietly(drawn(saved)), charts)
    expect_identical(expect_silent(drawn(restored(result))), charts)
    expect_identical(basename(write_figures(saved, tempfile())), paste0(names(charts), ".svg"))
    expect_match(readLines(write_report(saved, tempfile(fileext = ".html"))), "<svg", all = FALSE)
  }
})

test_that("a fit is saved whole, and is a list", {
  fitted <- function() fit_panel(status ~ ., numbers)
  expected <- as.list(fitted())
  for (version in 2:3) {
    saved <- unserialize(serialize(fitted(), NULL, version = version))
    expect_identical(expect_silent(as.list(saved)), expected)
  }
  fit <- fitted()
  expect_identical(lapply(fit, identity), expected)
  expect_identical(fit[c("method", "cutoff")], expected[c("method", "cutoff")])
  expect_identical(fit[[length(fit)]], expected[[length(expected)]])
  expect_output(str(fit), "training")
  fit$label <- "mine"
  expect_identical(names(fit), c(names(expected), "label"))
  expect_identical(restored(fit)$label, "mine")
})

test_that("a fit's notes are given at once", {
  data <- transform(numbers, c = 1, id = seq_along(a))
  notes <- capture_messages(fit <- fit_panel(status ~ ., data))
  expect_length(notes, 2L)
  expect_identical(notes, paste0("Note: ", sub("--markers", "`markers`", fit$notes), "\n"))
})

test_that("an analysis is repeated only with a note, and a long one is not", {
  compared <- function() restored(compare_panels(status ~ ., numbers, methods = c("logistic", "lda")))
  short <- with_options(list(rocsmith.long_seconds = Inf), compared())
  expect_message(scores <- as.data.frame(short, table = "scores"), "Repeating", class = "rocsmith_note")
  long <- with_options(list(rocsmith.long_seconds = 0), compared())
  expect_identical(expect_silent(as.data.frame(long, table = "scores")), scores)
  expect_silent(drawn(long))
})

test_that("a saved result is not drawn from a file that has changed", {
  path <- tempfile(fileext = ".csv")
  write.csv(numbers, path, row.names = FALSE)
  saved <- with_options(list(rocsmith.long_seconds = Inf), restored(marker_table(status ~ ., path)))
  expect_refusal(write_report(saved, path), "csv")
  write.csv(numbers[1:100, ], path, row.names = FALSE)
  expect_error(quietly(drawn(saved)), "no longer gives", class = "rocsmith_error")
})

test_that("plot chooses figures, shares a page, and leaves the settings as they were", {
  result <- compare_panels(status ~ ., numbers, methods = c("logistic", "lda"))
  name <- names(drawn(result))[[2L]]
  expect_named(drawn(result, which = name), name)
  expect_refusal(drawn(result, which = "absent"), name)
  pdf(NULL, 12, 6)
  on.exit(dev.off())
  par(mfrow = c(1, 2))
  before <- par("mar", "mgp", "tcl")
  plot(result, which = 1)
  expect_identical(par("mfg"), c(1L, 1L, 1L, 2L))
  plot(result, which = 2)
  expect_identical(par("mfg"), c(1L, 2L, 1L, 2L))
  expect_equal(par("mar", "mgp", "tcl"), before)
})

test_that("a report does not show the data that do.call() put in the call", {
  result <- do.call(marker_table, list(status ~ ., transform(numbers, c = replace(c, 1L, 0.123456))))
  expect_false(any(grepl("0.123456", readLines(write_report(result, tempfile(fileext = ".html"))), fixed = TRUE)))
  expect_lt(nchar(deparse1(summary(result)$call)), 80L)
})

test_that("update changes the formula and the options", {
  fit <- fit_panel(status ~ a + b, numbers)
  expect_identical(coef(update(fit, . ~ . + c, objective = "logistic")), coef(logistic(status ~ ., numbers)))
})

test_that("prognosis agrees with survival", {
  reference <- survival::coxph(survival::Surv(time, status == 2) ~ I(bili > 2), survival::pbc)
  expect_equal(unname(coef(prognosis(Surv(time, status == 2) ~ bili, survival::pbc, cutoff = 2))),
               unname(coef(reference)))
  expect_equal(unname(coef(prognosis(survival::Surv(event = status, time = time) ~ log(bili), survival::pbc,
                                     cutoff = log(2), case = 2, control = 0:1))), unname(coef(reference)))
  expect_refusal(prognosis(Surv(time, status) ~ age, survival::pbc), "`case")
  expect_refusal(prognosis(time ~ bili, survival::pbc), "Surv")
})

test_that("visits can be dates", {
  by_day <- quietly(repeated_auc(progression ~ bili, visits, subject = "id", visit = "day"))
  start <- as.POSIXct("2000-01-01", tz = "UTC")
  for (when in list(as.Date(start) + visits$day, start + 60 * visits$day, as.difftime(visits$day, units = "days"))) {
    found <- quietly(repeated_auc(progression ~ bili, cbind(visits, when), subject = "id", visit = "when"))
    expect_identical(found$schemes, by_day$schemes)
  }
  expect_identical(nrow(as.data.frame(by_day, table = "subject_weights")) %% 312L, 0L)
  expect_refusal(as.data.frame(by_day, table = "absent"), "'curves'")
})

test_that("the coefficients of a comparison and of a screen are those of a fit", {
  expected <- coef(logistic(status ~ a + b, numbers), standardised = TRUE)
  expect_equal(coef(compare_panels(status ~ a + b, numbers, methods = "logistic"))["logistic", ], expected)
  expect_equal(coef(screen_panels(status ~ ., numbers, objective = "logistic"))[1L, ], c(expected, c = 0))
  expect_refusal(coef(plan_repeated(0.5, 0.3)), "no coefficients")
})
