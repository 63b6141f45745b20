test_that("formulas give the coefficients and predictions of glm", {
  odd <- stats::setNames(study, c("status", "a", "b", "c 1-2", "dose", "site"))
  formulas <- c(
    status ~ . - dose - site, status ~ log(b) + a, status ~ a * dose + site, status ~ (a + b + site)^2,
    status ~ poly(a, 2) + scale(b), status ~ `c 1-2` * a + site, status ~ . - dose + site + I(a^2), a > 0.5 ~ b + site,
    status ~ site / a, status ~ ordered(site) + cut(a, c(-Inf, 0, 1, Inf))
  )
  for (formula in formulas) {
    fit <- logistic(formula, odd)
    reference <- glm(formula, binomial, odd)
    expect_equal(coef(fit), stats::setNames(coef(reference), gsub("`", "", names(coef(reference)))), tolerance = 1e-6)
    expect_equal(predict(fit), predict(reference), tolerance = 1e-6)
    for (rows in list(7L, 20:11)) {
      expect_equal(predict(fit, droplevels(odd[rows, 6:1])), predict(reference, odd[rows, ]), tolerance = 1e-6)
    }
  }
})

test_that("the short and the long way through a formula agree", {
  short <- fit_panel(status ~ ., numbers)
  expect_identical(coef(fit_panel(status ~ (a + b + c), study)), coef(short))
  expect_identical(coef(fit_panel(status ~ ., numbers, subset = TRUE)), coef(short))
  expect_identical(coef(fit_panel(status ~ ., tibble::as_tibble(numbers))), coef(short))
  expect_identical(coef(fit_panel(status ~ ., as.matrix(numbers))), coef(short))
  expect_identical(coef(with(numbers, fit_panel(status ~ a + b + c))), coef(short))
})

test_that("a dot leaves out identifiers and copies of the outcome, and says so", {
  data <- cbind(numbers, id = rev(seq_len(160)))
  expect_message(fit <- fit_panel(status ~ ., data, objective = "logistic"), "'id' \\(identifier")
  expect_named(coef(fit), c("(Intercept)", "a", "b", "c"))

  data <- cbind(data, dose = study$dose, patient_id = gl(40, 4), name = factor(paste0("p", 1:160)),
                arm = factor(c("x", "y"))[study$status + 1L], seen = as.Date("2024-01-01") + 1:160)
  data$notes <- as.list(1:160)
  fit <- logistic(status ~ . + log(b), data, independent = TRUE)
  expect_named(coef(fit), c("(Intercept)", "a", "b", "c", "dose", "log(b)"))
  for (name in c("id", "patient_id", "name", "arm", "seen", "notes")) {
    expect_match(fit$notes[[1L]], paste0("'", name, "'"))
  }
  expect_named(coef(logistic(status ~ a + id, data, independent = TRUE)), c("(Intercept)", "a", "id"))
})

test_that("a dot leaves out the columns that have another role", {
  data <- cbind(study, part = gl(4, 40), litter = gl(40, 4))
  found <- quietly(compare_panels(status ~ ., data, methods = "logistic", fold_column = "part", subject = "litter"))
  expect_identical(colnames(coef(found)), c("a", "b", "c", "dose"))
  expect_match(found$notes[[1L]], "'site' \\(study design")
  expect_identical(found$folds, 4)
})

test_that("a dot takes many thousands of markers beside a factor", {
  wide <- data.frame(status = study$status[1:40], diet = study$site[1:40], matrix(rnorm(40 * 6000), 40))
  expect_length(quietly(marker_table(status ~ ., wide))$markers, 6002L)
})

test_that("a factor of two levels keeps their order, in the model file too", {
  rising <- quietly(marker_table(status ~ dose, study))$markers$dose$auc$estimate
  expect_equal(rising, marker_table(status ~ as.numeric(dose), study)$markers[[1L]]$auc$estimate)
  expect_gt(rising, 0.6)
  fit <- logistic(status ~ a + dose, study)
  stored <- read_model(expect_silent(write_model(fit, tempfile())))
  expect_identical(predict(stored, transform(study, dose = as.character(dose))), predict(fit))
})

test_that("levels that a file would read otherwise are still levels", {
  for (labels in list(c("missing", "present"), c("2", "1"), c("a", "A"), c("0", "1"), c("1", "0"))) {
    data <- transform(study, dose = factor(dose, labels = labels))
    expect_equal(unname(coef(logistic(status ~ a + dose, data))),
                 unname(coef(glm(status ~ a + dose, binomial, data))), tolerance = 1e-6)
  }
})

test_that("an outcome's levels are never taken in their order", {
  data <- transform(numbers, status = factor(status, labels = c("B", "A")))
  expect_refusal(fit_panel(status ~ ., data), "'A' \\(80 rows\\).*`case`")
  expected <- coef(logistic(status ~ ., numbers))
  expect_identical(coef(logistic(status ~ ., data, case = "A")), expected)
  expect_identical(coef(logistic(status ~ ., data, control = data$status[[1L]])), expected)
  expect_identical(coef(logistic(status ~ ., transform(numbers, status = factor(status, 1:0)))), expected)
  expect_identical(coef(logistic(status == 0 ~ ., numbers, case = FALSE)), expected)
})

test_that("subset selects as in glm, and tables keep the data's row numbers", {
  limit <- 0.8
  fit <- quietly(fit_panel(status ~ poly(a, 2) + site, study, subset = c < limit & site != "north",
                           objective = "logistic"))
  reference <- glm(status ~ poly(a, 2) + site, binomial, study, subset = c < limit & site != "north")
  expect_equal(predict(fit), predict(reference), tolerance = 1e-6)
  expect_refusal(predict(fit, study), "'north' is neither")
  expect_refusal(predict(logistic(status ~ site, study), data.frame(site = "east")), "'east' is none of")

  scores <- as.data.frame(compare_panels(status ~ ., numbers, subset = -(1:30), methods = "lda"), table = "scores")
  expect_setequal(scores$row, 31:160)
  expect_refusal(fit_panel(status ~ ., numbers, subset = c(TRUE, FALSE)), "`subset`")
})

test_that("missing values are counted, refused or filled in", {
  data <- study
  data$a[1:3] <- NA
  data$site[4L] <- NA
  data$status[5L] <- NA
  fit <- logistic(status ~ a + site, data)
  expect_equal(coef(fit), coef(glm(status ~ a + site, binomial, data)), tolerance = 1e-6)
  expect_identical(fit$data$counts[c("cases_left_out", "controls_left_out", "without_outcome")],
                   list(cases_left_out = 2, controls_left_out = 2, without_outcome = 1))
  expect_identical(unname(which(is.na(quietly(predict(fit, data))))), 1:4)
  expect_identical(unname(which(is.na(quietly(predict(fit, type = "call"))))), 1:4)

  expect_error(logistic(status ~ a, data, na.action = na.fail), "missing values")
  expect_error(with_options(list(na.action = "na.fail"), logistic(status ~ a, data)), "missing values")
  expect_length(coef(logistic(status ~ b, data[-5L, ], na.action = na.fail)), 2L)
  own <- logistic(status ~ a + site, data, na.action = function(frame) na.omit(frame))
  expect_identical(predict(own), quietly(predict(fit))[-(1:5)])
  expect_false(anyNA(predict(logistic(status ~ a + b, data, missing = "median"), data)))
  expect_refusal(logistic(status ~ a, data, missing = "median", na.action = na.omit), "only one")
})

test_that("censored cells are read in a character column", {
  typed <- transform(numbers, b = ifelse(b < 0.5, "<0.5", sprintf("%.17g", b)))
  expected <- coef(logistic(status ~ ., transform(numbers, b = ifelse(b < 0.5, 0.25, b))))
  expect_identical(coef(logistic(status ~ ., typed)), expected)
  expect_identical(coef(logistic(status ~ a + b + c, typed)), expected)
  expect_identical(coef(logistic(status ~ ., transform(typed, b = factor(b)))), expected)
  expect_refusal(fit_panel(status ~ a * b, typed), "numbers as text")
})

test_that("what a formula cannot mean is refused", {
  expect_refusal(fit_panel(~a, study), "two sides")
  expect_refusal(fit_panel(status ~ 1, study), "no marker")
  expect_refusal(fit_panel(status ~ a - a, study), "no marker")
  expect_refusal(fit_panel(status ~ a - 1, study), "intercept")
  expect_refusal(fit_panel(status ~ a + offset(b), study), "offset")
  expect_refusal(fit_panel(status ~ a + absent, study), "absent")
  expect_refusal(fit_panel(status ~ . - absent + log(b), study), "absent")
  expect_refusal(fit_panel(status ~ log(status) + a, study), "two roles")
  expect_refusal(fit_panel(status ~ I(b / (a > 0)), study), "not a finite number")
  expect_refusal(fit_panel(status ~ poly(a, 2), study, na = -999), "recode")
  expect_refusal(fit_panel(status ~ site, cbind(study, sitewest = 1)), "sitewest")
  expect_refusal(fit_panel(status ~ ., study, markers = "a"), "formula")
  expect_refusal(fit_panel(status ~ ., numbers[0L, ]), "rows")
  expect_refusal(fit_panel(status ~ ., 1:3), "data frame")
})

test_that("names in any encoding arrive whole", {
  data <- stats::setNames(numbers, c("status", iconv("\u00b5g", "UTF-8", "latin1"), "A\u03b2", "c,d"))
  expect_named(coef(logistic(status ~ ., data)), c("(Intercept)", "\u00b5g", "A\u03b2", "c,d"))
})
