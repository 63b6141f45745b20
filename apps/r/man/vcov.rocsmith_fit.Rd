\name{vcov.rocsmith_fit}
\alias{vcov.rocsmith_fit}
\alias{confint.rocsmith_fit}
\title{Standard Errors and Intervals of Coefficients}
\description{
A plain logistic fit has Wald's, clustered if \code{subject} or \code{pair} was given. Any other fit needs
\code{bootstrap}.
}
\usage{
\method{vcov}{rocsmith_fit}(object, ...)
\method{confint}{rocsmith_fit}(object, parm, level = object$level, ...)
}
\arguments{
  \item{object}{From \code{\link{fit_panel}}.}
  \item{parm}{The terms, by name or number. By default, all.}
  \item{level}{Of the intervals. A bootstrap has only that of the fit.}
  \item{\dots}{Not used.}
}
\value{
A matrix with a row for each term.
}
\examples{
fit <- fit_panel(type ~ log(glu) + bmi, MASS::Pima.tr, objective = "logistic")
confint(fit)
}
