\name{marker_table}
\alias{marker_table}
\title{Each Marker Alone}
\description{
Gives each marker's AUC, partial AUC, sensitivity and cut-off, with tests between markers. All are judged on the same
rows. A high value means case, unless the marker is named in \code{lower}.
}
\usage{
marker_table(formula, data = NULL, ..., lower = NULL, target = NULL,
  fpf = NULL, case = NULL, control = NULL, subset = NULL, na.action = NULL,
  seed = NULL, threads = NULL, progress = interactive())
}
\arguments{
  \item{formula}{The outcome on the left and the markers on the right, such as \code{status ~ .}. See \link{rocsmith-data}.}
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("marker_table")} lists them all, with their defaults.}
  \item{lower}{The markers in which a low value means case.}
  \item{target, fpf}{The measure that matters, such as \code{"auc"}, \code{"pauc"} or \code{"tpf"}, and the false-positive
    fraction for the last two.}
  \item{case, control}{The outcome's labels. Needed unless they are 0/1, \code{FALSE}/\code{TRUE}, no/yes, control/case or
    negative/positive. The order of a factor's levels is never used.}
  \item{subset, na.action}{The rows to use, and what to do with missing values. See \link{rocsmith-data}.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{markers} and \code{pairs}. \code{as.data.frame(x, table = "curves")} has the ROC curves.
}
\examples{
markers <- marker_table(type ~ glu + bmi + age, MASS::Pima.tr)
markers
as.data.frame(markers)[c("marker", "auc", "auc_lower", "auc_upper")]
}
