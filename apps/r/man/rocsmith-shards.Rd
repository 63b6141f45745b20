\name{rocsmith-shards}
\alias{rocsmith-shards}
\title{Spread an Analysis over Processes or Machines}
\description{
A screen, or the permutations of a comparison, can be split into shards that merge into exactly the result of one run.

\describe{
  \item{\code{shards = 8, map = parallel::mclapply}}{Runs eight shards and merges them. \code{map} is any function that
    is called as \code{\link{lapply}} is. For a cluster with rocsmith installed, use
    \code{function(x, f) parallel::parLapply(cluster, x, f)}.}
  \item{\code{shard = "3/8"}}{Runs one shard, such as a Slurm task. Keep it with \code{\link{saveRDS}}, or as JSON with
    \code{\link{write_report}}.}
  \item{\code{merge = parts}}{Merges a list of such results, or the paths of JSON files from R or the command line. Give
    the data and options that the shards had.}
}
}
\examples{
screen_panels(type ~ ., MASS::Pima.tr, top = 3, shards = 2, map = parallel::mclapply,
              threads = 1)

parts <- lapply(c("1/2", "2/2"), function(shard) {
  screen_panels(type ~ ., MASS::Pima.tr, top = 3, shard = shard)
})
screen_panels(type ~ ., MASS::Pima.tr, top = 3, merge = parts)
}
