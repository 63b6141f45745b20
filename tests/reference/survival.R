# Makes survival.json with R's survival package: Rscript tests/reference/survival.R
library(survival)

analyse <- function(name, time, event, marker, cutoff, level = 0.95) {
  above <- marker > cutoff
  cox <- coxph(Surv(time, event) ~ above, ties = "efron", control = coxph.control(eps = 1e-14, toler.chol = 1e-15))
  ratio <- summary(cox, conf.int = level)
  test <- survdiff(Surv(time, event) ~ above)
  curve <- function(side) {
    fit <- survfit(Surv(time, event) ~ 1, subset = above == side, conf.int = level)
    median <- quantile(fit, 0.5)
    list(
      time = fit$time, at_risk = fit$n.risk, events = fit$n.event, censored = fit$n.censor, survival = fit$surv,
      se = fit$surv * fit$std.err, lower = fit$lower, upper = fit$upper,
      median = unname(c(median$quantile, median$lower, median$upper))
    )
  }
  list(
    name = name, time = time, event = as.integer(event), marker = marker, cutoff = cutoff, level = level,
    hazard_ratio = unname(ratio$conf.int[1, c(1, 3, 4)]), se_of_log = ratio$coefficients[1, 3],
    wald_p = ratio$coefficients[1, 5], chi_square = test$chisq, expected = test$exp,
    log_rank_p = pchisq(test$chisq, 1, lower.tail = FALSE), curves = list(curve(FALSE), curve(TRUE))
  )
}

# The best cut-off by the log-rank scores, which are the martingale residuals of the null model.
best_cutoff <- function(time, event, marker) {
  scores <- residuals(coxph(Surv(time, event) ~ 1, ties = "breslow"))
  cutoffs <- Filter(function(cutoff) abs(mean(marker > cutoff) - 0.5) <= 0.4, sort(unique(marker)))
  statistics <- sapply(cutoffs, function(cutoff) sqrt(length(time) - 1) * abs(cor(scores, marker > cutoff)))
  list(cutoff = cutoffs[which.max(statistics)], statistic = max(statistics), candidates = length(cutoffs))
}

first <- pbcseq[!duplicated(pbcseq$id), ]
set.seed(1)
marker <- round(rnorm(120), 1)
tied <- pmin(floor(rexp(120, 0.3 * exp(marker))), 8)
studies <- list(
  analyse("pbcseq", first$futime, first$status == 2, first$bili, 2),
  analyse("heavy ties, some at time 0", tied, runif(120) < 0.7, marker, 0.2, level = 0.9),
  analyse("no censoring, and a curve that rests at a half", 1:12, rep(TRUE, 12), rep(c(3, 1, 2), 4), 2),
  analyse("an extreme ratio", c(1:41, 40.5, 50:88), rep(TRUE, 81), rep(1:0, c(41, 40)), 0)
)
search <- best_cutoff(first$futime, first$status == 2, first$bili)
jsonlite::write_json(list(studies = studies, pbcseq_search = search), "tests/reference/survival.json",
  digits = NA, auto_unbox = TRUE, na = "null"
)
