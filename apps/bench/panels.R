# Small panels beside abess's: the held-out AUC, and the time of one fit, over 20 splits of each table.
# usage: Rscript panels.R TABLE.csv..., each with a 0/1 `status` column first.

# abess gets the logs of skewed markers, as rocsmith takes them itself.
with_logs <- function(x, training) {
  apply(x, 2, function(values) {
    seen <- values[training]
    is_skewed <- min(seen) >= 0 && isTRUE(mean(scale(seen)^3) > 1)
    if (is_skewed) log(pmax(values, min(seen[seen > 0]) / 2)) else values
  })
}

auc_of <- function(scores, y) (mean(rank(scores)[y == 1]) - (sum(y) + 1) / 2) / sum(y == 0)

timed <- function(work) {
  start <- Sys.time()
  force(work)
  1000 * as.numeric(Sys.time() - start, units = "secs")
}

one_split <- function(table, size) {
  y <- table$status
  training <- stats::ave(y, y, FUN = function(rows) sample(length(rows)) <= 2 * length(rows) / 3) == 1
  ours <- theirs <- NULL
  part <- table[training, ]
  our_time <- timed(ours <- rocsmith::fit_panel(status ~ ., part, max_markers = size, threads = 1))
  x <- with_logs(as.matrix(table[-1]), training)
  x <- x[, apply(x[training, ], 2, stats::sd) > 0]
  their_time <- timed(theirs <- abess::abess(x[training, ], y[training], family = "binomial", support.size = size,
                                             num.threads = 1))
  c(auc_of(predict(ours, table[!training, ]), y[!training]),
    auc_of(x[!training, ] %*% as.numeric(theirs$beta), y[!training]), our_time, their_time)
}

cat("| Table | Markers | AUC | abess's | ms | abess's |\n|---|---:|---:|---:|---:|---:|\n")
for (size in c(4, 8)) {
  figures <- NULL
  for (path in commandArgs(TRUE)) {
    table <- stats::na.omit(utils::read.csv(path))
    if (ncol(table) - 1 <= size) next
    set.seed(1)
    figures <- rbind(figures, rowMeans(replicate(20, suppressMessages(suppressWarnings(one_split(table, size))))))
    cat(do.call(sprintf, c(list("| %s | %d | %.3f | %.3f | %.1f | %.1f |\n", basename(path), size),
                           as.list(figures[nrow(figures), ]))))
  }
  cat(do.call(sprintf, c(list("| Mean | %d | %.4f | %.4f | %.1f | %.1f |\n", size), as.list(colMeans(figures)))))
}
