\name{prognosis}
\alias{prognosis}
\title{Survival on Either Side of a Cut-Off}
\description{
Gives Kaplan-Meier curves, the log-rank test, and the hazard ratio of those above the cut-off to the rest.
}
\usage{
prognosis(formula, data = NULL, ..., cutoff = NULL, times = NULL,
  subject = NULL, visit = NULL, model = NULL, case = NULL, control = NULL,
  subset = NULL, seed = NULL, threads = NULL, progress = interactive())
}
\arguments{
  \item{formula}{\code{Surv(time, event) ~ marker}. The package \pkg{survival} need not be attached. As there, an
    event coded 1 and 2 means censored and dead.}
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("prognosis")} lists them all, with their defaults.}
  \item{cutoff}{Without it, the threshold of a model that was fitted to other data; or else the best for these data,
    with a test and an interval that allow for the search.}
  \item{times}{The times at which to give the numbers at risk.}
  \item{subject, visit}{Names of columns. With them, each subject's first visit is used.}
  \item{model}{A model whose score stands in for the marker. The formula's right side is then \code{1}.}
  \item{case, control}{The labels of an event and of a censored time. Events coded 1/2 need \code{case = 2}.}
  \item{subset}{The rows to use, as in \code{\link[stats]{lm}}.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{hazard_ratio}, \code{log_rank} and \code{groups}. Its long table is \code{"curves"}.
}
\examples{
survival <- prognosis(Surv(time, status == 2) ~ bili, survival::pbc, cutoff = 2)
survival
plot(survival)
}
