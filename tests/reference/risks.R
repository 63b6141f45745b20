# Makes risks.json from paper.csv, the values that test_risks.py compares with: Rscript tests/reference/risks.R
# Needs Debian's r-cran-sandwich and r-cran-jsonlite.

study <- read.csv("tests/reference/paper.csv")
study$score <- -4.5 + 1.1 * log(study$known) + 0.4 * study$coarse

calibration <- function(weight, standard_errors) {
  logistic <- function(formula) {
    glm(formula, quasibinomial, cbind(study, weight), weight, control = list(epsilon = 1e-14))
  }
  level <- logistic(status ~ offset(score))
  line <- logistic(status ~ score)
  risk <- plogis(study$score)
  list(intercept = coef(level)[[1]], slope = coef(line)[[2]], line = unname(coef(line)),
       se = c(standard_errors(level)[[1]], standard_errors(line)[[2]]),
       observed_over_expected = sum(weight * study$status) / sum(weight * risk),
       brier = weighted.mean((study$status - risk)^2, weight))
}

# The sizes of the classes are fixed, so only the spread within each counts.
within_classes <- function(fit) {
  scores <- apply(sandwich::estfun(fit), 2, function(x) x - ave(x, study$status))
  sqrt(diag(sandwich::sandwich(fit, meat. = crossprod(scores) / nrow(study))))
}
share <- mean(study$status)

jsonlite::write_json(digits = NA, auto_unbox = TRUE, path = "tests/reference/risks.json", list(
  sample = calibration(rep(1, nrow(study)), function(fit) sqrt(diag(vcov(fit, dispersion = 1)))),
  "0.1" = calibration(ifelse(study$status == 1, 0.1 / share, 0.9 / (1 - share)), within_classes)
))
