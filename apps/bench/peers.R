# The peers that run in R. Each one's `work` takes a study, and returns a list with any of:
#   weights  of the markers, to be judged on the whole table
#   value    or the figure itself
#   scale    how many times this much work the whole job is

peer <- function(package, work) list(package = package, work = work)
curve_of <- function(y, scores) pROC::roc(y, scores, levels = c(FALSE, TRUE), direction = "<")

peers <- list(
  "pROC" = peer("pROC", function(s) {
    list(value = lapply(s$frame[-1], function(x) pROC::ci.auc(curve_of(s$y, x)))[[1]][2])
  }),
  "fbroc" = peer("fbroc", function(s) {
    curves <- fbroc::boot.roc(s$x[, 1], s$y, n.boot = 2000)
    list(fbroc::perf(curves, "partial.auc", fpr = c(0, 0.1), show.partial.auc.warning = FALSE))
  }),
  "cv.glmnet" = peer("glmnet", function(s) {
    list(weights = as.numeric(stats::coef(glmnet::cv.glmnet(s$x, s$y, family = "binomial"), s = "lambda.min"))[-1])
  }),
  "aucm" = peer("aucm", function(s) list(weights = aucm::sauc.phi(status ~ ., s$frame)$coefficients)),
  "maxTPR" = peer("maxTPR", function(s) {
    found <- maxTPR::maxTPR(s$frame, tval = 0.1)$sTPRrslt
    list(weights = found[startsWith(names(found), "coef")])
  }),
  "aucm's grid" = peer("aucm", function(s) {
    directions <- cbind(cospi(1:360 / 180), sinpi(1:360 / 180))
    for (k in 1:40) aucm::grid.auc(status ~ ., s$frame[c(1, 1 + sample(ncol(s$x), 2))], directions, loss = FALSE)
    list(scale = choose(ncol(s$x), 2) / 40)
  }),
  "product and pROC" = peer("pROC", function(s) {
    curve <- curve_of(s$y, drop(s$x %*% vapply(s$model$markers, `[[`, 0, "coefficient")))
    pROC::auc(curve, partial.auc = c(1, 0.9))
    list(value = pROC::ci.auc(curve)[2])
  }),
  "survival" = peer("survival", function(s) {
    groups <- survival::Surv(time, status) ~ I(m1 > 1.5)
    survival::survfit(groups, s$frame)
    survival::survdiff(groups, s$frame)
    list(value = unname(exp(stats::coef(survival::coxph(groups, s$frame)))))
  })
)

measure_of <- function(scores, y, measure) {
  controls <- sort(scores[!y])
  if (measure == "tpf") return(mean(scores[y] > controls[ceiling(0.9 * length(controls) - 1e-9)]))
  (mean(rank(scores)[y]) - (sum(y) + 1) / 2) / length(controls)
}
