\name{rocsmith-data}
\alias{rocsmith-data}
\title{Formulas, Factors and Missing Values}
\description{
How the analyses read a formula and a data frame.
}
\section{Formulas}{
A formula is read as by \code{\link[stats]{lm}}, with \code{.}, \code{- x}, \code{log(x)}, interactions and backquoted
names. The left side may be an expression, such as \code{stage > 2}. An offset, or \code{- 1}, is an error.

\code{.} stands for the numeric, logical and factor columns. It leaves out, with a note, identifiers, dates, columns
named like the design or the outcome (\code{batch}, \code{site}, \code{stage}), character columns of words,
columns that restate the outcome, and factors with one level or with more than half as many levels
as rows. Name such a column to use it. Columns named by \code{subject}, \code{pair}, \code{visit} or
\code{fold_column} are not markers.

The model stores interactions, factors with treatment contrasts, arithmetic, comparisons, and \code{log}, \code{log2},
\code{log10}, \code{exp}, \code{sqrt}, \code{abs}, \code{pmin}, \code{pmax} and \code{ifelse}. If a formula has anything
else, R computes its terms, once and from all rows. One that learns from the data,
such as \code{poly(x, 2)} or a spline, is not
learned again in each fold of a cross-validation; \code{transform = "auto"} and \code{missing = "median"} are.

With the path of a file, the formula can only list columns, or be \code{. - a - b}.
}
\section{Factors and text}{
A factor of two levels is one marker under its own name: 0 for the first level and 1 for the second. Levels in
alphabetical order are read as a character column's are, unless the factor is ordered. The model stores the labels.
With more levels, in an interaction, or with levels that are numbers other than 0 and 1, it is coded by
\code{\link[stats]{model.matrix}}. Each of those columns is then a marker, which \code{max_markers} counts and
\code{keep} can name.

A character column of numbers may hold censored cells, such as \code{"<0.5"}. One of two words is coded no before yes
and low before high, or else alphabetically; where the direction matters, give \code{high_label = "sex=male"}.

Columns from \pkg{haven} keep their value labels and their declared missing codes.
}
\section{Missing values}{
Rows that lack a marker or the outcome are left out and counted by class, as under \code{na.omit}, unless
\code{missing = "median"} fills them in. Losing over a fifth of a class is an error unless \code{missing} or
\code{na.action} is given. \code{marker_table} judges each marker on the rows that have it. Any other
\code{na.action}, such as \code{na.fail}, is applied to the outcome
and markers first. \code{predict} always gives a value for each row, as under \code{na.exclude}.
}
\examples{
births <- transform(MASS::birthwt, race = factor(race, labels = c("white", "black", "other")))
fit <- fit_panel(bwt < 2500 ~ log(lwt) + race + smoke * age, births, subset = ftv < 4,
                 objective = "logistic")
coef(fit)
}
