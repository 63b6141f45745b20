\name{predict.rocsmith_fit}
\alias{predict.rocsmith_fit}
\alias{predict.rocsmith_model}
\alias{predict.rocsmith_recalibrate}
\title{Score New Rows}
\description{
Applies a model. Markers are found by name, and a row that lacks one gets \code{NA} unless the model was fitted with
\code{missing = "median"}. So does a row with an impossible value, or with none. A batch that seems to be in other units
is an error, unless \code{allow_extreme = TRUE}.
}
\arguments{
  \item{object}{From \code{\link{fit_panel}} or \code{\link{read_model}}.}
  \item{newdata}{A data frame, or the path of a file. By default, the rows that the fit was given.}
  \item{type}{\code{"call"} is \code{TRUE} for a case. \code{"risk"} needs a model that was fitted with
    \code{prevalence}, and \code{"zone"} one with \code{rule_out} and \code{rule_in}.}
  \item{id}{The name of a column to copy to the result of \code{type = "all"}.}
  \item{\dots}{Further options. \code{\link{analysis_options}("predict")} lists them all, with their defaults.}
}
\usage{
\method{predict}{rocsmith_fit}(object, newdata = NULL,
  type = c("score", "call", "risk", "zone", "all"), ..., id = NULL)

\method{predict}{rocsmith_model}(object, newdata = NULL,
  type = c("score", "call", "risk", "zone", "all"), ..., id = NULL)
}
\value{
A vector with a value for each row. For \code{"all"}, a data frame with \code{row}, \code{score}, \code{call},
perhaps \code{zone} and \code{risk}, and \code{flag}, which is empty for an ordinary row.
}
\examples{
fit <- fit_panel(type ~ glu + bmi + ped, MASS::Pima.tr, prevalence = 0.1)
head(predict(fit, MASS::Pima.te, type = "all"))
table(predict(fit, MASS::Pima.te, type = "call"), MASS::Pima.te$type)
}
