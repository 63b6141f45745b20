\name{plan_repeated}
\alias{plan_repeated}
\title{Plan a Study of a Repeated Marker}
\description{
Gives the large-sample standard error of \code{\link{repeated_auc}} under each weighting, for a normal marker.
}
\usage{
plan_repeated(within = NULL, incidence = NULL, ..., between = NULL,
  design = NULL, auc = NULL, visits = NULL, subjects = NULL)
}
\arguments{
  \item{within}{The correlation between two visits of a subject.}
  \item{incidence}{The share of subjects who progress.}
  \item{\dots}{Further options. \code{\link{analysis_options}("plan_repeated")} lists them all, with their defaults.}
  \item{between}{The correlation between partners' lasting levels, or between two markers.}
  \item{design}{\code{"single"}, \code{"paired"} or \code{"matched"}.}
  \item{auc}{The true area, or one for each series.}
  \item{visits, subjects}{The most visits that a subject has, and the subjects in each group.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{schemes}.
}
\examples{
plan_repeated(within = 0.5, incidence = 0.3, subjects = 200)
}
