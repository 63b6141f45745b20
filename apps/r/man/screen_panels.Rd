\name{screen_panels}
\alias{screen_panels}
\title{Rank Every Pair or Triple of Markers}
\description{
Fits every subset of \code{size} markers, and ranks them. The screen is then repeated within each fold, to say what
taking the best is worth; \code{no_selection_check = TRUE} skips that.
}
\usage{
screen_panels(formula, data = NULL, ..., size = NULL, top = NULL,
  objective = NULL, target = NULL, fpf = NULL, case = NULL, control = NULL,
  subset = NULL, na.action = NULL, shards = NULL, map = NULL, merge = NULL,
  seed = NULL, threads = NULL, progress = interactive())
}
\arguments{
  \item{formula}{The outcome on the left and the markers on the right, such as \code{status ~ .}. See \link{rocsmith-data}.}
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("screen_panels")} lists them all, with their defaults.}
  \item{size, top}{The markers in each panel, and the panels to keep.}
  \item{objective}{One or more objectives. The first ranks the panels.}
  \item{target, fpf}{The measure that matters, such as \code{"auc"}, \code{"pauc"} or \code{"tpf"}, and the false-positive
    fraction for the last two.}
  \item{case, control}{The outcome's labels. Needed unless they are 0/1, \code{FALSE}/\code{TRUE}, no/yes, control/case or
    negative/positive. The order of a factor's levels is never used.}
  \item{subset, na.action}{The rows to use, and what to do with missing values. See \link{rocsmith-data}.}
  \item{shards, map, merge}{To split the work into parts. See \link{rocsmith-shards}.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{panels}, best first, and \code{selection}.
}
\examples{
screen_panels(type ~ ., MASS::Pima.tr, top = 5)
}
