\name{rocsmith-results}
\alias{rocsmith-results}
\alias{print.rocsmith_result}
\alias{summary.rocsmith_result}
\alias{as.data.frame.rocsmith_result}
\alias{plot.rocsmith_result}
\title{The Result of an Analysis}
\description{
A result is a list with the keys of the command line's JSON. A figure in it has \code{estimate} and, where they apply,
\code{se}, \code{lower}, \code{upper} and \code{p}; or \code{reason} says why not. \code{as.list} gives it without its class.

\code{print} shows the command line's report. \code{summary} adds the call, the table of figures, and the notes.
\code{\link[stats]{update}} repeats the analysis with changed arguments.
}
\usage{
\method{print}{rocsmith_result}(x, ...)

\method{summary}{rocsmith_result}(object, ...)

\method{as.data.frame}{rocsmith_result}(x, row.names = NULL, optional = FALSE,
  ..., table = NULL)

\method{plot}{rocsmith_result}(x, which = NULL, ask = NULL, caption = TRUE,
  ...)
}
\arguments{
  \item{x, object}{A result.}
  \item{row.names, optional}{As for \code{\link{as.data.frame}}.}
  \item{table}{\code{NULL} for the table of figures, or the name of a long table, such as \code{"estimates"}, \code{"curves"} or
    \code{"scores"}. A column \code{row} counts the rows of the data as they were given, before any \code{subset}.}
  \item{which}{The names or numbers of the figures to draw. By default, all.}
  \item{ask}{Whether to wait before each page. By default, on a screen that cannot show them all.}
  \item{caption}{Whether to write the caption under each figure, where there is room.}
  \item{\dots}{Not used.}
}
\section{Saving}{
A result holds its data, as a \code{glm} does. It can be saved with \code{\link{saveRDS}} or returned from another
process, and every method still works.

Figures and long tables are made when first asked for, and then kept. If they are first asked for after saving, the
analysis is repeated, with a note, and must give the saved numbers. So that a long analysis is not repeated, one that
takes \code{getOption("rocsmith.long_seconds", 2)} or more (for a screen, ten times that) makes them at once;
except for the figures of a fit, which
take further fits, and the curves of a marker table, which are larger than the data.
}
\value{
\code{plot} invisibly returns the figures by name, with the coordinates of each layer, for drawing in other ways.
}
\seealso{
\code{\link{write_report}}, \code{\link{coef.rocsmith_fit}}
}
\examples{
markers <- marker_table(type ~ glu + bmi, MASS::Pima.tr)
markers$markers$glu$auc$estimate
head(as.data.frame(markers, table = "curves"))
names(plot(markers))
}
