\name{analysis_options}
\alias{analysis_options}
\title{List an Analysis's Options}
\description{
Lists every option with its default, from the library itself. They are the command line's, with \code{_} for \code{-}.
A list is a vector, and a flag is \code{TRUE}.
}
\usage{
analysis_options(analysis)
}
\arguments{
  \item{analysis}{The name of a function, such as \code{"fit_panel"}.}
}
\value{
A data frame with \code{name}, \code{value}, \code{group} and \code{help}. It prints with any methods and objectives.
}
\examples{
analysis_options("compare_panels")
}
