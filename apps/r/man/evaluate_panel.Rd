\name{evaluate_panel}
\alias{evaluate_panel}
\title{Judge a Model on New Subjects}
\description{
Applies a model and its threshold as they are, and refits nothing. On the very rows that it was fitted to, it says so
and gives no interval or test.
}
\usage{
evaluate_panel(model, data, ..., outcome = NULL, against = NULL, case = NULL,
  control = NULL, subset = NULL, seed = NULL, threads = NULL,
  progress = interactive())
}
\arguments{
  \item{model}{From \code{\link{fit_panel}}, \code{\link{define_panel}}, \code{\link{recalibrate_panel}} or
    \code{\link{read_model}}.}
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("evaluate_panel")} lists them all, with their defaults.}
  \item{outcome}{The outcome's column, if it is not the model's.}
  \item{against}{An existing test, to compare with on the same subjects: a column's name, or another model.}
  \item{case, control}{The outcome's labels, if they are not the model's.}
  \item{subset}{The rows to use, as in \code{\link[stats]{lm}}.}
  \item{seed, threads, progress}{See \link{rocsmith-package}.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{auc}, \code{pauc}, \code{tpf}, \code{sensitivity} and \code{specificity}.
With a risk and a \code{prevalence}, it also has \code{calibration} and \code{net_benefit}.
}
\examples{
fit <- fit_panel(type ~ ., MASS::Pima.tr)
evaluate_panel(fit, MASS::Pima.te, against = "glu", subgroup = "age >= 30")
}
