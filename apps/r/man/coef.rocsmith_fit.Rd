\name{coef.rocsmith_fit}
\alias{coef.rocsmith_fit}
\alias{coef.rocsmith_model}
\alias{coef.rocsmith_recalibrate}
\alias{coef.rocsmith_compare}
\alias{coef.rocsmith_screen}
\alias{coef.rocsmith_prognosis}
\title{Coefficients}
\description{
Extracts the coefficients of a model, a comparison, a screen or a survival analysis.
}
\arguments{
  \item{object}{A result or a model.}
  \item{standardised}{Whether to give them per training SD, scaled to have length 1.}
  \item{\dots}{Not used.}
}
\usage{
\method{coef}{rocsmith_fit}(object, standardised = FALSE, ...)
\method{coef}{rocsmith_model}(object, standardised = FALSE, ...)
\method{coef}{rocsmith_compare}(object, ...)
\method{coef}{rocsmith_screen}(object, ...)
\method{coef}{rocsmith_prognosis}(object, ...)
}
\value{
For a model, a vector with the markers that it uses, and the intercept if it has one. A marker whose logarithm the
method took is named \code{log(x)}. Use \code{predict} for scores, since that also applies the logarithm's floor.

The attribute \code{limits} has the values at which extreme ones are held. A curve has no coefficient, but an entry for
each knot, such as \code{curve(age) at 45}: what it adds to the score there.
For a comparison or a screen, a matrix of standardised coefficients, with a row for each method or panel. For
\code{prognosis}, the log hazard ratio.
}
\examples{
fit <- fit_panel(type ~ glu + bmi + ped, MASS::Pima.tr)
coef(fit)
coef(fit, standardised = TRUE)
}
