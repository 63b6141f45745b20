\name{recalibrate_panel}
\alias{recalibrate_panel}
\title{Fit a Model's Risks to a New Clinic}
\description{
Keeps the score and the thresholds, and fits the risk again on new subjects. The model records the update.
}
\usage{
recalibrate_panel(model, data, ..., prevalence = NULL, intercept_only = NULL,
  outcome = NULL, subset = NULL, threads = NULL, progress = interactive())
}
\arguments{
  \item{model, data, outcome, subset}{As in \code{\link{evaluate_panel}}.}
  \item{\dots}{Further options. \code{\link{analysis_options}("recalibrate_panel")} lists them all, with their defaults.}
  \item{prevalence}{How common the disease is there, or \code{"sample"} if the rows are a cohort.}
  \item{intercept_only}{Whether to move all the risks up or down, and keep their slope.}
  \item{threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. Its figures are those of the model as it was. As a model, it is the new one.
}
\examples{
fit <- fit_panel(type ~ glu + bmi, MASS::Pima.tr, prevalence = 0.1)
updated <- recalibrate_panel(fit, MASS::Pima.te, prevalence = "sample")
head(predict(updated, MASS::Pima.te, type = "risk"))
}
