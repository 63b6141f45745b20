test_that("coef names the terms that give the score", {
  fit <- fit_panel(status ~ b, study, objective = "logistic", transform = "log")
  expect_equal(coef(fit), coef(glm(status ~ log(b), binomial, study)), tolerance = 1e-6)
  smooth <- fit_panel(status ~ ., numbers, objective = "smooth-auc")
  expect_equal(unname(predict(smooth)), drop(unname(as.matrix(numbers[-1L])) %*% coef(smooth)))
  expect_equal(sum(coef(smooth, standardised = TRUE)^2), 1)
  expect_refusal(coef(smooth, standardized = TRUE), "standardized")
})

test_that("predict gives calls and risks", {
  fit <- fit_panel(status ~ ., numbers, prevalence = 0.2)
  score <- predict(fit, numbers)
  expect_identical(predict(fit, numbers, type = "call"), score > fit$model$threshold)
  expect_equal(predict(fit, numbers, type = "risk"), plogis(fit$model$risk$intercept + fit$model$risk$slope * score))
  expect_named(predict(fit, study, type = "all", id = "site"), c("row", "site", "score", "call", "risk", "flag"),
               ignore.order = TRUE)
  expect_refusal(predict(logistic(status ~ a, study), type = "risk"), "prevalence")
  expect_identical(predict(fit, numbers[0L, ]), numeric())
  expect_refusal(predict(fit, numbers[c("a", "c")]), "'b'")
  expect_refusal(predict(fit, new_data = numbers), "new.data")
})

test_that("a column that new data lack is not taken from the workspace", {
  b <- rep(1, 160)
  expect_refusal(predict(logistic(status ~ a + log(b), study), study["a"]), "no column 'b'")
})

test_that("a model file gives the same scores", {
  fit <- fit_panel(status ~ ., numbers)
  stored <- read_model(write_model(fit, tempfile()))
  expect_identical(predict(restored(stored), numbers), predict(fit))
  expect_identical(coef(stored), coef(fit))
  expect_output(print(stored), "Call a case")
  expect_refusal(predict(stored), "newdata")
  expect_refusal(read_model(write_report(fit, tempfile(fileext = ".csv"))), "not a rocsmith model")
})

test_that("a model file computes its terms", {
  formula <- status ~ log(b) + a:c + site * a + I(c > 0)
  path <- expect_silent(write_model(logistic(formula, study), tempfile()))
  expect_equal(predict(read_model(path), study), predict(glm(formula, binomial, study)), tolerance = 1e-6)
})

test_that("a term that only R can compute warns, and scores nothing by mistake", {
  path <- tempfile()
  expect_warning(write_model(logistic(status ~ a + tanh(b), study), path), "'tanh\\(b\\)'", class = "rocsmith_warning")
  expect_refusal(predict(read_model(path), study), "tanh\\(b\\)")
})

test_that("the export to R gives the same scores", {
  fit <- fit_panel(status ~ ., numbers)
  exported <- new.env()
  path <- tempfile()
  export_model(fit, "r", path)
  sys.source(path, exported)
  expect_equal(exported$rocsmith_predict(numbers)$score, unname(predict(fit)))
  expect_refusal(export_model(fit, "cobol"), "cobol")
})

test_that("evaluate computes the formula's terms and outcome on the new rows", {
  fit <- logistic(status == 1 ~ scale(a) + site, study[1:100, ])
  score <- predict(fit, study[101:160, ])
  is_case <- study$status[101:160] == 1
  expected <- mean(outer(score[is_case], score[!is_case], ">"))
  expect_equal(quietly(evaluate_panel(fit, study[101:160, ]))$auc$estimate, expected)
  expect_equal(quietly(evaluate_panel(fit, study, subset = 101:160))$auc$estimate, expected)
  expect_true(quietly(evaluate_panel(fit, study[1:100, ]))$on_training_rows)
})

test_that("a model's score stands in for a marker", {
  fit <- logistic(progression ~ log(bili) + albumin, visits[visits$id <= 150, ], subject = "id", visit = "day")
  later <- visits[visits$id > 150, ]
  later$score <- predict(fit, later)
  by_model <- quietly(repeated_auc(progression ~ 1, later, subject = "id", visit = "day", model = fit))
  by_score <- quietly(repeated_auc(progression ~ score, later, subject = "id", visit = "day"))
  expect_identical(by_model$schemes$visit$auc1, by_score$schemes$visit$auc1)
  first <- later[later$day == 0, ]
  expect_identical(
    coef(quietly(prognosis(Surv(futime, status == 2) ~ 1, first, model = fit))),
    coef(quietly(prognosis(Surv(futime, status == 2) ~ score, first, cutoff = fit$model$threshold)))
  )
})

test_that("coef gives a curve's heights and a line's limits, from which the scores follow", {
  set.seed(1)
  status <- rep(0:1, 150)
  data <- data.frame(status, bent = stats::rnorm(300, 0, 1 + 2 * status), line = stats::rnorm(300, status))
  straight <- fit_panel(status ~ ., data)
  limits <- attr(coef(straight), "limits")
  held <- sapply(c("bent", "line"), function(name) pmin(pmax(data[[name]], limits[name, "from"]), limits[name, "to"]))
  expect_equal(unname(predict(straight)), drop(held %*% coef(straight)))

  bent <- fit_panel(status ~ bent, data, transform = "curve")
  knots <- as.numeric(sub("curve(bent) at ", "", names(coef(bent)), fixed = TRUE))
  expect_equal(unname(predict(bent)), stats::approx(knots, coef(bent), data$bent, rule = 2)$y, tolerance = 1e-5)
  expect_lt(fit_panel(status ~ ., data, max_markers = "auto", points = TRUE)$points$calls_changed, 30)
})
