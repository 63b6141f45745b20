# Times one peer, and prints: seconds, the answer's quality. Exits 3 if the peer is not installed.
# usage: Rscript peers.R JOB DATA.csv

arguments <- commandArgs(TRUE)
study <- read.csv(arguments[2])
markers <- as.matrix(study[-1])
is_case <- study$status == 1
fpf <- 0.1

needs <- function(package) {
  if (!suppressMessages(require(package, character.only = TRUE, quietly = TRUE))) quit(status = 3)
}

auc_of <- function(scores) {
  cases <- sum(is_case)
  (sum(rank(scores)[is_case]) - cases * (cases + 1) / 2) / cases / sum(!is_case)
}

tpf_of <- function(scores) {
  controls <- sort(scores[!is_case], decreasing = TRUE)
  mean(scores[is_case] > controls[floor(length(controls) * fpf + 1e-9) + 1])
}

max_tpr_weights <- function(rows) {
  found <- maxTPR::maxTPR(study[rows, ], tval = fpf)$sTPRrslt
  found[startsWith(names(found), "coef")]
}

nelder_mead <- function(measure) {
  climb <- function() optim(rnorm(ncol(markers)), function(w) measure(markers %*% w), control = list(fnscale = -1))
  max(replicate(150, climb()$value))
}

tuned_glmnet <- function(alpha) {
  fitted <- glmnet::cv.glmnet(markers, is_case, family = "binomial", alpha = alpha)
  auc_of(predict(fitted, markers, s = "lambda.min"))
}

# Each job: the package that it needs, the work, and how many times its unit of work is in that.
jobs <- list(
  "sauc.phi" = list("aucm", function() auc_of(markers %*% aucm::sauc.phi(status ~ ., study)$coefficients)),
  "maxTPR" = list("maxTPR", function() tpf_of(markers %*% max_tpr_weights(seq_along(is_case)))),
  "maxTPR, 10 folds" = list("maxTPR", function() {
    folds <- rep_len(1:10, length(is_case))
    scores <- numeric(length(folds))
    for (fold in 1:10) scores[folds == fold] <- markers[folds == fold, ] %*% max_tpr_weights(folds != fold)
    tpf_of(scores)
  }),
  "Nelder-Mead, AUC" = list("stats", function() nelder_mead(auc_of)),
  "Nelder-Mead, TPF" = list("stats", function() nelder_mead(tpf_of)),
  "grid.auc" = list("aucm", function() {
    angles <- 2 * pi * (1:360) / 360
    for (k in 1:40) {
      pair <- data.frame(status = study$status, markers[, sample(ncol(markers), 2)])
      aucm::grid.auc(status ~ ., pair, cbind(cos(angles), sin(angles)), loss = FALSE)
    }
    NaN
  }, choose(ncol(markers), 2) / 40),
  "fbroc" = list("fbroc", function() {
    sd(fbroc::perf(fbroc::boot.roc(markers[, 1], is_case, n.boot = 2000), "partial.auc",
      fpr = c(0, fpf), correct.partial.auc = FALSE, show.partial.auc.warning = FALSE
    )$boot.results)
  }),
  "pROC" = list("pROC", function() {
    curve <- pROC::roc(is_case, markers[, 1], direction = "<", partial.auc = c(1, 1 - fpf), quiet = TRUE)
    sqrt(pROC::var(curve, method = "bootstrap", boot.n = 2000, progress = "none"))
  }),
  "cv.glmnet, ridge" = list("glmnet", function() tuned_glmnet(0)),
  "cv.glmnet, lasso" = list("glmnet", function() tuned_glmnet(1))
)

job <- jobs[[arguments[1]]]
needs(job[[1]])
set.seed(1)
seconds <- c()
while (sum(seconds) < 1.5 && length(seconds) < 5) {
  seconds <- c(seconds, system.time(capture.output(quality <- suppressWarnings(job[[2]]())))[["elapsed"]])
}
cat(median(seconds) * if (length(job) > 2) job[[3]] else 1, sprintf("%.15g", quality), "\n")
