# Makes roc.json, the values that the unit tests compare with: Rscript tests/reference/roc.R
# Needs Debian's r-cran-proc, r-cran-glmnet and r-cran-jsonlite.

set.seed(1)
status <- rep(1:0, c(45, 70))
shared <- rnorm(115)
markers <- cbind(
  smooth = rnorm(115, status) + 0.5 * shared,
  tied = round(rnorm(115, 0.8 * status) + 0.5 * shared),
  skewed = round(exp(rnorm(115, 0.5 * status)), 1),
  noise = round(rnorm(115, 1000, 50))
)

curves <- lapply(1:4, function(j) pROC::roc(status, markers[, j], levels = 0:1, direction = "<"))
area <- function(curve, range, focus, ...) {
  as.numeric(pROC::auc(curve, partial.auc = range, partial.auc.focus = focus, ...))
}
describe <- function(j) {
  curve <- curves[[j]]
  alone <- summary(glm(status ~ markers[, j], family = binomial, control = list(epsilon = 1e-14)))$coefficients
  list(
    auc = as.numeric(curve$auc),
    variance = pROC::var(curve, method = "delong"),
    interval = as.numeric(pROC::ci.auc(curve, method = "delong"))[c(1, 3)],
    p_rank = wilcox.test(markers[, j] ~ status, exact = FALSE, correct = FALSE)$p.value,
    pauc = area(curve, c(1, 0.9), "specificity"),
    pauc_inner = area(curve, c(0.95, 0.77), "specificity"),
    pauc_sensitivity = area(curve, c(1, 0.8), "sensitivity"),
    interpolated_tpf = pROC::coords(curve, 0.87, input = "specificity", ret = "sensitivity")[[1]],
    youden = max(curve$sensitivities + curve$specificities - 1),
    logistic = unname(alone[2, c(1, 2, 4)])
  )
}
pairs <- combn(4, 2)
covariance <- outer(1:4, 1:4, Vectorize(function(a, b) pROC::cov(curves[[a]], curves[[b]], method = "delong")))
contrast <- cbind(-1, diag(3))
differences <- contrast %*% sapply(curves, function(curve) as.numeric(curve$auc))

penalised <- function(x, alpha, lambda) {
  path <- lambda * 2^(8:0)
  fitted <- glmnet::glmnet(x, status, family = "binomial", alpha = alpha, lambda = path, thresh = 1e-20, maxit = 1e7)
  list(ridge = lambda * (1 - alpha), lasso = lambda * alpha, coefficients = as.numeric(coef(fitted)[, 9]))
}
wide <- cbind(markers, matrix(round(rnorm(115 * 130), 2), 115))

jsonlite::write_json(
  list(
    cases = 45,
    wide = unname(t(wide)),
    markers = lapply(1:4, describe),
    mcclish = area(curves[[1]], c(0.95, 0.77), "specificity", partial.auc.correct = TRUE),
    paired_p = apply(pairs, 2, function(k) pROC::roc.test(curves[[k[1]]], curves[[k[2]]], method = "delong")$p.value),
    joint = drop(t(differences) %*% solve(contrast %*% covariance %*% t(contrast), differences)),
    glm = unname(coef(glm(status ~ markers, family = binomial, control = list(epsilon = 1e-14)))),
    lda = unname(solve(
      cov(markers[status == 1, ]) + cov(markers[status == 0, ]),
      colMeans(markers[status == 1, ]) - colMeans(markers[status == 0, ])
    )),
    glmnet = c(
      Map(penalised, list(markers), c(0, 1, 0.5), c(0.1, 0.04, 0.02)),
      Map(penalised, list(wide), c(0, 1), c(0.5, 0.04))
    ),
    adjusted = lapply(c(none = "none", holm = "holm", bh = "BH"), p.adjust, p = c(0.04, 0.001, 0.03, 0.6, 0.03)),
    wilson = as.numeric(prop.test(36, 45, correct = FALSE)$conf.int),
    hypergeometric = phyper(c(2, 9, 30) - 1, 45, 70, c(2, 9, 30) + 7, lower.tail = FALSE)
  ),
  "tests/reference/roc.json",
  auto_unbox = TRUE, digits = I(17)
)
