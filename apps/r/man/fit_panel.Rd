\name{fit_panel}
\alias{fit_panel}
\title{Fit One Panel}
\description{
Finds the linear combination of markers that is best for an objective, and a threshold for it. Its figures are from
the training rows, and so optimistic: \code{\link{compare_panels}} says what will hold on new subjects.
}
\usage{
fit_panel(formula, data = NULL, ..., objective = NULL, target = NULL,
  fpf = NULL, max_markers = NULL, case = NULL, control = NULL, subset = NULL,
  na.action = NULL, seed = NULL, threads = NULL, progress = interactive())
}
\arguments{
  \item{formula}{The outcome on the left and the markers on the right, such as \code{status ~ .}. See \link{rocsmith-data}.}
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("fit_panel")} lists them all, with their defaults.}
  \item{objective}{What to maximise, such as \code{"smooth-auc"}, \code{"tpf"} or \code{"logistic"}; or a method, such as
    \code{"auto"} or \code{"lasso"}.}
  \item{target, fpf}{The measure that matters, such as \code{"auc"}, \code{"pauc"} or \code{"tpf"}, and the false-positive
    fraction for the last two.}
  \item{max_markers}{Choose at most this many markers; or \code{"auto"}, for the fewest that do not do detectably worse
    than all.}
  \item{case, control}{The outcome's labels. Needed unless they are 0/1, \code{FALSE}/\code{TRUE}, no/yes, control/case or
    negative/positive. The order of a factor's levels is never used.}
  \item{subset, na.action}{The rows to use, and what to do with missing values. See \link{rocsmith-data}.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{training}, \code{cutoff}, \code{search} and \code{model}.
}
\seealso{
\code{\link{predict.rocsmith_fit}}, \code{\link{write_model}}, \code{\link{evaluate_panel}}
}
\examples{
fit <- fit_panel(type ~ ., MASS::Pima.tr, objective = "smooth-auc")
fit
coef(fit)
head(predict(fit, MASS::Pima.te))

fit_panel(type ~ ., MASS::Pima.tr, fpf = 0.1, max_markers = 3, keep = "age")
}
