# As haven::read_sav(user_na = TRUE) gives them.
labelled <- function(x, labels = NULL, ...) {
  structure(x, labels = labels, ..., class = c("haven_labelled_spss", "haven_labelled", "vctrs_vctr", typeof(x)))
}
with_columns <- function(data, ...) list2DF(utils::modifyList(as.list(data), list(...)))
auc_of <- function(formula, data, ...) quietly(marker_table(formula, data, ...))$markers[[1L]]$auc$estimate

test_that("value labels say which class is the case", {
  data <- with_columns(numbers, status = labelled(1 - numbers$status, c(Cancer = 0, Healthy = 1)))
  expect_refusal(fit_panel(status ~ ., data), "'Cancer'")
  expect_equal(coef(logistic(status ~ ., data, case = "Cancer")), coef(logistic(status ~ ., numbers)))
  expect_equal(auc_of(status ~ a, data, case = "Cancer", subset = 1:100), auc_of(status ~ a, numbers[1:100, ]))
})

test_that("labelled and declared missing codes are missing", {
  expected <- auc_of(status ~ b, numbers[-(1:6), ])
  coded <- replace(numbers$b, 1:6, 55)
  for (b in list(labelled(coded, c(missing = 55)), labelled(coded, na_values = 55),
                 labelled(coded, na_range = c(54, 56)))) {
    expect_equal(auc_of(status ~ b, with_columns(numbers, b = b)), expected)
  }
  data <- with_columns(numbers, b = labelled(coded, c("not done" = 55)))
  expect_refusal(fit_panel(status ~ log(b), data), "labelled codes")
})

test_that("alphabetical levels do not put high below low", {
  data <- with_columns(study, dose = factor(as.character(study$dose)))
  expect_equal(auc_of(status ~ dose, data), auc_of(status ~ dose, study))
  expect_gt(auc_of(status ~ dose, data), 0.6)
})

test_that("Surv takes 1 and 2 as censored and dead", {
  lung <- survival::lung[c("time", "status", "age")]
  expected <- exp(coef(survival::coxph(survival::Surv(time, status) ~ I(age > 65), lung)))[[1L]]
  path <- tempfile(fileext = ".csv")
  utils::write.csv(lung, path, row.names = FALSE)
  for (data in list(lung, path)) {
    found <- quietly(prognosis(Surv(time, status) ~ age, data, cutoff = 65))
    expect_equal(found$hazard_ratio$estimate, expected, tolerance = 1e-6)
  }
})

test_that("the guards and their options reach R", {
  twice <- cbind(id = rep(1:80, 2L), numbers)
  expect_refusal(fit_panel(status ~ a + b, twice), "is in 2 rows")
  expect_equal(coef(logistic(status ~ a + b, twice, independent = TRUE)), coef(logistic(status ~ a + b, numbers)))

  gaps <- with_columns(numbers, a = replace(numbers$a, 1:60, NA))
  expect_refusal(fit_panel(status ~ ., gaps), 'missing = "median"')
  expect_equal(coef(logistic(status ~ ., gaps, na.action = na.omit)), coef(logistic(status ~ ., numbers[-(1:60), ])))

  fit <- logistic(status ~ a + b, numbers)
  expect_equal(quietly(predict(fit, data.frame(a = 0, b = c(1, -1)), type = "all"))$flag, c("", "impossible: b"))
  scaled <- with_columns(numbers, b = 1000 * numbers$b)
  expect_refusal(predict(fit, scaled), "units")
  expect_false(anyNA(quietly(predict(fit, scaled, allow_extreme = TRUE))))
})
