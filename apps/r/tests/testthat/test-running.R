endless <- function(...) compare_panels(status ~ ., numbers, permutations = 100000, ...)

test_that("options are checked", {
  expect_refusal(fit_panel(status ~ ., numbers, objectve = "auc"), "objectve")
  expect_refusal(fit_panel(status ~ ., numbers, "auc"), "needs a name")
  expect_refusal(fit_panel(status ~ ., numbers, fpf = NA), "NA")
  expect_refusal(fit_panel(status ~ ., numbers, fpf = 2), "`fpf` is")
  expect_refusal(fit_panel(status ~ ., numbers, max_markers = 1.5), "`max_markers` must")
  expect_refusal(fit_panel(status ~ ., numbers, keep = list("a")), "`keep`")
  expect_refusal(fit_panel(status ~ ., numbers, threads = -1), "`threads`")
  expect_refusal(fit_panel(status ~ ., numbers, progress = "yes"), "`progress`")
  expect_output(print(analysis_options("fit_panel")), "max_markers.*smooth-auc")
})

test_that("a flag can be FALSE", {
  auc <- function(...) compare_panels(status ~ ., numbers, methods = "lda", ...)$methods$lda$pooled$auc
  expect_false("lower" %in% names(auc(no_intervals = TRUE)))
  expect_identical(auc(no_intervals = FALSE), auc())
})

test_that("the seed decides a result, and neither threads nor R's generator do", {
  compared <- function(...) compare_panels(status ~ ., numbers, methods = "auto", ...)$methods
  before <- .Random.seed
  expected <- compared(seed = 5, threads = 1)
  expect_identical(.Random.seed, before)
  expect_identical(compared(seed = 5L, threads = 2), expected)
  expect_false(identical(compared(seed = 6), expected))
})

test_that("an interrupt stops an analysis, and the next one works", {
  interrupt <- function(...) tools::pskill(Sys.getpid(), tools::SIGINT)
  expect_identical(tryCatch(endless(progress = interrupt), interrupt = function(condition) "stopped"), "stopped")
  expect_length(coef(logistic(status ~ a, numbers)), 2L)
})

test_that("a small fit that goes on shows progress, and can be interrupted", {
  slow_fit <- function(...) fit_panel(status ~ ., numbers, objective = "tpf", bootstrap = 1000000, ...)
  expect_error(slow_fit(progress = function(...) stop("enough")), "enough")
  parent <- Sys.getpid()
  outcome <- tryCatch({
    sender <- parallel::mcparallel({
      Sys.sleep(0.5)
      tools::pskill(parent, tools::SIGINT)
    })
    slow_fit(progress = FALSE)
  }, interrupt = function(condition) "stopped")
  expect_identical(outcome, "stopped")
  parallel::mccollect(sender)
  expect_length(coef(logistic(status ~ a, numbers)), 2L)
})

test_that("progress is shown, and its handler can stop the work", {
  expect_match(tryCatch(endless(progress = TRUE), rocsmith_progress = conditionMessage), "\\[[#.]+\\] [0-9]+%")
  expect_error(endless(progress = function(stage, done, total) stop("enough: ", done <= total)), "enough: TRUE")
})

test_that("analyses work after a fork, and come back whole", {
  work <- function(seed) {
    list(fit = fit_panel(status ~ a + log(b), study, seed = seed, bootstrap = 20, threads = 2),
         comparison = compare_panels(status ~ ., numbers, methods = "auto", seed = seed, threads = 2))
  }
  here <- lapply(1:2, work)
  forked <- parallel::mclapply(1:2, work, mc.cores = 2L)
  for (i in 1:2) {
    expect_identical(lapply(forked[[i]], figures_of), lapply(here[[i]], figures_of))
    expect_identical(predict(forked[[i]]$fit, study), predict(here[[i]]$fit))
    expect_identical(quietly(drawn(forked[[i]]$comparison)), drawn(here[[i]]$comparison))
  }
})

test_that("shards merge into the result of one run", {
  screened <- function(...) quietly(screen_panels(status ~ ., study, ...))
  whole <- figures_of(screened())
  expect_identical(figures_of(screened(shards = 3)), whole)
  expect_identical(figures_of(screened(shards = 3, map = parallel::mclapply)), whole)
  cluster <- parallel::makePSOCKcluster(1L)
  on.exit(parallel::stopCluster(cluster))
  expect_identical(figures_of(screened(shards = 2, map = function(x, f) parallel::parLapply(cluster, x, f))), whole)

  parts <- lapply(c("2/2", "1/2"), function(shard) restored(screened(shard = shard)))
  expect_identical(figures_of(screened(merge = parts)), whole)
  expect_refusal(screened(merge = parts[1L]), "shard")
  expect_refusal(screened(shards = 2, size = 100, map = parallel::mclapply), "size")
  expect_refusal(screened(shards = 2, merge = parts), "only one")
  expect_error(screened(shards = 2, map = function(x, f) list(f(x[[1L]]), NULL)), "every shard")

  permuted <- function(...) figures_of(compare_panels(status ~ ., numbers, methods = "lda", permutations = 30, ...))
  expect_identical(permuted(shards = 4, map = parallel::mclapply), permuted())
})
