coef.rocsmith_model <- function(object, standardised = FALSE, ...) {
  refuse_extras(...)
  model <- as_model(object)
  terms <- model$markers
  values <- vapply(terms, `[[`, 0, if (standardised) "standardised" else "coefficient")
  is_logged <- vapply(terms, `[[`, "", "transform") == "log"
  names(values)[is_logged] <- paste0("log(", names(values)[is_logged], ")")
  if (standardised || model$intercept == 0) values else c("(Intercept)" = model$intercept, values)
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
