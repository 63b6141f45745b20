coef.rocsmith_model <- function(object, standardised = FALSE, ...) {
  refuse_extras(...)
  model <- as_model(object)
  values <- unlist(lapply(unname(model$markers), coefficients_of_term, standardised))
  if (is.null(values)) values <- numeric()
  limits <- do.call(rbind, lapply(model$markers, `[[`, "clip"))
  if (!standardised && model$intercept != 0) values <- c("(Intercept)" = model$intercept, values)
  if (!standardised && !is.null(limits)) attr(values, "limits") <- `colnames<-`(limits, c("from", "to"))
  values
}

# A curve has a height at each knot, in place of a coefficient.
coefficients_of_term <- function(term, standardised) {
  curve <- term[["curve"]]
  name <- if (term$transform == "none") term$name else paste0(term$transform, "(", term$name, ")")
  if (standardised || is.null(curve)) {
    return(stats::setNames(if (standardised) term$standardised else term$coefficient, name))
  }
  stats::setNames(term$coefficient * curve$heights, sprintf("%s at %.7g", name, curve$knots))
}


coef.rocsmith_fit <- coef.rocsmith_model

# A row for each named vector, with 0 for the markers that it lacks.
coefficient_matrix <- function(rows) {
  markers <- unique(unlist(lapply(rows, names)))
  values <- matrix(0, length(rows), length(markers), dimnames = list(names(rows), markers))
  for (i in seq_along(rows)) values[i, names(rows[[i]])] <- rows[[i]]
  values
}

coef.rocsmith_compare <- function(object, ...) {
  coefficient_matrix(Filter(length, lapply(object$methods, function(method) unlist(method[["coefficients"]]))))
}

coef.rocsmith_screen <- function(object, ...) {
  coefficient_matrix(lapply(object$panels, function(panel) stats::setNames(panel$coefficients, panel$markers)))
}

coef.rocsmith_prognosis <- function(object, ...) c(log_hazard_ratio = object$log_hazard_ratio$estimate)

coef.rocsmith_result <- function(object, ...) refuse("this analysis has no coefficients: see as.data.frame()")
