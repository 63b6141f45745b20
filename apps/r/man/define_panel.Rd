\name{define_panel}
\alias{define_panel}
\title{Store a Published Formula}
\description{
Makes a model from a formula that was fitted elsewhere, for \code{predict}, \code{\link{evaluate_panel}} and
\code{\link{export_model}}.
}
\usage{
define_panel(score, threshold, ..., log_odds = NULL, levels = NULL)
}
\arguments{
  \item{score}{An expression of the columns, as text. It can use \code{+ - * / ^}, comparisons, \code{&}, \code{|},
    and log, log2, log10, exp, sqrt, abs, min, max and if.}
  \item{threshold}{A number or an expression. A score above it is called a case.}
  \item{\dots}{Further options. \code{\link{analysis_options}("define_panel")} lists them all, with their defaults.}
  \item{log_odds}{Whether the score is the log odds of disease, so that the model gives a risk.}
  \item{levels}{A named list with all the labels of each text column.}
}
\value{
A model.
}
\examples{
model <- define_panel("glu + 3 * bmi", "if(age < 30, 240, 220)")
evaluate_panel(model, MASS::Pima.te, outcome = "type")
}
