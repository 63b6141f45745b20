\name{write_report}
\alias{write_report}
\alias{write_figures}
\title{Write a Report or Its Figures}
\description{
Writes a result as the command line does. The HTML report is one file, with the finding, figures, tables and methods.
}
\usage{
write_report(x, path, format = NULL)

write_figures(x, directory)
}
\arguments{
  \item{x}{A \link[=rocsmith-results]{result}.}
  \item{path}{A file's path.}
  \item{format}{\code{"html"}, \code{"json"}, \code{"csv"} or \code{"txt"}. By default, the file's extension.}
  \item{directory}{Where to write an SVG file for each figure. It is made if need be.}
}
\value{
The paths, invisibly.
}
\examples{
markers <- marker_table(type ~ glu + bmi, MASS::Pima.tr)
write_report(markers, tempfile(fileext = ".html"))
basename(write_figures(markers, tempfile()))
}
