\name{compare_panels}
\alias{compare_panels}
\title{Compare Methods by Cross-Validation}
\description{
Fits each method on the same folds, pools the held-out scores, and gives the target with an interval that allows for
refitting, its difference from a reference method, and a verdict.
}
\usage{
compare_panels(formula, data = NULL, ..., methods = NULL, target = NULL,
  fpf = NULL, folds = NULL, repeats = NULL, case = NULL, control = NULL,
  subset = NULL, na.action = NULL, shards = NULL, map = NULL, merge = NULL,
  seed = NULL, threads = NULL, progress = interactive())
}
\arguments{
  \item{formula}{The outcome on the left and the markers on the right, such as \code{status ~ .}. See \link{rocsmith-data}.}
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("compare_panels")} lists them all, with their defaults.}
  \item{methods}{Methods or objectives, as a character vector. \code{"auc:grid"} names an optimizer too.}
  \item{target, fpf}{The measure that matters, such as \code{"auc"}, \code{"pauc"} or \code{"tpf"}, and the false-positive
    fraction for the last two.}
  \item{folds, repeats}{The number of folds, and of times to draw them anew.}
  \item{case, control}{The outcome's labels. Needed unless they are 0/1, \code{FALSE}/\code{TRUE}, no/yes, control/case or
    negative/positive. The order of a factor's levels is never used.}
  \item{subset, na.action}{The rows to use, and what to do with missing values. See \link{rocsmith-data}.}
  \item{shards, map, merge}{To split the work of \code{permutations} into parts. See \link{rocsmith-shards}.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. Each of its \code{methods} has \code{training}, \code{pooled} and \code{averaged}.
\code{as.data.frame(x, table = "scores")} has every held-out score.
}
\examples{
comparison <- compare_panels(type ~ ., MASS::Pima.tr,
                             methods = c("logistic", "smooth-auc", "best-marker"))
comparison
comparison$methods$logistic$pooled$auc
plot(comparison, which = 1)
}
