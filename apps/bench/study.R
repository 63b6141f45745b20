# The pairwise study of docs/study.md in vectorised R: one pair, under all seven objectives.

sigmoid <- function(u) 1 / (1 + exp(-u))

# Each smooth objective, as a function that takes many directions at once. The bandwidths are rocsmith's defaults.
smooth_objectives <- function(z, y, fpf) {
  controls <- sum(!y)
  differences <- z[rep(which(y), controls), ] - z[rep(which(!y), each = sum(y)), ]
  bandwidth <- 0.25 / sqrt(length(y))
  # Only the highest controls matter, and the threshold is a few of Newton's steps from the empirical one.
  near_top <- function(directions, mass) {
    b <- z[!y, ] %*% directions / bandwidth
    b <- matrix(b[order(col(b), -b, method = "radix")], controls)[seq_len(2 * mass), , drop = FALSE]
    threshold <- b[floor(mass) + 1, ]
    for (step in 1:4) {
      above <- sigmoid(b - rep(threshold, each = nrow(b)))
      threshold <- threshold + pmax(-2, pmin(2, (colSums(above) - mass) / colSums(above * (1 - above))))
    }
    list(a = t(z[y, ] %*% directions) / bandwidth, b = b, above = above, threshold = threshold)
  }
  list(
    auc = function(directions) colMeans(sigmoid(differences %*% (directions / (0.6 * length(y)^(-2 / 3))))),
    pauc = function(directions) {
      top <- near_top(directions, fpf * controls)
      Reduce(`+`, lapply(seq_len(nrow(top$b)), function(j) top$above[j, ] * rowMeans(sigmoid(top$a - top$b[j, ]))))
    },
    tpf = function(directions) {
      top <- near_top(directions, floor(fpf * controls) + 0.5)
      rowMeans(sigmoid(top$a - top$threshold))
    }
  )
}

# The weights of all seven objectives, as columns. The empirical ones share one grid of 360 angles. The smooth ones
# take that grid too or, with `refine`, 24 angles and then optimize().
seven_fits <- function(x, y, refine, base) {
  whiten <- solve(chol(stats::cov(x)))
  z <- x %*% whiten
  angles <- 2 * pi * (1:360) / 360
  empirical <- vapply(base$column_measures(z %*% base$circle(angles), y), function(v) angles[which.max(v)], 0)
  if (refine) angles <- angles[15 * (1:24)]
  objectives <- smooth_objectives(z, y, base$fpf)
  smooth <- vapply(names(objectives), function(name) {
    value_at <- function(angle) objectives[[name]](base$circle(angle))
    # The opposite direction has the complementary AUC.
    values <- value_at(if (name == "auc") angles[seq_len(length(angles) / 2)] else angles)
    best <- angles[which.max(if (name == "auc") c(values, 1 - values) else values)]
    if (refine) stats::optimize(value_at, best + c(-1, 1) * angles[1], maximum = TRUE)$maximum else best
  }, 0)
  logistic <- stats::glm.fit(cbind(1, x), y, family = stats::binomial())$coefficients[-1]
  cbind(whiten %*% base$circle(c(empirical, smooth)), logistic)
}

study_pair <- function(x, y, refine, base) {
  fold <- stats::ave(seq_along(y), y, FUN = function(rows) sample(rep_len(1:10, length(rows))))
  pooled <- matrix(0, length(y), 7)
  for (k in 1:10) {
    scores <- x %*% seven_fits(x[fold != k, ], y[fold != k], refine, base)
    controls <- scores[fold != k & !y, ]
    pooled[fold == k, ] <- scale(scores[fold == k, ], colMeans(controls), apply(controls, 2, stats::sd))
  }
  list(training = base$column_measures(x %*% seven_fits(x, y, refine, base), y),
       pooled = base$column_measures(pooled, y))
}
