\name{write_model}
\alias{write_model}
\alias{read_model}
\alias{export_model}
\title{Read, Write and Export Models}
\description{
A model file is the command line's JSON, and holds no subject's data. An export is the whole rule, for use without
rocsmith. Files are written whole or not at all.
}
\usage{
write_model(model, path)

read_model(path)

export_model(model, to, path = NULL, digits = NULL, table = NULL)
}
\arguments{
  \item{model}{From \code{\link{fit_panel}} or \code{\link{read_model}}.}
  \item{path}{A file's path.}
  \item{to}{\code{"csv"}, \code{"r"}, \code{"python"}, \code{"sql"} or \code{"excel"}.}
  \item{digits}{Round the coefficients and the threshold to this many significant digits.}
  \item{table}{The name of the SQL table.}
}
\details{
Both compute the formula's terms, unless it has one that \link[=rocsmith-data]{only R can}. Then there is a warning, and
new data need a column with each term's name.
}
\value{
\code{read_model} returns a model, and \code{export_model} the text. \code{write_model} invisibly returns the path.
}
\examples{
fit <- fit_panel(type ~ glu + bmi, MASS::Pima.tr)
path <- tempfile(fileext = ".json")
write_model(fit, path)
read_model(path)
cat(export_model(fit, "sql"))
}
