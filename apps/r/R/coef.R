coef.rocsmith_model <- function(object, standardised = FALSE, ...) {
  refuse_extras(...)
  model <- as_model(object)
  if (isTRUE(model$threshold_varies)) model$markers[[length(model$markers)]] <- NULL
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
coef.rocsmith_recalibrate <- coef.rocsmith_model

term_names <- function(fit) {
  markers <- as_model(fit)$markers
  c(if (!is.null(fit[["intercept"]])) "(Intercept)", names(unlist(lapply(unname(markers), coefficients_of_term, TRUE))))
}

refuse_without_intervals <- function(fit) {
  if (fit$term_intervals == "none") {
    refuse("only a plain logistic fit has standard errors of its own: fit again with `bootstrap = 1000`")
  }
}

vcov.rocsmith_fit <- function(object, ...) {
  refuse_extras(...)
  refuse_without_intervals(object)
  if (is.null(object[["covariance"]])) refuse("there is no covariance matrix for curves, or for over 200 terms")
  names <- term_names(object)
  matrix(unlist(object$covariance), length(names), dimnames = list(names, names))
}

confint.rocsmith_fit <- function(object, parm, level = object$level, ...) {
  refuse_extras(...)
  refuse_without_intervals(object)
  figures <- c(if (!is.null(object[["intercept"]])) list(object$intercept), lapply(object$terms, `[[`, "coefficient"))
  part <- function(key) vapply(figures, function(x) if (is.null(x[[key]])) NA_real_ else x[[key]], 0)
  limits <- cbind(part("lower"), part("upper"))
  tails <- c(1 - level, 1 + level) / 2
  if (level != object$level) {
    if (object$term_intervals == "bootstrap") refuse("for another level, fit again with `level`")
    freedom <- if (is.null(object[["term_df"]])) Inf else object$term_df
    limits <- part("estimate") + outer(part("se"), stats::qt(tails, freedom))
  }
  dimnames(limits) <- list(term_names(object), paste(format(100 * tails, trim = TRUE, digits = 3L), "%"))
  if (missing(parm)) limits else limits[parm, , drop = FALSE]
}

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
