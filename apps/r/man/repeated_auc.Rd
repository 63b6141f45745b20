\name{repeated_auc}
\alias{repeated_auc}
\title{A Marker That Is Measured at Each Visit}
\description{
Gives the chance that the marker at a progression visit exceeds that at a progression-free one, with jackknife
intervals, under three weightings of the subjects. Each row is a visit.
}
\usage{
repeated_auc(formula, data = NULL, ..., subject = NULL, visit = NULL,
  group = NULL, pair = NULL, lower = NULL, model = NULL, case = NULL,
  control = NULL, subset = NULL, seed = NULL, threads = NULL,
  progress = interactive())
}
\arguments{
  \item{formula}{On the left, whether progression was found at the visit. On the right, one marker, or two to compare:
    the first minus the second.}
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("repeated_auc")} lists them all, with their defaults.}
  \item{subject, visit}{The names of the columns that say whose visit it is, and when: a number or a date.}
  \item{group, pair}{The names of the columns of two groups to compare, and of matched pairs.}
  \item{lower}{The markers whose low values point to progression.}
  \item{model}{A model, or a list of two, whose score stands in for a marker and comes before any. With no other
    marker, the formula's right side is \code{1}.}
  \item{case, control}{The outcome's labels. Needed unless they are 0/1, \code{FALSE}/\code{TRUE}, no/yes, control/case or
    negative/positive. The order of a factor's levels is never used.}
  \item{subset}{The rows to use, as in \code{\link[stats]{lm}}.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\details{
\code{optimal} estimates the same area as the others only if the marker before progression is unrelated to whether the
subject later progresses. Choose the scheme before seeing the results.
}
\value{
A \link[=rocsmith-results]{result}. Its \code{schemes} are \code{visit}, \code{subject} and \code{optimal}. Its long tables are \code{"curves"} and
\code{"subject_weights"}.
}
\seealso{
\code{\link{plan_repeated}}
}
\examples{
visits <- survival::pbcseq
visits$progression <- visits$status == 2 & !duplicated(visits$id, fromLast = TRUE)
repeated_auc(progression ~ bili + albumin, visits, subject = "id", visit = "day",
             lower = "albumin")
}
