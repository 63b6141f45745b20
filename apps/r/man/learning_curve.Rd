\name{learning_curve}
\alias{learning_curve}
\title{What More Subjects Would Bring}
\description{
Cross-validates a method on parts of a pilot, and carries the curve on to twice and four times its subjects.
}
\usage{
learning_curve(formula, data = NULL, ..., objective = NULL, target = NULL,
  fpf = NULL, case = NULL, control = NULL, subset = NULL, na.action = NULL,
  seed = NULL, threads = NULL, progress = interactive())
}
\arguments{
  \item{formula, data, objective, target, fpf, case, control, subset, na.action}{As in \code{\link{fit_panel}}.}
  \item{\dots}{Further options. \code{\link{analysis_options}("learning_curve")} lists them all, with their defaults.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{measured} and \code{forecast}.
}
\examples{
learning_curve(type ~ ., MASS::Pima.tr)
}
