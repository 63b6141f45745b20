\name{rocsmith-package}
\alias{rocsmith-package}
\alias{rocsmith}
\title{Linear Biomarker Panels Fitted to the ROC Curve}
\description{
Every analysis runs in the same C++ library as the \command{rocsmith} command line, and gives the same numbers for the
same data, options and seed. Start with \code{vignette("rocsmith")}.

\tabular{ll}{
  \code{\link{inspect_data}} \tab How are the data understood?\cr
  \code{\link{marker_table}} \tab How good is each marker alone?\cr
  \code{\link{compare_panels}} \tab Which way of combining them holds on new subjects?\cr
  \code{\link{screen_panels}} \tab Which pair or triple is best?\cr
  \code{\link{fit_panel}} \tab What is the formula?\cr
  \code{\link{evaluate_panel}} \tab How well does it do on a new cohort?\cr
  \code{\link{repeated_auc}} \tab How good is a marker that is measured at each visit?\cr
  \code{\link{plan_repeated}} \tab How precise will such a study be?\cr
  \code{\link{prognosis}} \tab Do subjects above a cut-off reach an event sooner?
}
}
\section{Common arguments}{
\describe{
  \item{\code{seed}}{For folds, resamples and random starts. It has a fixed default, and \code{\link{set.seed}} has no
    effect on it. Give another seed to draw other folds.}
  \item{\code{threads}}{\code{NULL} uses every core. Results do not depend on it. Use 1 inside
    \code{\link[parallel]{mclapply}}.}
  \item{\code{progress}}{\code{TRUE} draws a bar. A function is called with the stage, the steps done and their total,
    ten times a second.}
}
An option that is \code{NULL} takes the library's default. One that would have no effect is an error.
}
\section{Conditions}{
Ctrl-C interrupts any analysis. Errors have the class \code{rocsmith_error}, and also \code{rocsmith_input_error} if the
data or options are at fault. Notes are messages of class \code{rocsmith_note}. Both have the command line's text, so
\option{--max-markers} there means \code{max_markers} here, and \option{--markers} means the formula.
}
\examples{
tryCatch(fit_panel(Species ~ ., iris), rocsmith_input_error = conditionMessage)
}
