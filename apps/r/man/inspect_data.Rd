\name{inspect_data}
\alias{inspect_data}
\title{Show How Data Are Understood}
\description{
Lists each column's role, its missing and censored cells and its labels, and whatever would stop an analysis. It shows
a factor as text, though \code{.} in a formula takes one as a marker.
}
\usage{
inspect_data(data, ..., outcome = NULL, case = NULL, control = NULL)
}
\arguments{
  \item{data}{A data frame, or the path of a CSV, xlsx, SPSS, Stata or SAS file.}
  \item{\dots}{Further options. \code{\link{analysis_options}("inspect_data")} lists them all, with their defaults.}
  \item{outcome}{The outcome's column, to see who would be analysed.}
  \item{case, control}{The outcome's labels. Needed unless they are 0/1, \code{FALSE}/\code{TRUE}, no/yes, control/case or
    negative/positive. The order of a factor's levels is never used.}
}
\value{
A \link[=rocsmith-results]{result}. It has \code{columns} and \code{problems}.
}
\examples{
inspect_data(survival::pbc)
}
