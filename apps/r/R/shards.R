# Adds the reports that the job is to merge: those in `merge`, or else `shards` of them, which `map` runs.
with_shards <- function(job, shards, map, merge, threads) {
  if (sum(!is.null(shards), !is.null(merge), !is.null(job$options[["shard"]])) > 1L) {
    refuse("give only one of `shards`, `shard` and `merge`")
  }
  if (is.null(shards) && !is.null(map)) refuse("`map` has no effect without `shards`")
  if (!is.null(shards)) job$shards <- run_shards(job, shards, if (is.null(map)) lapply else match.fun(map), threads)
  if (!is.null(merge)) job$shards <- given_shards(merge)
  job
}

# Its environment is sent to the workers, so it holds nothing else, and no formula's environment.
shard_runner <- function(job, threads) {
  job <- job[names(job) %in% c("command", "options", "data", "data_name", "notes")]
  force(threads)
  function(shard) {
    job$options$shard <- shard
    tryCatch(report_of(run_job(job, threads, FALSE))$json, error = identity)
  }
}

run_shards <- function(job, count, map, threads) {
  check_count(count, "shards", 1L)
  shards <- sprintf("%d/%d", seq_len(count), count)
  parts <- as.list(map(shards, shard_runner(job, threads)))
  for (part in parts) if (inherits(part, "error")) stop(part)
  if (length(parts) != count || !all(vapply(parts, function(x) is_string(x) && !is.object(x), NA))) {
    fail("`map` did not return a result for every shard")
  }
  stats::setNames(parts, paste("shard", shards))
}

given_shards <- function(merge) {
  if (length(merge) == 0L) refuse("`merge` is empty")
  if (is.character(merge)) return(sapply(merge, function(path) .Call(c_read_text, path.expand(path)), simplify = FALSE))
  if (inherits(merge, "rocsmith_result")) merge <- list(merge)
  stats::setNames(lapply(merge, function(part) report_of(state_of(part))$json), paste("part", seq_along(merge)))
}
