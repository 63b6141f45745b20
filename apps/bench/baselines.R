# Plain R for the jobs that no package does. `x` is a matrix of markers, and `y` is true for a case.

fpf <- 0.1

# Each column's AUC, pAUC and TPF from one sort of the whole matrix. Ties are taken in the order of the rows.
column_measures <- function(scores, y) {
  controls <- sum(!y)
  is_case <- matrix(rep_len(y, length(scores))[order(col(scores), -scores, method = "radix")], length(y))
  above <- matrix((cumsum(!is_case) - rep(controls * (seq_len(ncol(scores)) - 1L), each = length(y)))[is_case], sum(y))
  list(auc = 1 - colMeans(above) / controls, pauc = colMeans(pmax(fpf - above / controls, 0)),
       tpf = colMeans(above <= fpf * controls + 1e-9))
}

measure_of <- function(scores, y, measure) {
  cases <- as.numeric(sum(y))
  controls <- length(y) - cases
  if (measure == "auc") return((sum(rank(scores)[y]) - cases * (cases + 1) / 2) / cases / controls)
  ascending <- sort(scores[!y])
  if (measure == "tpf") return(mean(scores[y] > ascending[controls - floor(controls * fpf + 1e-9)]))
  not_below <- 1 - findInterval(scores[y], ascending, left.open = TRUE) / controls
  if (measure == "pauc") mean(pmax(fpf - not_below, 0)) else max(seq_len(cases) / cases - sort(not_below))
}

circle <- function(angles = 2 * pi * (1:360) / 360) rbind(cos(angles), sin(angles))

grid_pair <- function(x, y) {
  directions <- circle() / apply(x, 2, stats::sd)
  areas <- column_measures(x %*% directions, y)$auc
  list(weights = directions[, which.max(areas)], area = max(areas))
}

# The gradient takes the controls that set the measure as fixed.
smooth_fit <- function(x, y, measure) {
  sds <- apply(x, 2, stats::sd)
  z <- scale(x, scale = sds)
  bandwidth <- length(y)^(if (measure == "auc") -1 / 3 else -1 / 2)
  top <- floor(sum(!y) * fpf) + 1
  last <- NULL
  at <- function(w) {
    if (identical(w, last$w)) return(last)
    unit <- w / sqrt(sum(w^2))
    scores <- drop(z %*% unit) / bandwidth
    rivals <- which(!y)[order(-scores[!y])][switch(measure, auc = TRUE, pauc = seq_len(top), top)]
    wins <- 1 / (1 + exp(-outer(scores[y], scores[rivals], "-")))
    slopes <- wins * (1 - wins) / length(wins)
    by_score <- replace(numeric(length(y)), c(which(y), rivals), c(rowSums(slopes), -colSums(slopes)))
    slope <- drop(by_score %*% z) / bandwidth
    last <<- list(w = w, value = mean(wins), gradient = (slope - unit * sum(slope * unit)) / sqrt(sum(w^2)))
  }
  contrast <- colMeans(z[y, ]) - colMeans(z[!y, ])
  climbs <- lapply(seq_len(if (measure == "auc") 3 else 9), function(start) {
    stats::optim(contrast + (start > 1) * stats::rnorm(ncol(x), sd = stats::sd(contrast)), function(w) -at(w)$value,
                 function(w) -at(w)$gradient, method = "L-BFGS-B")
  })
  climbs[[which.min(vapply(climbs, `[[`, 0, "value"))]]$par / sds
}

nelder_mead <- function(x, y, measure, starts) {
  climbs <- replicate(starts, simplify = FALSE, {
    stats::optim(stats::rnorm(ncol(x)), function(w) -measure_of(x %*% w, y, measure))
  })
  climbs[[which.min(vapply(climbs, `[[`, 0, "value"))]]$par
}

best_marker <- function(x, y) {
  ranks <- apply(x, 2, rank)
  leads <- colMeans(ranks[y, , drop = FALSE]) - (length(y) + 1) / 2
  sign(leads) * (seq_along(leads) == which.max(abs(leads)))
}

# A fit to all the rows, and the held-out scores of each fold.
cross_validate <- function(x, y, fit, folds = 10, on_all_rows = TRUE) {
  if (on_all_rows) fit(x, y)
  fold <- stats::ave(seq_along(y), y, FUN = function(rows) sample(rep_len(seq_len(folds), length(rows))))
  scores <- numeric(length(y))
  for (k in seq_len(folds)) scores[fold == k] <- fit(x[fold != k, ], y[fold != k])(x[fold == k, ])
  scores
}

# The AUC and pAUC under visit and subject weights, with a jackknife over 20 groups of subjects.
repeated_areas <- function(frame) {
  frame <- frame[order(-frame$m1), ]
  is_case <- frame$status == 1
  per_subject <- 1 / tabulate(frame$subject[!is_case], max(frame$subject))[frame$subject]
  ends <- c(diff(frame$m1) != 0, TRUE)
  areas <- function(weights) {
    true <- c(0, cumsum(weights * is_case)[ends]) / sum(weights[is_case])
    false <- c(0, cumsum(weights * !is_case)[ends]) / sum(weights[!is_case])
    heights <- (true[-1] + true[-length(true)]) / 2
    c(sum(diff(false) * heights), sum(diff(pmin(false, fpf)) * heights))
  }
  lapply(list(1, ifelse(is_case, 1, per_subject)), function(weights) {
    left_out <- vapply(0:19, function(group) areas(weights * (frame$subject %/% 2 %% 20 != group)), c(0, 0))
    list(estimate = areas(weights + 0 * is_case), se = apply(left_out, 1, stats::sd) * 19 / sqrt(20))
  })
}

# The largest standardised log-rank statistic over the cut-offs, in the data and then in each permutation.
best_log_rank <- function(frame, permutations) {
  n <- nrow(frame)
  at_risk <- n - rank(frame$time, ties.method = "min") + 1
  by_time <- order(frame$time)
  hazard <- cumsum((frame$status / at_risk)[by_time])[rank(frame$time, ties.method = "max")]
  scores <- (frame$status - hazard)[order(frame$m1)]
  cuts <- as.numeric(which(diff(sort(frame$m1)) > 0))
  cuts <- cuts[pmin(cuts, n - cuts) >= n / 10]
  scales <- 1 / sqrt(sum(scores^2) * cuts * (n - cuts) / n / (n - 1))
  best <- function(ordered) max(abs(cumsum(ordered)[cuts]) * scales)
  c(best(scores), replicate(permutations, best(sample(scores))))
}
