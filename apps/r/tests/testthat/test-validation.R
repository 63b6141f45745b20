test_that("standard errors and intervals are glm's", {
  formula <- status ~ a + log(b) + site
  fit <- logistic(formula, study)
  reference <- glm(formula, binomial, study, control = list(epsilon = 1e-14))
  expect_equal(vcov(fit), vcov(reference), tolerance = 1e-6)
  expect_equal(confint(fit), confint.default(reference), tolerance = 1e-6)
  expect_equal(confint(fit, "a", 0.8), confint.default(reference, "a", 0.8), tolerance = 1e-6)
  expect_refusal(vcov(fit_panel(status ~ ., numbers)), "bootstrap")
})

test_that("a published formula is evaluated, beside another, and recalibrated", {
  model <- define_panel("a + log(b)", 1, log_odds = TRUE)
  rival <- define_panel("c", 0)
  expect_equal(unname(predict(model, study)), study$a + log(study$b))
  result <- quietly(evaluate_panel(model, study, outcome = "status", against = rival, subgroup = "site"))
  expect_equal(result$against$true_positives, sum(study$c > 0 & study$status == 1))
  expect_length(result$subgroups, 3L)
  updated <- quietly(recalibrate_panel(model, study, outcome = "status", prevalence = "sample"))
  expected <- fitted(glm(status ~ I(a + log(b)), binomial, study))
  expect_equal(predict(updated, study, type = "risk"), expected, tolerance = 1e-6)
})

test_that("zones, named sets, sizes and learning curves come through", {
  fit <- logistic(status ~ a + b, study, rule_out = 0.95, rule_in = 0.95)
  expect_equal(sum(predict(fit, type = "zone")[study$status == 1] == "low"), 4)
  sets <- quietly(compare_panels(status ~ ., numbers, set = list(old = "c", new = c("a", "b")), repeats = 1))
  expect_length(sets$methods, 2L)
  expect_equal(study_size("model", r_squared = 0.288, parameters = 24, prevalence = 0.174)$subjects, 662)
  expect_equal(learning_curve(status ~ ., numbers, objective = "lda")$forecast[[3L]]$subjects, 640)
})

test_that("long frames, several rows for a subject, and counts are read", {
  expected <- coef(logistic(status ~ a + b, study))
  long <- data.frame(id = seq_len(160L), status = study$status, assay = rep(c("a", "b"), each = 160L),
                     value = c(study$a, study$b))
  expect_equal(coef(logistic(status ~ ., long, long = c("assay", "value"), sample = "id")), expected)
  fit <- logistic(status ~ a + b, long, long = c("assay", "value"), sample = "id")
  expect_equal(unname(predict(fit)), unname(predict(fit, study)))
  twice <- cbind(rbind(transform(study, a = 0), study), id = seq_len(160L), day = rep(1:2, each = 160L))
  expect_equal(coef(logistic(status ~ a + b, twice, subject = "id", visit = "day", take = "last")), expected)
  counted <- cbind(study, n = 1:4)
  expect_equal(coef(logistic(status ~ a + site, counted, count = "n")),
               coef(glm(status ~ a + site, binomial, counted, n)), tolerance = 1e-6)
})
