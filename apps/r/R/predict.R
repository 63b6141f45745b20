predict.rocsmith_model <- function(object, newdata = NULL, type = c("score", "call", "risk", "zone", "all"), ...,
                                   id = NULL) {
  type <- match.arg(type)
  job <- list(command = "predict", options = settings_of(list(id = id, ...)))
  check_type(type, object, id)
  if (is.data.frame(newdata) && nrow(newdata) == 0L && type != "all") {
    return(switch(type, call = logical(), zone = character(), numeric()))
  }
  predictions(if (is.null(newdata)) training_job(job, object) else new_data_job(job, object, newdata), type)
}

predict.rocsmith_fit <- predict.rocsmith_model
predict.rocsmith_recalibrate <- predict.rocsmith_model

check_type <- function(type, model, id) {
  if (!is.null(id) && type != "all") refuse("`id` has no effect unless `type` is \"all\"")
  if (type == "risk" && is.null(as_model(model)[["risk"]])) refuse("a risk needs a model fitted with `prevalence`")
  if (type == "zone" && is.null(as_model(model)[["low_threshold"]])) refuse("zones need `rule_out` and `rule_in`")
}

predictions <- function(job, type) {
  found <- run_job(job, NULL, FALSE)
  tell_notes(report_of(found)$notes)
  table <- .Call(c_result_table, found$handle, "predictions")
  table$call <- table$call == 1
  last <- length(table) # The flag, taken by its place, since the id column could have that name too.
  table[[last]][is.na(table[[last]])] <- ""
  if (!is.null(job$rows)) table$row <- as.numeric(job$rows[table$row])
  row_names <- job$row_names[table$row]
  if (type == "all") list2DF(table) else stats::setNames(table[[type]], row_names)
}

new_data_job <- function(job, model, data) {
  job$row_names <- row_names_of(data)
  with_data(job, if (is_string(data)) data else columns_of(data), list("the model" = model))
}

training_job <- function(job, fit) {
  if (!inherits(fit, "rocsmith_fit")) refuse("a model file holds no data: give `newdata`")
  fitted <- state_of(fit)$job
  if (is.character(fitted$data)) refuse("the model was fitted to a file: give that, or other data, as `newdata`")
  layout <- c("long", "sample", if (!is.null(fitted$options[["take"]])) c("take", "subject", "visit"))
  job$options <- c(job$options, fitted$options[names(fitted$options) %in% layout])
  c(job, fitted[names(fitted) %in% c("data", "data_name", "rows", "row_names")],
    list(models = list("the model" = model_text(fit))))
}
