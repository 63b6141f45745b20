# Makes paper.csv, a made-up study at five sites, and paper.json, the values that test_paper.py compares with:
# Rscript tests/reference/paper.R
# Needs Debian's r-cran-proc, r-cran-metafor, r-cran-sandwich and r-cran-jsonlite.

set.seed(18)
rows <- 900
site <- sample(c("Ames", "Bath", "Cork", "Dax", "Ely"), rows, TRUE, c(3, 2, 2, 2, 1))
shift <- c(Ames = 0, Bath = 0.5, Cork = -0.4, Dax = 0.2, Ely = 0.9)[site]
age <- round(rnorm(rows, 60, 9), 1)
status <- rbinom(rows, 1, plogis(-0.5 + (age - 60) / 15))
study <- data.frame(
  family = rep(seq_len(rows / 3), each = 3), site, age, status,
  stage = ifelse(status == 1, sample(c("I", "II", "III"), rows, TRUE), ""),
  known = signif(exp(rnorm(rows, 3 + status * (1.3 - shift) + shift + (age - 60) / 30)), 8),
  new = signif(exp(rnorm(rows, 0.4 * status)), 4),
  coarse = round(pmax(rnorm(rows, 0.5 * status), 0), 1)
)
write.csv(study, "tests/reference/paper.csv", row.names = FALSE, quote = FALSE)
cutoff <- 37

level_figures <- function(cases, controls) {
  curve <- pROC::roc(controls = controls, cases = cases, direction = "<")
  wilson <- function(right) c(mean(right), prop.test(sum(right), length(right), correct = FALSE)$conf.int)
  list(auc = as.numeric(pROC::ci.auc(curve))[c(2, 1, 3)], variance = pROC::var(curve),
       sensitivity = wilson(cases > cutoff), specificity = wilson(controls <= cutoff))
}
sites <- lapply(split(study, study$site), function(x) level_figures(x$known[x$status == 1], x$known[x$status == 0]))
cases <- study[study$status == 1, ]
controls <- study[study$status == 0, ]

pooled <- function(values, variances) {
  fit <- metafor::rma(values, variances, method = "REML", test = "knha", control = list(threshold = 1e-12))
  found <- predict(fit, transf = plogis)
  c(found$pred, found$ci.lb, found$ci.ub, found$pi.lb, found$pi.ub)
}
areas <- vapply(sites, function(x) x$auc[[1]], 0)
variances <- vapply(sites, `[[`, 0, "variance")
right <- metafor::escalc("PLO", xi = c(tapply(controls$known <= cutoff, controls$site, sum)),
                         ni = c(table(controls$site)))

adjusted <- function(formula) {
  line <- lm(formula, controls)
  mean(ecdf(residuals(line))(cases$known - predict(line, cases)))
}
within_sites <- vapply(seq_len(nrow(cases)), function(i) {
  alike <- controls$coarse[controls$site == cases$site[[i]]]
  mean((cases$coarse[[i]] > alike) + (cases$coarse[[i]] == alike) / 2)
}, 0)

logistic <- function(formula) glm(formula, binomial, study, control = list(epsilon = 1e-14))
full <- logistic(status ~ log(known) + I(new / known) + age + site + age:coarse)
nested <- anova(logistic(status ~ log(known) + log(age)), logistic(status ~ log(known) + log(age) + log(new)),
                test = "LRT")
ranks <- kruskal.test(known ~ site, controls)

jsonlite::write_json(digits = NA, auto_unbox = TRUE, path = "tests/reference/paper.json", list(
  sites = sites,
  stages = lapply(split(cases$known, cases$stage), level_figures, controls$known),
  p_specificity = chisq.test(table(controls$site, controls$known > cutoff))$p.value,
  p_auc = metafor::rma(areas, variances, method = "EE")$QEp,
  pooled_auc = pooled(qlogis(areas), variances / (areas * (1 - areas))^2),
  pooled_specificity = pooled(right$yi, right$vi),
  p_site_effect = ranks$p.value,
  adjusted = list(age = adjusted(known ~ age), both = adjusted(known ~ age + site), strata = mean(within_sites)),
  coefficients = unname(coef(summary(full))),
  covariance = unname(vcov(full)),
  clustered_se = unname(sqrt(diag(sandwich::vcovCL(full, study$family, type = "HC0")))),
  likelihood_ratio = c(nested$Deviance[[2]], nested$`Pr(>Chi)`[[2]])
))
