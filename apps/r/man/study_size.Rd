\name{study_size}
\alias{study_size}
\title{The Size of a Study}
\description{
Gives the cases and controls for a stated power or width of interval, or Riley's minimum for developing a model.
}
\usage{
study_size(target = NULL, expect = NULL, null = NULL, ..., power = NULL,
  width = NULL, controls_per_case = NULL, seed = NULL, threads = NULL,
  progress = interactive())
}
\arguments{
  \item{target}{A measure such as \code{"auc"} or \code{"tpf"}; \code{"calls"}, for the sensitivity and specificity at a
    frozen threshold; \code{"difference"}, between two tests on the same subjects; or \code{"model"}.}
  \item{expect, null}{The true value, and what its interval must lie above. Calls have two of each.}
  \item{\dots}{Further options. \code{\link{analysis_options}("study_size")} lists them all, with their defaults.}
  \item{power}{The chance that it does.}
  \item{width}{In place of \code{null} and \code{power}: how wide the whole interval should be.}
  \item{controls_per_case}{By default, 1.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{cases}, \code{controls} and a \code{sentence} for a protocol.
}
\examples{
study_size("auc", expect = 0.85, null = 0.75)
}
