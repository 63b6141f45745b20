# The peers that run in R. Each one's `work` takes a study, and returns a list with any of:
#   weights  of the markers, to be judged on the whole table
#   value    or the figure itself
#   scale    how many times this much work the whole job is
#   seconds  in place of the time that it took, if its parts scale differently
# nolint start: object_usage_linter. worker.R puts baselines.R and study.R in this environment.

base <- environment()
peer <- function(work, packages = character(), prepare = NULL) list(work = work, packages = packages, prepare = prepare)
linear <- function(weights) function(x) x %*% weights
seconds_of <- function(work) system.time(work, gcFirst = FALSE)[["elapsed"]]

glm_fit <- function(x, y) stats::glm.fit(cbind(1, x), y, family = stats::binomial())$coefficients

tuned_glmnet <- function(x, y, alpha) {
  as.numeric(stats::coef(glmnet::cv.glmnet(x, y, family = "binomial", alpha = alpha), s = "lambda.min"))[-1]
}

max_tpr <- function(x, y) {
  found <- maxTPR::maxTPR(data.frame(status = as.numeric(y), x), tval = fpf)$sTPRrslt
  found[startsWith(names(found), "coef")]
}

curve_of <- function(y, scores, ...) pROC::roc(y, scores, levels = c(FALSE, TRUE), direction = "<", ...)
delong <- function(y, markers) lapply(markers, function(marker) pROC::ci.auc(curve_of(y, marker)))[[1]][2]

fbroc_pauc <- function(study, replicates) {
  fbroc::perf(fbroc::boot.roc(study$x[, 1], study$y, n.boot = replicates), "partial.auc",
    fpr = c(0, fpf), correct.partial.auc = FALSE, show.partial.auc.warning = FALSE
  )$boot.results
}

# One fit of each of the default comparison's methods stands for its eleven.
five_methods <- function(study, others) {
  list(scale = 11, seconds = others + seconds_of(best_marker(study$x, study$y)) +
         seconds_of(tuned_glmnet(study$x, study$y, 1)))
}

# Five pairs, among them the best, stand for them all.
pairwise_study <- function(study, refine) {
  pairs <- vapply(2:6, function(j) study_pair(study$x[, c(1, j)], study$y, refine, base)$training$auc[1], 0)
  list(value = max(pairs), scale = choose(ncol(study$x), 2) / 5)
}

peers <- list(
  "summary" = peer(function(s) list(summary(s$frame))),
  "pROC" = peer(function(s) list(value = delong(s$y, s$frame[-1])), "pROC"),
  "fread and pROC" = peer(function(s) {
    frame <- data.table::fread(s$path, data.table = FALSE)
    list(value = delong(frame$status == 1, frame[-1]))
  }, "pROC"),
  "fread and glm" = peer(function(s) {
    list(weights = stats::coef(stats::glm(status ~ ., stats::binomial(), data.table::fread(s$path)))[-1])
  }),
  "fbroc" = peer(function(s) list(value = stats::sd(fbroc_pauc(s, 2000))), "fbroc"),
  "fbroc, 200" = peer(function(s) list(value = unname(stats::quantile(fbroc_pauc(s, 200), 0.025))), "fbroc"),
  "pROC's bootstrap" = peer(function(s) {
    curve <- curve_of(s$y, s$x[, 1], partial.auc = c(1, 1 - fpf))
    list(value = sqrt(pROC::var(curve, method = "bootstrap", boot.n = 2000, progress = "none")))
  }, "pROC"),
  "glm.fit" = peer(function(s) list(weights = glm_fit(s$x, s$y)[-1])),
  "cv.glmnet, ridge" = peer(function(s) list(weights = tuned_glmnet(s$x, s$y, 0)), "glmnet"),
  "cv.glmnet, lasso" = peer(function(s) list(weights = tuned_glmnet(s$x, s$y, 1)), "glmnet"),
  "plain R: covariances" = peer(function(s) {
    cases <- s$x[s$y, ]
    controls <- s$x[!s$y, ]
    list(weights = solve(stats::cov(cases) + stats::cov(controls), colMeans(cases) - colMeans(controls)))
  }),
  "plain R: ranks" = peer(function(s) list(weights = best_marker(s$x, s$y))),
  "sauc.phi" = peer(function(s) list(weights = aucm::sauc.phi(status ~ ., s$frame)$coefficients), "aucm"),
  "maxTPR" = peer(function(s) list(weights = max_tpr(s$x, s$y)), "maxTPR"),
  "plain R: L-BFGS" = peer(function(s) list(weights = smooth_fit(s$x, s$y, s$measure))),
  "Nelder-Mead" = peer(function(s) {
    starts <- if (length(s$y) <= 500) 150 else 10
    list(weights = nelder_mead(s$x, s$y, s$measure, starts), scale = 150 / starts)
  }),
  "plain R: grid" = peer(function(s) grid_pair(s$x, s$y)),
  "plain R: sequential grid" = peer(function(s) {
    # Three searches stand for the first ten steps, which is fewer than the method usually takes.
    for (j in 2:4) grid_pair(s$x[, c(1, j)], s$y)
    list(scale = sum(ncol(s$x) - 1:10) / 3)
  }),
  "plain R: screen" = peer(function(s) {
    areas <- vapply(2:4, function(j) grid_pair(s$x[, c(1, j)], s$y)$area, 0)
    list(value = max(areas), scale = 11 * choose(ncol(s$x), 2) / 3)
  }),
  "grid.auc" = peer(function(s) {
    for (k in 1:40) aucm::grid.auc(status ~ ., s$frame[c(1, 1 + sample(ncol(s$x), 2))], t(circle()), loss = FALSE)
    list(scale = choose(ncol(s$x), 2) / 40)
  }, "aucm"),
  "plain R: study by grid" = peer(function(s) pairwise_study(s, FALSE)),
  "plain R: study by optimize" = peer(function(s) pairwise_study(s, TRUE)),
  "the five methods' peers" = peer(function(s) {
    five_methods(s, seconds_of(glm_fit(s$x, s$y)) + seconds_of(aucm::sauc.phi(status ~ ., s$frame)) +
                   15 * seconds_of(nelder_mead(s$x, s$y, "auc", 10)))
  }, c("aucm", "glmnet")),
  "the five methods' wide peers" = peer(function(s) {
    five_methods(s, seconds_of(glmnet::glmnet(s$x, s$y, "binomial", alpha = 0, lambda = 0.01)) +
                   2 * seconds_of(smooth_fit(s$x, s$y, "auc")))
  }, "glmnet"),
  "glm.fit, 10 folds" = peer(function(s) {
    scores <- cross_validate(cbind(1, s$x), s$y, function(x, y) linear(glm_fit(x[, -1], y)))
    list(value = measure_of(scores, s$y, "auc"))
  }),
  "maxTPR, 10 folds" = peer(function(s) {
    scores <- cross_validate(s$x, s$y, function(x, y) linear(max_tpr(x, y)), on_all_rows = FALSE)
    list(value = measure_of(scores, s$y, "tpf"))
  }, "maxTPR"),
  "ranger, 2 folds" = peer(function(s) {
    scores <- cross_validate(s$x, s$y, folds = 2, function(x, y) {
      forest <- ranger::ranger(x = x, y = factor(y), probability = TRUE, num.threads = 1, verbose = FALSE)
      function(others) stats::predict(forest, others, num.threads = 1)$predictions[, "TRUE"]
    })
    list(value = measure_of(scores, s$y, "auc"))
  }, "ranger"),
  "predict.glm" = peer(function(s) list(stats::predict(s$prepared, s$frame)),
                       prepare = function(s) stats::glm(status ~ ., stats::binomial(), s$frame[1:200, ])),
  "product and pROC" = peer(function(s) {
    curve <- curve_of(s$y, drop(s$x %*% s$prepared))
    pROC::auc(curve, partial.auc = c(1, 1 - fpf))
    list(value = pROC::ci.auc(curve)[2])
  }, "pROC", function(s) vapply(s$model$markers, `[[`, 0, "coefficient")),
  "plain R: grouped jackknife" = peer(function(s) list(value = repeated_areas(s$frame)[[1]]$estimate[1])),
  "survival" = peer(function(s) {
    groups <- survival::Surv(time, status) ~ I(m1 > 0.5)
    survival::survfit(groups, s$frame)
    survival::survdiff(groups, s$frame)
    list(value = unname(exp(stats::coef(survival::coxph(groups, s$frame)))))
  }, "survival"),
  "plain R: permutations" = peer(function(s) {
    permutations <- min(9999, 1e7 %/% length(s$y))
    list(value = best_log_rank(s$frame, permutations)[1], scale = 9999 / permutations)
  })
)
# nolint end
